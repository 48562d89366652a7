"""The mathematics, against finite differences, closed forms, scikit-learn and a plain loop."""

import tracemalloc

import numpy as np
import pytest
from benchmarks.peers import plain_loop
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn import linear_model, metrics

from helpers import (
    LinearRegression,
    LogisticRegression,
    NeuralNetwork,
    SimpleLinear,
    SoftmaxRegression,
    make_labels,
    make_line,
    sigmoid,
    wilson_interval,
)
from helpers.models.logistic import cross_entropy_of_scores
from helpers.models.metrics import chance_of_as_many_right, confusion_matrix

pytestmark = pytest.mark.filterwarnings("error")
MODELS = [SimpleLinear, LinearRegression, LogisticRegression]


def test_make_line_follows_its_rule_and_its_seed():
    x, y = make_line(20_000, w=-2, b=5, noise=0.5, seed=3)
    assert 0 <= x.min() < 0.01 and 1.49 < x.max() < 1.5
    assert stats.kstest((y + 2 * x - 5) / 0.5, "norm").pvalue > 0.01
    assert np.array_equal(make_line(), make_line())
    assert not np.array_equal(make_line(), make_line(seed=1))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", [*MODELS, SoftmaxRegression, NeuralNetwork])
def test_gradient_matches_finite_differences(kind, seed):
    rng, model = np.random.default_rng(seed), kind()
    X = rng.normal(size=13 if kind is SimpleLinear else (13, 4))
    X, y = model.examples(X, np.arange(13) % (3 if kind is SoftmaxRegression else 2))
    if "penalty" in vars(model):
        model.penalty = 0.3 * seed
    at = [rng.normal(size=np.shape(each)) for each in model.start(X, y)]
    derived = model.loss_gradient(X, y, model.scores(X, *at), *at)

    def loss(j, nudge):
        moved = [each + nudge if k == j else each for k, each in enumerate(at)]
        return model.mean_loss(model.scores(X, *moved), y) + model.penalty * np.sum(moved[0] ** 2)

    for j, each in enumerate(at):
        nudges = 1e-6 * np.eye(each.size).reshape(-1, *each.shape)
        measured = [(loss(j, h) - loss(j, -h)) / 2e-6 for h in nudges]
        assert_allclose(np.ravel(derived[j]), measured, atol=1e-7)


def test_simple_linear_keeps_a_history_and_reaches_the_closed_form():
    x, y = make_line()
    model = SimpleLinear(0.1).fit(x, y)
    assert len(model.losses) == len(model.weight_history) == len(model.bias_history) == 21
    assert (model.weight_history[0], model.bias_history[0]) == (1, 0)
    for w, b, loss in zip(model.weight_history, model.bias_history, model.losses, strict=True):
        assert loss == pytest.approx(metrics.mean_squared_error(y, w * x + b))
    model.fit(x=x, y=y, epochs=2000)
    assert_allclose([model.w, model.b], np.polyfit(x, y, 1))
    assert_allclose(model.gradient(x, y), 0, atol=1e-9)


def test_linear_regression_matches_scikit_learn():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 4)), rng.normal(size=60)
    ours, theirs = LinearRegression().fit(X, y), linear_model.LinearRegression().fit(X, y)
    assert_allclose(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize(("m", "n"), [(200, 3), (30, 80)])
def test_logistic_regression_with_a_penalty_matches_scikit_learn(m, n):
    X, y = make_labels(np.linspace(-1, 2, n), m=m)
    ours = LogisticRegression(penalty=1 / (2 * m)).fit(X, y, 20_000)
    theirs = linear_model.LogisticRegression(tol=1e-10).fit(X, y)  # that is its default penalty
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X)[:, 1], atol=1e-5)
    assert np.array_equal(ours.predict(X), theirs.predict(X))
    cost = metrics.log_loss(y, ours.predict_proba(X))
    assert ours.losses[-1] == pytest.approx(cost + ours.w @ ours.w / (2 * m))


@pytest.mark.parametrize(("m", "n"), [(40, 500), (50, 50), (300, 7), (2, 1)])
def test_every_shape_follows_the_plain_loop(m, n):
    rng = np.random.default_rng(m)
    X, y = rng.random((m, n)), np.arange(m) % 2
    X[-1] = X[0]  # a duplicate makes XXᵀ singular
    model = LogisticRegression().fit(X, y, 300)
    w, b, losses = plain_loop(X, y, model.rate_used, 300)
    assert_allclose(model.losses[:-1], losses, atol=1e-12)
    assert_allclose([*model.w, model.b], [*w, b], atol=1e-11)


@pytest.mark.parametrize("seed", range(30))
def test_the_default_rate_always_descends(seed):
    rng = np.random.default_rng(seed)
    m, n = rng.integers(1, 40, 2)
    X = (rng.normal(size=(m, n)) + rng.normal(size=n) * (seed % 3)) * 10.0 ** rng.integers(-4, 5, n)
    y = rng.integers(0, 2, m)
    for kind in MODELS:
        model = kind().fit(X[:, 0] if kind is SimpleLinear else X, y, 80)
        assert not model.diverged and len(model.losses) == 81
        assert np.diff(model.losses).max() <= 1e-12 * model.losses[0]


def test_divergence_starts_at_two_over_the_largest_curvature(capsys):
    x, y = make_line()
    limit = len(x) / np.linalg.svd(np.c_[x, x**0], compute_uv=False)[0] ** 2
    assert not SimpleLinear(0.99 * limit).fit(x, y, 200).diverged
    assert SimpleLinear(1.01 * limit).fit(x, y, 200).diverged
    suggested = float(capsys.readouterr().out.split("Try ")[1].rstrip(".\n"))
    assert SimpleLinear(suggested).fit(x, y, 200).losses[-1] < 1.05


@pytest.mark.parametrize(
    ("kind", "rate"), [(SimpleLinear, 1e6), (LinearRegression, 1e6), *((k, 1e308) for k in MODELS)]
)
def test_a_run_that_overflows_stops_with_finite_numbers(kind, rate, capsys):
    X, y = make_labels()
    model = kind(rate).fit(X, y, 500)
    assert model.diverged and len(model.losses) < 500 and "Try" in capsys.readouterr().out
    assert np.isfinite([*model.losses, *np.ravel(model.w), model.b]).all()
    model.learning_rate = None
    assert not model.fit(X, y, 5).diverged


def test_extreme_scores():
    t = np.array([-1e308, -1000, -40, 0, 3, 40, 1000, 1e308])
    assert_allclose(sigmoid(t), special.expit(t), rtol=1e-14)
    assert sigmoid(np.uint8([3])) == pytest.approx(special.expit(3))
    for score, label, loss in [(1000, 1, 0), (1000, 0, 1000), (-1000, 1, 1000), (-1000, 0, 0)]:
        assert cross_entropy_of_scores(np.array([score], float), np.array([label])) == loss


@pytest.mark.parametrize("kind", MODELS)
def test_lists_integers_and_columns_give_the_same_fit(kind):
    x, y = np.array([0.0, 90, 200, 255, 130]), np.array([0.0, 0, 1, 1, 0])
    expected = kind().fit(x, y, 30).losses
    for form in (list, np.uint8, np.int64, np.float32, lambda values: values[:, None]):
        assert_allclose(kind().fit(form(x), form(y), 30).losses, expected)


@pytest.mark.parametrize("kind", MODELS)
def test_fit_starts_afresh_and_leaves_its_arguments_alone(kind):
    X, y = make_labels()
    X.flags.writeable = y.flags.writeable = False
    model = kind(0.1)
    assert model.fit(X, y, 9) is model
    first = model.losses
    assert_allclose(model.fit(X, y, 9).losses, first)


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize(
    ("rate", "x", "y", "epochs", "says"),
    [
        (None, [1, 2, 3], [0, 1], 5, "has 3 .* but y has 2"),
        (None, [], [], 5, "empty"),
        (None, [1, np.nan], [0, 1], 5, r"NaN.*\[1\]"),
        (None, np.ma.masked_equal([1, -999], -999), [0, 1], 5, "missing value"),
        (None, [1, 2], [0, np.inf], 5, "infinity"),
        (None, ["a", "b"], [0, 1], 5, "real numbers"),
        (None, [1, 2], [0, 1], 2.5, "whole number"),
        (0, [1, 2], [0, 1], 5, "positive"),
        (-1, [1, 2], [0, 1], 5, "positive"),
        (np.nan, [1, 2], [0, 1], 5, "positive"),
    ],
)
def test_bad_input_is_explained(kind, rate, x, y, epochs, says):
    with pytest.raises(ValueError, match=says):
        kind(rate).fit(x, y, epochs)


@pytest.mark.parametrize("seed", [-1, 1.5, "one"])
@pytest.mark.parametrize("make", [make_line, make_labels, NeuralNetwork])
def test_a_bad_seed_is_explained(make, seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        make(seed=seed)


def test_bad_labels_and_bad_predictions_are_explained():
    with pytest.raises(ValueError, match="0 or 1, but one is -1"):
        LogisticRegression().fit([1, 2], [-1, 1])
    with pytest.raises(ValueError, match="Call fit"):
        LogisticRegression().predict([[1]])
    with pytest.raises(ValueError, match="trained on 1 features"):
        LinearRegression().fit([1, 2], [0, 1]).predict([[1, 2]])


@pytest.mark.parametrize(("m", "n"), [(100, 12288), (600, 600), (20_000, 30)])
def test_fitting_needs_less_than_twice_the_data_again(m, n):
    X, y = np.random.default_rng(0).random((m, n)), np.arange(m) % 2
    tracemalloc.start()
    LogisticRegression().fit(X, y, 300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * X.nbytes


@pytest.mark.parametrize(("right", "m"), [(0, 5), (35, 50), (9, 9), (700, 1000)])
def test_wilson_interval_matches_scipy(right, m):
    expected = stats.binomtest(right, m).proportion_ci(method="wilson")
    assert_allclose(wilson_interval(right, m), expected, atol=2e-5)


def test_confusion_matrix_matches_scikit_learn():
    answers, y = np.random.default_rng(0).integers(0, 2, (2, 41))
    assert np.array_equal(confusion_matrix(answers, y), metrics.confusion_matrix(y, answers))
    counts = confusion_matrix(answers, y)
    expected = stats.fisher_exact(counts, alternative="greater").pvalue
    assert chance_of_as_many_right(counts) == pytest.approx(expected)
