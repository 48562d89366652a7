"""Softmax regression and the network with a hidden layer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import sklearn_logistic
from sklearn import linear_model, metrics, neural_network

from helpers import NeuralNetwork, SoftmaxRegression, make_rings, make_wave

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def three_or_more(seed, m=400):
    rng = np.random.default_rng(seed)
    Z, k = rng.normal(size=(m, 1 + seed % 4)), 2 + seed % 5
    scores = Z @ rng.normal(size=(Z.shape[1], k)) + rng.gumbel(size=(m, k))
    return Z, np.array([*"fedcba"])[scores.argmax(axis=1)]


@pytest.mark.parametrize("seed", range(10))
def test_softmax_agrees_with_scikit_learn_in_any_units(seed):
    Z, y = three_or_more(seed)
    X = (Z + 2000) * np.geomspace(1e-3, 1e6, Z.shape[1])
    ours = SoftmaxRegression().fit(X, y)
    reference = sklearn_logistic(tol=1e-10).fit(Z, y)
    assert ours.converged and list(ours.classes) == list(reference.classes_)
    assert_allclose(ours.predict_proba(X), reference.predict_proba(Z), atol=1e-5)
    assert (ours.predict(X) == reference.predict(Z)).all()


@pytest.mark.parametrize("n", [3, 60])
def test_softmax_with_a_penalty_by_newton_and_by_descent(n):
    X, y = np.random.default_rng(0).normal(size=(40, n)), np.arange(40) % 3
    reference = linear_model.LogisticRegression(tol=1e-10).fit(X, y)
    for epochs in (None, 5000):
        ours = SoftmaxRegression(penalty=1 / 80).fit(X, y, epochs)
        assert_allclose(ours.w.T, reference.coef_, atol=1e-5)
        loss = metrics.log_loss(y, ours.predict_proba(X)) + np.sum(ours.w**2) / 80
        assert ours.converged and ours.losses[-1] == pytest.approx(loss)
        assert np.diff(ours.losses).max() < 1e-12


def test_softmax_on_separable_classes(capsys):
    years = np.arange(1990, 2020)
    assert (SoftmaxRegression().fit(years, years // 10).predict(years) == years // 10).all()
    assert "no best answer" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("y", "says"),
    [
        (["a", None, "b"], "missing"),
        (["a", np.nan, "b"], "missing"),
        ([0, np.nan, 1], "missing"),
        (["a", "a", "a"], "two classes"),
        ([0.31, 1.7, 2.2], "LinearRegression"),
        (["a", "b"], "3 rows but y has 2"),
        (np.eye(3), "one label per example"),
    ],
)
def test_bad_classes_are_explained(y, says):
    with pytest.raises(ValueError, match=says):
        SoftmaxRegression().fit([1, 2, 3], y)


@pytest.mark.parametrize("seed", range(4))
def test_a_network_bends_the_boundary_in_any_units(seed):
    (X, y), (X_new, y_new) = make_rings(seed=seed), make_rings(2000, seed=99)
    ours = NeuralNetwork(seed=seed).fit(X * [1e4, 1e-3] + [1.7e9, 5], y)
    peer = neural_network.MLPClassifier(8, "tanh", solver="lbfgs", max_iter=5000, random_state=0)
    right = np.mean(ours.predict(X_new * [1e4, 1e-3] + [1.7e9, 5]) == y_new)
    assert ours.converged and right > max(0.94, peer.fit(X, y).score(X_new, y_new) - 0.02)


def test_a_network_learns_exclusive_or():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    for model in (NeuralNetwork(), NeuralNetwork(learning_rate=1)):
        assert model.fit(X, y).predict(X).tolist() == y


def test_the_made_up_curves_follow_their_rules():
    x, y = make_wave(20_000)
    assert np.std(y - np.sin(3 * x)) == pytest.approx(0.25, rel=0.03) and x.min() < -0.99
    X, y = make_rings(1000, noise=0)
    assert_allclose(np.hypot(*X.T), np.where(y, 0.7, 1.7))
