"""fit_table's models, intervals, folds and saved files, against statsmodels and scikit-learn."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import sklearn_logistic
from scipy.stats import t
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import DATA, fit_table, load_model
from helpers.models.uncertainty import t_multiplier
from helpers.plots import tables as figures
from helpers.reports import saving, table_fitting

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
PENGUINS = pd.read_csv(DATA / "penguins.csv").dropna()
SIZES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
CASES = {
    "linear": ("body_mass_g", [*SIZES, "species", "sex"]),
    "logistic": ("sex", [*SIZES, "species"]),
    "softmax": ("species", SIZES[:2]),
}
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module", params=CASES)
def fit(request):
    fit = fit_table(DATA / "penguins.csv", *CASES[request.param])
    assert fit.model == request.param
    return fit


def random_table(m, seed=0):
    rng = np.random.default_rng(seed)
    a, b, noise = rng.normal(size=(3, m))
    y = a - b + 2 * noise
    group, size = rng.choice([*"pqr"], m), np.array([*"SML"])[np.digitize(y, [-1, 1])]
    return pd.DataFrame(
        {"a": 1e6 + 50 * a, "b": b, "group": group, "y": y, "yes": y > 0, "size": size}
    )


def words(fit):
    return " ".join(str(fit).split())


def test_weights_and_intervals_agree_with_statsmodels(fit):
    sm = pytest.importorskip("statsmodels.api")
    A, y = np.c_[fit.table.X, np.ones(len(fit.table.X))], fit.table.y
    if fit.model == "softmax":  # statsmodels fixes the first class at 0, where ours add up to 0
        oracle = sm.MNLogit(np.searchsorted(fit.classes, y), A).fit(disp=0, maxiter=99)
        centre = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(3))
        w = (centre @ oracle.params.T.ravel()).reshape(3, 3).T
        errors = np.diag(centre @ oracle.cov_params() @ centre.T).reshape(3, 3).T ** 0.5
    else:
        oracle = (
            sm.OLS(y, A).fit() if fit.model == "linear" else sm.Logit(y == "male", A).fit(disp=0)
        )
        w, errors = oracle.params, oracle.bse
        assert_allclose(fit.intervals, oracle.conf_int()[:-1], rtol=1e-4)
    assert_allclose([*fit.w, fit.b], w, rtol=1e-5)
    assert_allclose([*fit.standard_errors, fit.b_standard_error], errors, rtol=1e-5)


def test_students_t():
    spare = [1, 2, 3, 10, 100, 10**6]
    assert_allclose([*map(t_multiplier, spare)], t.ppf(0.975, spare), rtol=1e-5)


def test_held_out_predictions_agree_with_scikit_learn(fit):
    X, y, is_linear = fit.table.X, fit.table.y, fit.model == "linear"
    sizes = pd.crosstab(fit.folds, np.zeros(len(y)) if is_linear else y)
    assert len(sizes) == 5 and (sizes.max() - sizes.min() <= 3).all()  # copies share a fold
    model = LinearRegression() if is_linear else sklearn_logistic(solver="newton-cg")
    peer = make_pipeline(StandardScaler(), model)
    predicted = cross_val_predict(peer, X, y, cv=PredefinedSplit(fit.folds))
    score = np.mean((predicted - y) ** 2) ** 0.5 if is_linear else np.mean(predicted == y)
    assert fit.held_out == pytest.approx(score, rel=1e-9 if is_linear else 0.007)
    assert fit.baseline == pytest.approx(
        y.std() if is_linear else pd.Series(y).value_counts().max() / len(y), rel=0.01
    )
    assert fit.verdict == "On held-out rows, the model is better than the baseline."


@pytest.mark.parametrize("target", ["y", "yes", "size"])
@pytest.mark.parametrize("has_a_rare_category", [False, True])
def test_the_speed_trick_changes_no_result(monkeypatch, target, has_a_rare_category):
    frame = random_table(5000)
    frame.loc[7, "group"] = "z" if has_a_rare_category else "p"
    table = (fit := fit_table(frame, target, ["a", "b", "group"])).table
    y = table.y if target == "y" else np.unique(table.y, return_inverse=True)[1]
    quick = table_fitting.solve(fit.model, table.X, y, fit.folds).held_out
    monkeypatch.setattr(table_fitting, "LARGE", np.inf)
    assert_allclose(
        quick, table_fitting.solve(fit.model, table.X, y, fit.folds).held_out, atol=1e-6
    )


def test_separable_classes_get_a_penalty_and_no_intervals():
    fit = fit_table(PENGUINS, "species", [*SIZES, "body_mass_g"])
    peer = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=999))
    expected = peer.fit(fit.table.X, fit.table.y).predict_proba(fit.table.X)
    assert_allclose(fit.predict_proba(PENGUINS), expected, atol=1e-5)
    assert np.isnan(fit.standard_errors).all() and not fit.converged and fit.held_out > 0.97
    assert "no intervals" in words(fit) and "±" not in str(fit)


def test_collinear_columns_get_no_intervals_but_the_others_do():
    frame = random_table(100).eval("c = 3 * b + 1")
    fit, plain = (fit_table(frame, "y", names) for names in (["a", "b", "c"], ["a", "b"]))
    assert np.isnan(fit.standard_errors[1:]).all() and "['b', 'c'] are collinear" in words(fit)
    assert_allclose(
        [fit.standard_errors[0], fit.held_out], [plain.standard_errors[0], plain.held_out]
    )


@pytest.mark.parametrize("target", ["y", "yes", "size"])
@pytest.mark.parametrize("m", [6, 9, 40])
def test_tiny_tables_and_rare_values(target, m):
    frame = random_table(m, seed=m)
    frame.loc[0, "group"], frame["yes"] = "a", frame.index == 1
    frame.loc[2, "size"] = "XL" if m > 9 else frame.loc[2, "size"]
    fit = fit_table(frame, target, ["a", "group"][: 1 + (m > 9)])
    assert np.isfinite([fit.held_out, fit.baseline]).all() and "nan" not in str(fit)
    assert ("['group=a']" if m > 9 else "too few rows to tell") in words(fit)


def test_an_exact_fit_prints_no_rounding_errors():
    fit = fit_table(random_table(30).eval("y = 3 * b"), "y", ["b", "group"])
    assert [*fit.w[1:], fit.b, fit.held_out] == [0] * 4 and "e-" not in words(fit)


def test_a_rare_first_category_is_not_called_collinear():
    frame = random_table(4000)
    frame.loc[0, "group"] = "a"
    fit = fit_table(frame, "y", ["b", "group"])
    assert fit.converged and "['group=a']" in words(fit)


def test_a_good_fit_to_few_rows_is_not_praised():
    fit = fit_table(load_diabetes(as_frame=True).frame[:15], "target")
    assert fit.held_out > fit.baseline and "no better than the baseline" in fit.verdict


@pytest.mark.parametrize("target", ["y", "yes"])
def test_noise_is_rarely_called_better_even_when_rows_are_copied(target):
    tables = [random_table(30, seed).assign(a=random_table(30, 99).a) for seed in range(20)]
    fits = [fit_table(pd.concat([table] * 4), target, "a") for table in tables]
    assert sum("is better than the baseline." in f.verdict[:60] for f in fits) <= 1
    assert all((f.folds.reshape(4, -1) == f.folds[:30]).all() for f in fits)


def test_rows_that_are_equal_by_chance_are_spread_over_the_folds():
    fit = fit_table(PENGUINS.assign(big=PENGUINS.species == "Gentoo"), "big", "island")
    assert np.ptp(np.bincount(fit.folds)) <= 1 and fit.held_out > 0.8
    assert np.ptp(np.bincount(fit.folds[fit.table.y == 1])) <= 1


def test_a_rare_class_is_judged_by_its_probabilities_too():
    fit = fit_table(random_table(3000).eval("rare = y > 4.5"), "rare", ["a", "b"])
    assert fit.classes.tolist() == [0, 1] and "its probabilities are" in fit.verdict


def test_the_model_can_be_overruled():
    frame = random_table(60).assign(level=np.arange(60) % 3)
    assert 'model="softmax"' in str(fit_table(frame, "level", "a"))
    assert fit_table(frame, "level", "a", model="softmax").classes.tolist() == [0, 1, 2]
    assert fit_table(frame, "yes", "a", model="linear").classes is None
    assert fit_table(frame, "y", "level", categories="level").features == ["level=1", "level=2"]
    for target, model in [
        ("size", "linear"),
        ("size", "logistic"),
        ("y", "softmax"),
        ("y", "tree"),
    ]:
        with pytest.raises(ValueError, match="(?i)regression needs|too many|must be"):
            fit_table(frame, target, "a", model=model)


def test_gaps_in_one_column_do_not_cost_most_rows():
    frame = random_table(100)[["a", "b", "y"]]
    fit = fit_table(frame.assign(b=frame.b[:30]), "y")
    assert fit.features == ["a"] and len(fit.table.y) == 100 and "'b' is empty in 70" in words(fit)


def test_predict_goes_by_name(fit, tmp_path):
    expected, names = fit.predict(fit.table.X[:1]), [*fit.columns]
    frame = PENGUINS[:1].iloc[:, ::-1]
    frame.to_csv(tmp_path / "new.csv", sep=";", decimal=",")
    row = frame.iloc[0]
    forms = [frame, row, dict(row), frame.to_dict("list"), frame.to_dict("records")]
    for rows in [*forms, tmp_path / "new.csv", row[names].tolist(), frame[names].to_numpy()]:
        assert fit.predict(rows).tolist() == pytest.approx(expected.tolist(), abs=1e-9)
    with pytest.raises(ValueError, match=f"no column '{names[1]}'"):
        fit.predict(frame.drop(columns=names[1]))


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ({"a": 1, "group": "z"}, "'z' in row 0.*not seen"),
        ({"a": [1, None], "group": "p"}, "'a' has no value in row 1"),
        ({"a": "many", "group": "p"}, "'many' in row 0"),
        ({"a": [1, 2], "group": ["p"]}, "one value for each"),
        ([1, "p", 3], "one value for each"),
        ([1, 2, 3, 4], "3 features"),
    ],
)
def test_new_rows_that_cannot_be_used(rows, says):
    with pytest.raises(ValueError, match=says):
        fit_table(random_table(30), "y", ["a", "group"]).predict(rows)


def test_a_saved_model_predicts_the_same_and_holds_no_rows(fit, tmp_path):
    fit.save(path := tmp_path / "model.json")
    loaded = load_model(path)
    assert_array_equal(loaded.predict(PENGUINS), fit.predict(PENGUINS))
    assert str(loaded).split("\n\n")[1:3] == str(fit).split("\n\n")[1:3]
    before = path.read_bytes()
    loaded.save(path)
    assert path.read_bytes() == before and len(before) < 1500


def test_models_saved_in_format_1_still_load(fit):
    loaded = load_model(STORED / f"table_{fit.model}_format_1.json")
    method = "predict" if fit.model == "linear" else "predict_proba"
    assert_allclose(getattr(loaded, method)(PENGUINS), getattr(fit, method)(PENGUINS), atol=1e-5)


def test_damaged_and_newer_files(tmp_path):
    text, path = (STORED / "table_linear_format_1.json").read_text(), tmp_path / "model.json"
    for damaged in (text[:-9], text.replace("Gentoo", "Gentou"), "", "[]", "a,b\n1,2", "[" * 9999):
        path.write_text(damaged)
        with pytest.raises(ValueError, match="damaged"):
            load_model(path)
    path.write_text(json.dumps({**json.loads(text), "format": saving.FORMAT + 1}))
    with pytest.raises(ValueError, match="newer version"):
        load_model(path)


def test_a_failed_save_loses_nothing(fit, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (data := tmp_path / "data.csv").write_text("a,b")
    saving.save(old := tmp_path / "old.json", "table", {})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(os, "fsync", full_disk)
    cases = {old: "No space", data: "not a saved model", tmp_path: "not be saved|not a saved"}
    for path, says in {**cases, tmp_path / "absent" / "a.json": "no folder"}.items():
        with pytest.raises((ValueError, FileNotFoundError), match=says):
            fit.save(path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_long_name_fits_in_the_figure():
    name, y = "the price of the house in the year of its last sale, " * 4, np.arange(9.0) % 3
    for draw in (figures.held_out_numbers, figures.held_out_classes):
        figure, _ = draw.__wrapped__(y, y, name)
        figure.draw_without_rendering()
        assert figure.bbox.count_contains(figure.axes[0].title.get_window_extent().corners()) == 4


def test_the_printed_report_needs_no_matplotlib():
    code = "import sys; from helpers import DATA, fit_table; "
    code += "str(fit_table(DATA / 'penguins.csv', 'sex')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pandas" in loaded and not {"matplotlib", "sklearn", "scipy", "IPython"} & set(loaded)


@pytest.mark.skipif("COURSE_TABLES_DIR" not in os.environ, reason="needs COURSE_TABLES_DIR")
def test_public_tables():
    folder = Path(os.environ["COURSE_TABLES_DIR"])
    fit = fit_table(folder / "titanic.csv", "Survived")
    assert [*fit.columns] == ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]
    assert_allclose([len(fit.table.y), fit.held_out, fit.baseline], [712, 0.79, 0.6], atol=0.01)
    fit = fit_table(folder / "insurance.csv", "charges")
    assert_allclose(fit.w[fit.features.index("smoker=yes")], 23848.5, rtol=1e-5)
    assert_allclose(fit.held_out, 6100, rtol=0.01)
    fit = fit_table(folder / "seoul_crime.csv", "폭력 검거", "폭력 발생")
    assert_allclose([len(fit.table.y), *fit.w, fit.b], [31, 0.819812, 55.0103], rtol=1e-5)
    fit = fit_table(folder / "seoul_population.xls", "65세이상고령자", "세대")
    assert_allclose([len(fit.table.y), *fit.w, fit.b], [25, 0.256658, 9710.20], rtol=1e-5)
