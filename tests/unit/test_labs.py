"""Every control of every lab, driven to both ends, with the numbers that it shows."""

import gc
import re
import sys
import textwrap
import tracemalloc
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from benchmarks.peers import arguments, ours, plain_loop
from sklearn import metrics

import helpers
import helpers.labs
from helpers.exercises.lesson03 import mse_gradient
from helpers.labs import by_hand
from helpers.labs.controls import Slider
from helpers.labs.training import RULER

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
YEARS = np.arange(2000, 2025)


def shown(lab, before):
    found = re.search(before + r" (-?[\d,]*\.?\d+(e[-+]\d+)?)", str(lab.status))
    return float(found[1].replace(",", ""))


def corners(lab):
    """Put the controls in every combination of their ends, and yield their values."""
    ends = [(c.low, c.high) if isinstance(c, Slider) else c.options for c in lab.controls.values()]
    start, opening, pictures = lab.status, dict(lab.values), set()
    for values in product(*ends):
        status = lab.set(**dict(zip(lab.controls, values, strict=True)))
        assert not re.search(r"hit an error|has changed|\bnan\b|\binf\b", str(status)), status
        assert ElementTree.fromstring(lab.widget.frame["svg"]).tag.endswith("svg")
        pictures.add(lab.widget.frame["svg"])
        yield lab.values
    assert len(pictures) > len(lab.controls)
    assert lab.set(**opening) == start


def is_in_view(line):
    x, y = line.get_xydata()[np.isfinite(line.get_xydata()).all(axis=1)].T
    (left, right), (low, high) = line.axes.get_xlim(), line.axes.get_ylim()
    slack = 1e-9 * abs(y)
    return ((left <= x) & (x <= right) & (low <= y + slack) & (y - slack <= high)).all()


def test_data_lab():
    for at in corners(lab := helpers.data_lab()):
        x, y = helpers.make_line(at["size"], at["slope"], 2, at["noise"])
        assert shown(lab, "has slope") == pytest.approx(np.polyfit(x, y, 1)[0], abs=0.006)
        figure = lab.scene.figure
        dots = [line for axes in figure.axes for line in axes.lines if line.get_alpha()]
        assert len(dots) == 3 and all(map(is_in_view, dots))
        assert not any(figure.legends[0].get_window_extent().overlaps(a.bbox) for a in figure.axes)


def test_line_lab():
    x, y = arguments("line_lab")
    for at in corners(lab := helpers.line_lab(x, y)):
        expected = metrics.mean_squared_error(y, at["w"] * x + at["b"])
        assert shown(lab, "error:") == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("x", "slope", "level"),
    [
        (YEARS, -10, 500),
        (1.7e9 + 86400 * np.arange(30), 1e-5, 20),
        (np.linspace(30, 200, 40), 4000, 2e5),
        (np.linspace(0, 0.003, 20), -0.2, 0.001),
    ],
)
def test_the_best_line_is_within_reach_of_a_mouse(x, slope, level):
    y = level + slope * (x - x[0] + np.random.default_rng(0).normal(0, np.ptp(x) / 20, len(x)))
    lab = helpers.line_lab(x, y)
    w, b = np.polyfit(x - by_hand._pivot(x), y, 1)
    pixels = {name: np.linspace(c.low, c.high, 200) for name, c in lab.controls.items()}
    nearest = {n: pixels[n][abs(pixels[n] - best).argmin()] for n, best in (("w", w), ("b", b))}
    assert "about the best" in lab.set(**nearest).detail
    assert np.ptp(pixels["w"]) < 10 * abs(w)


def test_a_line_through_years_states_its_true_bias():
    lab = helpers.line_lab(YEARS, 500 - 10 * (YEARS - 2000))
    assert lab.controls["b"].label == "y at x = 2012"
    lab.set(w=-10, b=380)
    assert shown(lab, "error:") == 0 and shown(lab, "bias b is") == 20500


def test_sigmoid_lab():
    X, y = arguments("sigmoid_lab")
    for at in corners(lab := helpers.sigmoid_lab(X, y)):
        t = at["w"] * X[:, 0] + at["b"]
        expected = np.logaddexp(0, np.where(y, -t, t)).mean()
        assert shown(lab, "entropy:") == pytest.approx(expected, abs=1e-3)
    lab = helpers.sigmoid_lab(YEARS, YEARS > 2010)
    assert "25 of 25" in lab.set(w=2, b=3).detail and shown(lab, "at x =") == 2010.5


def test_threshold_lab():
    p, y = arguments("threshold_lab")
    lab = helpers.threshold_lab(p, y)
    curve, _, dot = lab.scene.figure.axes[1].lines
    assert metrics.auc(*curve.get_data()) == pytest.approx(metrics.roc_auc_score(y, p))
    for threshold in (0, 0.3, p[0], 0.9):
        lab.set(threshold=threshold)
        (tn, fp), (fn, tp) = metrics.confusion_matrix(y, answers := p >= threshold)
        names = "True positives", "false positives", "false negatives", "true negatives"
        assert [shown(lab, name) for name in names] == [tp, fp, fn, tn]
        precision, recall = metrics.precision_score(y, answers), metrics.recall_score(y, answers)
        assert lab.status.headline == f"Precision {precision:.1%}, recall {recall:.1%}."
        assert dot.get_xydata().tolist() == [[fp / (fp + tn), recall]]
    assert lab.set(threshold=1).headline == "Precision undefined, recall 0.0%."
    assert "recall undefined" in helpers.threshold_lab([0.2, 0.7], [0, 0]).status.headline


@pytest.mark.parametrize("name", ["descent_lab", "scaling_lab"])
def test_regression_labs_match_the_closed_form_of_descent(name):
    X, y = arguments(name)
    is_line = name == "descent_lab"
    lab = helpers.descent_lab(X, y, centring=True) if is_line else helpers.scaling_lab(X, y)
    for at in corners(lab):
        rate, _, switch = at.values()
        Z = (X - X.mean(axis=0)) / (1 if is_line else X.std(axis=0)) if switch else X
        A = np.c_[Z, np.ones(len(y))]
        best, start = np.linalg.lstsq(A, y)[0], np.eye(A.shape[1])[0] * is_line
        step = np.eye(len(best)) - rate * 2 * A.T @ A / len(y)
        epoch = int(shown(lab, "(?:At|after) epoch"))
        theta = best + np.linalg.matrix_power(step, epoch) @ (start - best)
        assert shown(lab, ": loss") == pytest.approx(np.mean((A @ theta - y) ** 2), rel=1e-3)
        assert epoch == min(at["epoch"], lab.status.last)
        assert lab.status.headline == ("Diverging." if rate > 1 else "Crawling.")


@pytest.mark.parametrize("name", ["boundary_lab", "image_lab"])
def test_classification_labs_match_the_plain_loop(name):
    X, y = (part[:40] for part in arguments(name))
    lab, verdicts = getattr(helpers, name)(X, y), set()
    X = helpers.flatten(X) if name == "image_lab" else X
    for at in corners(lab):
        verdicts.add(lab.status.headline)
        assert all(map(is_in_view, lab.scene.figure.axes[-2].lines))
        if at["learning_rate"] < 1 or at["epoch"] == 0:  # a wild run depends on rounding
            Z = X - X.mean(axis=0) if at.get("centre") else X
            expected = plain_loop(Z, y, at["learning_rate"], at["epoch"] + 1)[2][-1]
            assert shown(lab, ": loss") == pytest.approx(expected, rel=1e-3)
    assert "Crawling." in verdicts and verdicts & {"Diverging.", "Zigzagging."}


def test_the_image_lab_holds_out_a_whole_group():
    train = helpers.load_cats()[0].take(np.arange(0, 180, 3))
    groups = np.arange(len(train)) % 2
    lab = helpers.image_lab(train.images, train.labels, 0.02, groups=groups)
    lab.set(epoch=100)
    X, y, expected = helpers.flatten(train.images), train.labels, []
    for held in (groups == 0, groups == 1):
        Z = X - X[~held].mean(axis=0)
        w, b, _ = plain_loop(Z[~held], y[~held], 0.02, 100)
        p = helpers.sigmoid(Z[held] @ w + b)
        expected.append(
            f"{((p >= 0.5) == y[held]).sum()} of 30 right (baseline {np.bincount(y[held]).max()}), "
            f"loss {metrics.log_loss(y[held], p):.3g} "
        )
    assert any(score in lab.status.detail for score in expected)
    with pytest.raises(ValueError, match="one group for each"):
        helpers.image_lab(train.images, y, groups=[1, 2])


@pytest.mark.parametrize("source", ["emoji", "catvnoncat"])
def test_a_wild_rate_does_not_look_best(source, request):
    if source == "catvnoncat":
        request.getfixturevalue(source)
    train, _ = helpers.load_cats(source)
    lab = helpers.image_lab(train.images, train.labels, 0.02, groups=train.makers)
    calm = shown(lab, r"\), loss")
    for rate in (3, 30, 600):
        assert "worse than the baseline" in lab.set(learning_rate=rate).detail
        assert shown(lab, r"\), loss") > 5 * calm
        assert all(map(is_in_view, lab.scene.figure.axes[2].lines))


def test_two_images_are_too_few_to_hold_out():
    images = np.random.default_rng(0).integers(0, 256, (2, 64, 64, 3))
    assert "too few" in helpers.image_lab(images, [0, 1], show_limit=False).status.detail


def test_the_limit_can_be_kept_secret():
    for show_limit in (True, False):
        lab = helpers.descent_lab(*helpers.make_line(), show_limit=show_limit)
        ruler = lab.scene.figure.axes[-1]
        assert (ruler.get_position().x0, ruler.get_position().x1) == pytest.approx(RULER)
        assert bool(ruler.patches) == ("0.574" in ruler.texts[0].get_text()) == show_limit
        said = "".join(str(lab.set(learning_rate=rate)) for rate in np.geomspace(0.001, 2, 30))
        assert ("limit" in said) == ("0.574" in said) == show_limit


@pytest.mark.parametrize("typed", ["", "fast", "0,5", "-1", "0", "nan", "1e999"])
def test_a_rate_that_cannot_be_used_changes_nothing(typed):
    lab = helpers.descent_lab(*helpers.make_line(), 0.1)
    assert "Type a number" in lab.set(learning_rate=typed, epoch=3).detail
    assert lab.widget.frame["values"] == {"learning_rate": 0.1, "epoch": 60}


def test_typed_values():
    lab = helpers.descent_lab(*helpers.make_line())
    assert lab.set(learning_rate=" 1e30", epoch="99.2").last == 4
    assert lab.values == {"learning_rate": 1e30, "epoch": 60} and "overflow" in lab.status.detail


def endless(x, y, w, b):
    while True:
        w += 1


def talkative(x, y, w, b):
    print("w is", w)
    x *= 0
    return 1, 1


@pytest.mark.parametrize(
    ("gradient", "says"),
    [
        (mse_gradient, "follows the true path"),
        (lambda *given: np.negative(mse_gradient(*given)), "differs from the true run"),
        (lambda *given: np.multiply(mse_gradient(*given), (1, 0.99)), "differs from the true run"),
        (lambda x, y, w, b: (np.nan, 0), "differs from the true run"),
        (lambda x, y, w, b: ..., "not finished yet"),
        (lambda x, y, w, b: (1, ...), "not finished yet"),
        (lambda x, y, w, b: (x, y), "two numbers"),
        (lambda x, y, w, b: 1 / 0, "ZeroDivisionError"),
        (talkative, "printed: w is 1.0"),
    ],
)
def test_the_learners_own_gradient(gradient, says, capsys):
    lab = helpers.descent_lab(*helpers.make_line(), gradient=gradient)
    assert says in lab.status.detail and says in lab.set(learning_rate=1e-9).detail
    assert "cannot be compared" in lab.set(epoch=0).detail
    assert capsys.readouterr().out == ""


def test_an_endless_gradient_is_stopped():
    assert "did not end" in helpers.descent_lab([1, 2], [3, 5], gradient=endless).status.detail


@pytest.mark.parametrize("name", ["data_lab", "line_lab", "descent_lab", "sigmoid_lab"])
def test_own_data_in_large_units(name):
    years = list(range(1990, 2020))
    y = [year % 3 == 0 if name == "sigmoid_lab" else 9e4 * year + year % 7 * 1e5 for year in years]
    lab = getattr(helpers, name)(years, y)
    assert len(list(corners(lab))) == 2 ** len(lab.controls)


def test_an_error_shows_in_the_lab_and_the_lab_recovers(monkeypatch):
    lab = ours("line_lab")
    with monkeypatch.context() as patch:
        patch.setattr(lab.scene, "move", lambda **_: {}["<b>"])
        lab.set(w=2)
    assert "KeyError: '<b>'" in lab.widget.frame["detail"]
    assert "Mean squared error" in lab.set(w=3).headline


def test_the_example_of_how_to_write_a_lab():
    example = re.search(r"    def power_lab.*?\n\n(?=-)", helpers.labs.__doc__ or "", re.DOTALL)
    exec(textwrap.dedent(example[0]), names := dict(vars(by_hand)))
    assert names["power_lab"]().set(power="3").headline == "The power is 3."


def test_many_moves_do_not_grow_memory():
    lab, sizes = ours("descent_lab"), []
    # Python caches up to 4,096 attribute names, which would look like a slow leak.
    clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
    tracemalloc.start()
    for _ in range(2):
        for rate in np.geomspace(0.01, 0.5, 60):
            lab.set(learning_rate=rate)
        clear_caches()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    one_picture = len(lab.widget.frame["svg"])
    assert sizes[1] - sizes[0] < 3 * one_picture
