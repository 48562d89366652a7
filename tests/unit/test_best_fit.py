"""`fit` with neither a rate nor epochs, and what a run of plain steps says about itself."""

import numpy as np
import pandas as pd
import pytest
from benchmarks.peers import plain_loop
from numpy.testing import assert_allclose
from oracles import sklearn_logistic
from scipy.optimize import linprog
from sklearn import linear_model

from helpers import (
    DATA,
    LinearRegression,
    LogisticRegression,
    NeuralNetwork,
    SimpleLinear,
    SoftmaxRegression,
    curvatures,
    flatten,
    load_cats,
    make_labels,
    make_line,
    sigmoid,
)

pytestmark = pytest.mark.filterwarnings("error")
YEARS = np.arange(2000, 2025)
SALES = 500 - 10 * (YEARS - 2000)
PENGUINS = pd.read_csv(DATA / "penguins.csv").dropna(subset="body_mass_g")
LENGTHS, MASS = PENGUINS.filter(like="_mm"), PENGUINS["body_mass_g"]
WIDE = np.random.default_rng(0).normal(100, np.geomspace(1, 1e4, 60), (500, 60))


def awkward(seed):
    """Well-behaved features Z, and a matrix and a shift that disguise them as X."""
    rng = np.random.default_rng(seed)
    m, n = rng.integers(300, 2000), rng.integers(1, 8)
    Z, mix = rng.normal(size=(m, n)), np.eye(n)
    Z[:, -1] = np.exp(Z[:, -1] * (1 + seed % 2))  # a long tail
    if seed % 3 == 0 and n > 1:  # nearly collinear
        mix[:2, 1] = 1, 1e-5
    units = 10.0 ** rng.integers(-4, 8, n)
    X = (Z @ mix + 10.0 ** rng.integers(0, 4, n)) * units
    return rng, Z, X, mix * units


@pytest.mark.parametrize("kind", [SimpleLinear, LinearRegression])
@pytest.mark.parametrize("x", [YEARS, 1.7e9 + 86400 * YEARS, 1.7e18 + 1e9 * YEARS, YEARS / 1e12])
def test_lines_in_real_units(kind, x, capsys):
    model = kind().fit(x, SALES)
    assert_allclose(model.w, -10 / (x[1] - x[0]), rtol=1e-6)
    assert model.converged and "least squares" in repr(model) and not capsys.readouterr().out


@pytest.mark.parametrize("seed", range(30))
def test_linear_fits_agree_with_least_squares(seed):
    rng, Z, X, mix = awkward(seed)
    y = Z @ rng.normal(size=Z.shape[1]) + rng.normal(size=len(Z))
    ours, reference = LinearRegression().fit(X, y), linear_model.LinearRegression().fit(Z, y)
    assert_allclose(ours.w, np.linalg.solve(mix, reference.coef_), rtol=1e-6)
    assert_allclose(ours.predict(X), reference.predict(Z), atol=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_logistic_fits_agree_with_an_unpenalised_reference(seed):
    rng, Z, X, mix = awkward(seed)
    y = rng.random(len(Z)) < sigmoid(Z @ rng.normal(size=Z.shape[1]) / 2 - seed % 4)
    ours = LogisticRegression().fit(X, y)
    reference = sklearn_logistic(solver="newton-cg", tol=1e-10).fit(Z, y)
    assert_allclose(ours.w, np.linalg.solve(mix, reference.coef_[0]), rtol=1e-4)
    assert_allclose(ours.predict_proba(X), reference.predict_proba(Z)[:, 1], atol=1e-5)
    assert ours.converged and "Newton" in repr(ours) and not ours.remark


def test_a_rare_class():
    X, y = make_labels(b=-8, m=5000)
    reference = sklearn_logistic(tol=1e-10).fit(X, y)
    assert_allclose(LogisticRegression().fit(X, y).w, reference.coef_[0], rtol=1e-4)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("m", [100, 200])
@pytest.mark.parametrize("size", [1e4, 1e6, 1e7, 1e9, 1e15])
def test_a_wild_outlier_on_the_right_side_changes_nothing(size, m, seed):
    X, y = make_labels([2, -1], m=m, seed=seed)
    wild = LogisticRegression().fit(np.r_[X, [[size, 0]]], np.r_[y, 1])
    assert_allclose(wild.w, LogisticRegression().fit(X, y).w, rtol=1e-3)
    assert wild.converged


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("label", range(3))
@pytest.mark.parametrize("size", [1e9, -1e15])
def test_a_wild_value_in_any_class_gives_the_fit_of_a_merely_large_one(size, label, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 2))
    y = (X @ [[1, 0, -1], [0, 1, 0]] + rng.gumbel(size=(300, 3))).argmax(axis=1)
    X[0, 0], y[0] = np.sign(size) * 1e4, label
    reference = sklearn_logistic(tol=1e-12).fit(X, y).predict_proba(X[1:])
    X[0, 0] = size
    model = SoftmaxRegression().fit(X, y)
    assert_allclose(model.predict_proba(X[1:]), reference, atol=0.01)
    assert model.converged and model.predict(X[:1]) == label


@pytest.mark.parametrize("seed", range(5))
def test_huge_values_whose_sizes_matter_are_fitted_as_they_are(seed):
    rng = np.random.default_rng(seed)
    x = np.r_[rng.normal(size=250), rng.uniform(0, 6, 50) * 1e9]
    y = rng.random(300) < sigmoid(x / 1e9 - 2)
    reference = sklearn_logistic(tol=1e-12).fit(x[:, None] / 1e9, y)
    assert_allclose(LogisticRegression().fit(x[:, None], y).w * 1e9, reference.coef_[0], rtol=1e-4)


@pytest.mark.parametrize(("m", "n"), [(200, 3), (30, 80)])
def test_a_penalty_is_on_the_weights_in_their_own_units(m, n):
    X, y = make_labels(np.linspace(-1, 2, n), m=m)
    X = X * np.geomspace(0.01, 100, n) + 7
    reference = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y)
    ours = LogisticRegression(penalty=1 / (2 * m)).fit(X, y)
    assert_allclose(ours.w, reference.coef_[0], rtol=1e-3, atol=1e-7)


@pytest.mark.parametrize("kind", [LinearRegression, LogisticRegression])
def test_copied_and_constant_columns_change_no_prediction(kind):
    X, y = make_labels([2, -1])
    padded = np.c_[X, 2.54 * X[:, 0] + 100, np.full(len(y), 0.1)]
    model = kind().fit(padded, y)
    assert model.losses[-1] == pytest.approx(kind().fit(X, y).losses[-1])
    assert model.converged and np.abs(model.w).max() < 3


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_with_a_penalty(label):
    model = LogisticRegression(penalty=0.01).fit(YEARS, np.full(len(YEARS), label))
    assert_allclose(model.predict_proba(YEARS), label, atol=1e-9)
    assert not model.remark


def separable_cases():
    heights, (train, _) = np.arange(150, 191), load_cats()
    X = np.random.default_rng(0).normal(50, 9, (3000, 4))
    yield from [(heights, heights > 170), (YEARS, YEARS > 2000), (YEARS, YEARS > 0)]
    yield from [(X, X @ [1, 2, -3, 0] > 0), (flatten(train.images), train.labels)]


@pytest.mark.parametrize(("X", "y"), [*separable_cases()])
def test_separable_data_ends_with_every_example_right(X, y, capsys):
    model = LogisticRegression().fit(X, y)
    assert (model.predict(X) == y).all() and not model.converged
    assert "no best answer" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(40))
def test_partly_separable_data_is_named(seed):
    X, y = make_labels([2, -1, 0.5][: 1 + seed % 3], m=200 * (1 + seed), seed=seed)
    flag = (y == 1) & (y.cumsum() <= 1 + seed % 7 * 5)
    model = LogisticRegression().fit(np.c_[X, flag], y)
    assert "Some of the examples" in model.remark and not model.converged
    assert model.w[0] == pytest.approx(LogisticRegression().fit(X[~flag], y[~flag]).w[0], rel=1e-4)


@pytest.mark.parametrize(("rate", "centred"), [(631, True), (1, False)])
def test_a_wild_logistic_rate_takes_the_lessons_steps(rate, centred, capsys):
    train, _ = load_cats()
    X = flatten(train.images) - centred * flatten(train.images).mean(axis=0)
    model = LogisticRegression(rate).fit(X, train.labels, 2000)
    assert len(model.losses) == 2001 and (model.predict(X) == train.labels).all()
    assert not model.diverged and not capsys.readouterr().out
    with np.errstate(all="ignore"):
        w = plain_loop(X, train.labels, rate, 3)[0]
    assert_allclose(LogisticRegression(rate).fit(X, train.labels, 3).w, w, rtol=1e-6, atol=1e-9)


def test_a_wild_linear_rate_takes_every_step_too():
    x, y = make_line()
    A = np.c_[x, x**0]
    best, step = np.linalg.lstsq(A, y)[0], np.eye(2) - 2 * A.T @ A / len(y)
    model = SimpleLinear(1).fit(x, y, 60)
    assert_allclose([model.w, model.b], best + np.linalg.matrix_power(step, 60) @ ([1, 0] - best))


@pytest.mark.parametrize(
    ("model", "data", "epochs", "says"),
    [
        (LinearRegression(0.01), (YEARS, SALES), None, "Standardise"),
        (SimpleLinear(0.01), (YEARS, SALES), None, "Standardise"),
        (LinearRegression(1e-7), (YEARS, SALES), None, "Standardise"),
        (SimpleLinear(), (1.7e9 + 86400 * YEARS, SALES), 100, "Standardise"),
        (LinearRegression(), (LENGTHS, MASS), 10_000, "Standardise"),
        (LogisticRegression(), (YEARS, YEARS > 2012), 1000, "Standardise"),
        (LogisticRegression(), make_labels(b=-8, m=5000), 1000, "Train for longer"),
        (LinearRegression(1), (WIDE, WIDE[:, 3]), None, "Standardise"),
        (LinearRegression(), (WIDE, WIDE[:, 3]), 100, "Standardise"),
        (NeuralNetwork(), (YEARS, YEARS > 2012), 100, "Standardise"),
        (SimpleLinear(0.001), make_line(), 20, "Try a learning rate of 0.29"),
        (SimpleLinear(1), make_line(), 20, "Try 0.29"),
    ],
)
def test_a_run_that_ends_badly_says_what_helps_in_one_line(model, data, epochs, says, capsys):
    model.fit(*data, epochs)
    (line,) = capsys.readouterr().out.splitlines()
    assert says in line and not model.converged


def test_a_run_that_ends_well_is_silent(capsys):
    assert not SimpleLinear(0.1).fit(*make_line()).converged  # near, but still creeping
    assert SimpleLinear(0.1).fit(*make_line(), 2000).converged
    assert SimpleLinear(0.1).fit(*make_line(noise=0), 5000).converged
    assert LogisticRegression(0.5).fit(*make_labels([2, -1])).converged
    assert LinearRegression(0.1).fit(np.c_[YEARS * 0, YEARS * 0 + 1], SALES).converged
    assert not capsys.readouterr().out


@pytest.mark.parametrize("kind", [LinearRegression, LogisticRegression])
def test_a_model_fitted_on_named_columns_predicts_by_name(kind):
    model = kind().fit(LENGTHS, MASS > 4000)
    predict = getattr(model, "predict_proba", model.predict)
    expected = predict(LENGTHS.to_numpy())
    for rows in (LENGTHS.iloc[:, ::-1], PENGUINS, LENGTHS.iloc[:, ::-1].to_dict("list")):
        assert_allclose(predict(rows), expected)
    for row in (PENGUINS.iloc[0], LENGTHS.iloc[0, ::-1], LENGTHS.iloc[0, ::-1].to_dict()):
        assert_allclose(predict(row), expected[:1])
    with pytest.raises(ValueError, match="has no 'bill_depth_mm'"):
        predict(LENGTHS.drop(columns="bill_depth_mm"))


def test_one_named_column():
    depth = PENGUINS["bill_depth_mm"]
    model, line = LinearRegression().fit(depth, MASS), SimpleLinear().fit(depth, MASS)
    assert round(model.w[0]) == round(line.w) == -192
    assert_allclose(model.predict(PENGUINS), model.predict(depth))
    assert_allclose(line.forward(PENGUINS), line.forward(depth))


def test_other_libraries_habits_get_the_real_cause():
    assert len(make_line(m=50)[0]) == 50
    with pytest.raises(ValueError, match="b holds NaN"):
        make_labels(b=np.nan)
    with pytest.raises(ValueError, match="penalty is the strength"):
        LogisticRegression(penalty="l2")
    with pytest.raises(ValueError, match="0 or 1, but one is 'no'"):
        LogisticRegression().fit([1, 2], ["no", "yes"])


@pytest.mark.parametrize("kind", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize("seed", range(5))
def test_rounding_is_not_taken_for_a_feature(kind, seed):
    X, y = make_labels([2, -1], seed=seed)
    rng = np.random.default_rng(seed)
    count, shares = rng.uniform(1, 9, len(y)), rng.dirichlet([1, 1, 1], len(y))
    model = kind().fit(np.c_[X, 19.99 * count / count, shares.sum(axis=1)], y)
    assert_allclose(model.w, [*kind().fit(X, y).w, 0, 0], atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_columns_that_are_computed_from_timestamps_change_no_prediction(seed):
    X, y = make_labels([2, -1, 1], seed=seed)
    start, length = 1.7e9 + 100 * X[:, 0], X[:, 1] + 3
    for extra in (start + length, start / 86400):
        padded = np.c_[start, length, X[:, 2], extra]
        expected = linear_model.LinearRegression().fit(X, y).predict(X)
        assert_allclose(LinearRegression().fit(padded, y).predict(padded), expected, atol=1e-5)


def test_labels_can_be_a_table_of_one_column():
    heavy = PENGUINS[["body_mass_g"]] > 4000
    expected = LogisticRegression().fit(LENGTHS, MASS > 4000).w
    assert_allclose(LogisticRegression().fit(LENGTHS, heavy).w, expected)
    with pytest.raises(ValueError, match="one is 'Adelie'"):
        LogisticRegression().fit(LENGTHS, PENGUINS[["species"]])


def test_curvatures_take_what_fit_takes():
    x = [200, 100, 50]
    expected = np.linalg.eigvalsh(2 * np.c_[x, [1, 1, 1]].T @ np.c_[x, [1, 1, 1]] / 3)
    for given in (x, np.uint8(x), pd.DataFrame({"x": x})):
        assert_allclose(curvatures(given), expected)


@pytest.mark.parametrize("seed", range(60))
def test_softmax_has_a_best_fit_just_when_a_linear_program_finds_no_separation(seed):
    rng = np.random.default_rng(seed)
    m, k = rng.choice([15, 25, 60]), 4
    X = np.c_[rng.normal(size=m), rng.lognormal(size=m), rng.poisson(0.5, m), np.arange(m) < 5]
    y = np.r_[:k, (X[k:] @ rng.normal(size=(4, k)) + rng.gumbel(size=(m - k, k))).argmax(axis=1)]
    rows, one_hot = np.c_[X, np.ones(m)], np.eye(k)
    margins = np.array([np.kron(rows[i], one_hot[y[i]] - h) for i in range(m) for h in one_hot])
    widest = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    model = SoftmaxRegression().fit(X, y, quiet=True)
    is_separable = -widest.fun > 1e-6
    is_nearly_so = model.predict_proba(X).min() < 1e-8  # then either answer is fair
    assert model.converged != is_separable or (is_nearly_so and not model.converged)
    assert_allclose(model.w.sum(axis=1), 0, atol=1e-9 * np.abs(model.w).max())
