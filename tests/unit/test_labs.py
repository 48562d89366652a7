"""Every control of every lab, driven to both ends, with the numbers that it shows."""

import gc
import re
import tracemalloc
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from benchmarks.peers import arguments, ours, plain_loop
from sklearn import metrics

import helpers
from helpers.exercises.lesson03 import mse_gradient

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def set_to(lab, **values):
    for name, value in values.items():
        lab.controls[name].value = value
    return lab.sentence


def shown(lab, before):
    return float(
        re.search(before + r" (-?[\d,]*\.?\d+(e[-+]\d+)?)", lab.sentence)[1].replace(",", "")
    )


def corners(lab):
    """Put the controls in every combination of their ends, and yield their values."""

    def ends(control):
        if isinstance(control.value, bool):
            return False, True
        return [
            control.base**end if hasattr(control, "base") else end
            for end in (control.min, control.max)
        ]

    limits = [(axes.get_xlim(), axes.get_ylim()) for s in lab.scenes for axes in s.figure.axes]
    start, pictures = lab.sentence, set()
    for values in product(*map(ends, lab.controls.values())):
        assert not re.search(
            r"hit an error|\bnan\b|\binf\b",
            set_to(lab, **dict(zip(lab.controls, values, strict=True))),
        )
        assert ElementTree.fromstring(bytes(lab.overlay.value)).tag.endswith("svg")
        pictures.add(bytes(lab.overlay.value))
        yield lab.values()
    assert len(pictures) > len(lab.controls)
    assert limits == [(a.get_xlim(), a.get_ylim()) for s in lab.scenes for a in s.figure.axes]
    lab.reset_button.click()
    assert lab.sentence == start


def test_data_lab():
    for at in corners(lab := helpers.data_lab()):
        x, y = helpers.make_line(at["size"], at["slope"], 2, at["noise"])
        assert shown(lab, "has slope") == pytest.approx(np.polyfit(x, y, 1)[0], abs=0.006)


def test_line_lab():
    x, y = arguments("line_lab")
    for at in corners(lab := helpers.line_lab(x, y)):
        expected = metrics.mean_squared_error(y, at["w"] * x + at["b"])
        assert shown(lab, "error:") == pytest.approx(expected, rel=1e-3)


def test_sigmoid_lab():
    X, y = arguments("sigmoid_lab")
    for at in corners(lab := helpers.sigmoid_lab(X, y)):
        t = at["w"] * X[:, 0] + at["b"]
        expected = np.logaddexp(0, np.where(y, -t, t)).mean()
        assert shown(lab, "entropy:") == pytest.approx(expected, abs=1e-3)


def test_threshold_lab():
    p, y = arguments("threshold_lab")
    for at in corners(lab := helpers.threshold_lab(p, y)):
        counts = [shown(lab, name) for name in ("rejections", "alarms", "misses", "hits")]
        assert counts == metrics.confusion_matrix(y, p >= at["threshold"]).ravel().tolist()


@pytest.mark.parametrize("name", ["descent_lab", "scaling_lab"])
def test_regression_labs_match_the_closed_form_of_descent(name):
    X, y = arguments(name)
    is_line = name == "descent_lab"
    lab = helpers.descent_lab(X, y, centring=True) if is_line else helpers.scaling_lab(X, y)
    for at in corners(lab):
        Z = (X - X.mean(axis=0)) / (1 if is_line else X.std(axis=0)) if at["switch"] else X
        A = np.c_[Z, np.ones(len(y))]
        best, start = np.linalg.lstsq(A, y)[0], np.eye(A.shape[1])[0] * is_line
        step = np.eye(len(best)) - at["learning_rate"] * 2 * A.T @ A / len(y)
        theta = best + np.linalg.matrix_power(step, int(shown(lab, "[aA]t epoch"))) @ (start - best)
        assert shown(lab, ": loss") == pytest.approx(np.mean((A @ theta - y) ** 2), rel=1e-3)
        assert lab.sentence.startswith("Diverging" if at["learning_rate"] > 1 else "Crawling")


@pytest.mark.parametrize("name", ["boundary_lab", "image_lab"])
def test_classification_labs_match_the_plain_loop(name):
    X, y = (part[:40] for part in arguments(name))
    lab, verdicts = getattr(helpers, name)(X, y), set()
    X = helpers.flatten(X) if name == "image_lab" else X
    for at in corners(lab):
        verdicts.add(lab.sentence.split(".")[0])
        if at["learning_rate"] < 1 or at["epoch"] == 0:  # a wild run depends on rounding
            Z = X - X.mean(axis=0) if at.get("switch") else X
            expected = plain_loop(Z, y, at["learning_rate"], at["epoch"] + 1)[2][-1]
            assert shown(lab, ": loss") == pytest.approx(expected, rel=1e-3)
    assert "Crawling" in verdicts and verdicts & {"Diverging", "Zigzagging"}


def test_the_sentence_follows_the_rate():
    lab = helpers.descent_lab(*helpers.make_line())
    verdicts = [set_to(lab, learning_rate=rate) for rate in (0.002, 0.1, 0.5, 0.574, 0.59)]
    assert [verdict.split(".")[0] for verdict in verdicts] == [
        *("Crawling", "Converging", "Zigzagging", "Zigzagging", "Diverging")
    ]
    assert "limit itself" in verdicts[3] and "limit of 0.574" in verdicts[4]


@pytest.mark.parametrize(
    ("gradient", "says"),
    [
        (mse_gradient, "follows the true path"),
        (lambda *given: np.negative(mse_gradient(*given)), "differs from the true run"),
        (lambda x, y, w, b: (np.nan, 0), "differs from the true run"),
        (lambda x, y, w, b: ..., "returns nothing yet"),
        (lambda x, y, w, b: (x, y), "two numbers"),
        (lambda x, y, w, b: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_learners_own_gradient(gradient, says):
    assert says in helpers.descent_lab(*helpers.make_line(), gradient=gradient).sentence


@pytest.mark.parametrize("name", ["data_lab", "line_lab", "descent_lab", "sigmoid_lab"])
def test_own_data_in_large_units(name):
    years = list(range(1990, 2020))
    y = [year % 3 == 0 if name == "sigmoid_lab" else 9e4 * year + year % 7 * 1e5 for year in years]
    lab = getattr(helpers, name)(years, y)
    assert len(list(corners(lab))) == 2 ** len(lab.controls)


def test_labs_cope_with_features_far_from_zero():
    years = np.arange(2000, 2021)
    y = 3 * (years - 2000) + np.random.default_rng(0).normal(size=21)
    lab = helpers.line_lab(years, y)
    best = dict(zip("wb", np.polyfit(years, y, 1), strict=True))
    notches = {name: round(best[name] / c.step) * c.step for name, c in lab.controls.items()}
    assert "about the best" in set_to(lab, **notches)
    assert 2000 < shown(helpers.sigmoid_lab(years, years > 2010), "at x =") < 2020
    incomes = [[20000, 25], [30000, 30], [80000, 45], [90000, 50]]
    assert helpers.boundary_lab(incomes, [0, 0, 1, 1]).sentence.startswith("Crawling")


def test_an_error_shows_in_the_lab_and_the_lab_recovers(monkeypatch):
    lab = ours("line_lab")
    with monkeypatch.context() as patch:
        patch.setattr(lab.scene, "move", lambda **_: {}["<b>"])
        set_to(lab, w=2)
    assert "KeyError" in lab.status.value and "&lt;b&gt;" in lab.status.value
    assert "Mean squared error" in set_to(lab, w=3)


def test_a_thousand_moves_do_not_grow_memory():
    lab, sizes = ours("descent_lab"), []
    tracemalloc.start()
    for moves in (50, 1000):
        for rate in np.geomspace(0.9, 1.9, moves):
            set_to(lab, learning_rate=rate)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000
