"""A lab's verdict must be true at every rate, on data in any units."""

import numpy as np
import pytest
from oracles import sklearn_logistic
from scipy.special import expit
from sklearn import linear_model, metrics

import helpers
from helpers.labs import verdict as words
from helpers.labs.verdict import Experiment, verdict

UNITS = [(0, 1), (1, 1), (2012, 7), (1.7e9, 1e6), (3e5, 1e5), (0, 1e-4), (170, 10)]  # mean, spread


def features(rng, m, n):
    mean, spread = np.transpose([UNITS[k] for k in rng.integers(len(UNITS), size=n)])
    Z = rng.standard_normal((m, n))
    return Z, mean + spread * Z


@np.errstate(all="ignore")
def loop(X, y, rate, epochs, is_linear):
    A, theta, losses = np.c_[X, np.ones(len(y))], np.zeros(X.shape[1] + 1), []
    for _ in range(epochs + 1):
        t = A @ theta
        losses.append(np.mean((t - y) ** 2 if is_linear else np.logaddexp(0, t * (1 - 2 * y))))
        theta = theta - rate * A.T @ (2 * (t - y) if is_linear else expit(t) - y) / len(y)
    return np.array(losses)


@pytest.mark.parametrize("seed", range(25))
def test_on_squared_error(seed):
    rng = np.random.default_rng(seed)
    Z, X = features(rng, 40, rng.integers(1, 3))
    noise = rng.choice([0, 0.1, 2]) * rng.standard_normal(40)
    y = rng.choice([1e-3, 1, 1e5]) * (Z.sum(axis=1) + rng.choice([0, 30]) + noise)
    best = np.mean((linear_model.LinearRegression().fit(Z, y).predict(Z) - y) ** 2)
    limit = len(y) / np.linalg.norm(np.c_[X, np.ones(len(y))], 2) ** 2
    experiment = Experiment(helpers.LinearRegression(), X, y, 60)
    for share in (1e-4, 0.01, 0.1, 0.4, 0.6, 0.9, 0.999, 1.001, 1.5, 1e6):
        headline, why = verdict(experiment, share * limit)
        end = loop(X, y, share * limit, 60, True)[-1]
        left = (end - best) / y.var()
        assert (headline == words.DIVERGING) == (share > 1) == ("above the limit" in why)
        if headline == words.CONVERGING:
            assert left < 0.052
        elif headline == words.SETTLING:
            assert share > 0.5
        elif headline == words.CRAWLING:
            assert left > 0.001
            if "too small" in why:
                assert loop(X, y, limit / 2, 60, True)[-1] < end
            if "Standardise" in why:
                assert loop(X, y, 0.9 * limit, 60, True)[-1] - best > 0.001 * y.var()
                assert loop(Z, y, 0.3, 60, True)[-1] - best < 0.001 * y.var()


@pytest.mark.parametrize("seed", range(25))
def test_on_cross_entropy(seed):
    rng = np.random.default_rng(seed)
    Z, X = features(rng, 200, 2)
    t = Z.sum(axis=1) + rng.choice([0, 0.3, 1]) * rng.logistic(size=200)  # 0 makes it separable
    y = (t > np.quantile(t, rng.choice([0.5, 0.97]))).astype(float)
    oracle = sklearn_logistic(tol=1e-10, max_iter=5000).fit(Z, y)
    best = metrics.log_loss(y, oracle.predict_proba(Z))
    constant = metrics.log_loss(y, np.full(200, y.mean()))
    experiment = Experiment(helpers.LogisticRegression(), X, y, 100)
    assert experiment.best == pytest.approx(best, abs=1e-4)
    for share in (1e-3, 0.1, 0.9, 3, 30, 1000):
        headline, why = verdict(experiment, share * experiment.limit)
        losses = loop(X, y, share * experiment.limit, 100, False)
        rises = (np.diff(losses) > 1e-8).any()
        assert rises == (headline in (words.ZIGZAGGING, words.DIVERGING))
        if share < 1:
            assert not rises
        if headline == words.CONVERGING:
            assert losses[-1] - best < 0.052 * constant
            assert ("separated" in why) == (oracle.score(Z, y) == 1)
        elif headline == words.CRAWLING:
            assert losses[-1] - best > 0.05 * (constant - best)
        else:  # a wild run depends on rounding, so ask the lab's own
            own = experiment.run(share * experiment.limit).losses
            assert (headline == words.DIVERGING) == (own[-1] > own[0])


def test_the_lesson_on_both_sides_of_its_limit():
    lab = helpers.descent_lab(*helpers.make_line(), start=(0, 1))
    said = [lab.set(learning_rate=rate) for rate in (0.002, 0.1, 0.5, 0.57, 0.575)]
    assert [status.headline for status in said] == [
        *(words.CRAWLING, words.CONVERGING, words.SETTLING, words.SETTLING, words.DIVERGING)
    ]
    assert "too small" in said[0].detail and "limit of 0.574" in said[4].detail


def test_a_rate_just_past_the_limit_is_told_apart_from_it():
    experiment = Experiment(helpers.LinearRegression(), np.array([[-3.0], [3]]), np.arange(2.0), 9)
    assert verdict(experiment, 1 / 9) == (words.ZIGZAGGING, words.SWINGS_STAY)
    assert "lands 1.0002 times" in verdict(experiment, 0.11112)[1]


def test_timestamps_crawl_and_the_lab_says_why():
    days = np.arange(30)
    status = helpers.descent_lab(1.7e9 + 86400 * days, days).status
    assert status.headline == words.CRAWLING and "fall to 0, but in these units" in status.detail


def test_a_start_at_the_bottom_and_a_constant_target():
    x = np.arange(5.0)
    assert helpers.descent_lab(x, 2 * x + 1, start=(2, 1)).status.headline == words.RESTING
    assert helpers.descent_lab(x + 2000, 0 * x + 7, 1e-9).status.headline == words.CRAWLING


@pytest.mark.parametrize("model", [helpers.SoftmaxRegression(), helpers.NeuralNetwork(3)])
def test_other_models_can_be_judged(model):
    experiment = Experiment(model, *model.examples(*helpers.make_labels((2, -1), m=200)), 300)
    headlines = [verdict(experiment, rate)[0] for rate in (1e-4, 0.5, 300)]
    settled = words.CONVERGING if model.has_linear_scores else words.LEVEL
    assert headlines[:2] == [words.CRAWLING, settled]
    assert headlines[2] in (words.ZIGZAGGING, words.DIVERGING)
