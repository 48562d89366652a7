"""The labs of lessons 08 to 10, against the models, NumPy and SciPy."""

import re
from itertools import product

import numpy as np
import pytest
from matplotlib.patches import PathPatch
from scipy import signal

import helpers
from helpers import NeuralNetwork, SoftmaxRegression, flatten, load_cats, make_rings, make_wave

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
RINGS = make_rings()
THIRDS = np.array([*"abc"])[np.digitize(RINGS[0] @ [1, 0.5] + RINGS[1], [-0.3, 0.9])]


def number(status, before):
    return float(re.search(before + r" (-?[\d,]*\.?\d+)", str(status))[1].replace(",", ""))


def shaded(lab, points):
    """For each of the lab's regions, which points it covers."""
    patches = [each for each in lab.scene.animated if isinstance(each, PathPatch)]
    return np.array([patch.get_path().contains_points(points) for patch in patches])


def test_softmax_lab_shows_the_models_own_run():
    lab = helpers.softmax_lab(RINGS[0], THIRDS)
    for rate, epoch in [(0.01, 50), (0.7, 1), (2, 50)]:
        model = SoftmaxRegression(rate).fit(RINGS[0], THIRDS, epoch, quiet=True)
        status, answers = lab.set(learning_rate=rate, epoch=epoch), model.predict(RINGS[0])
        assert number(status, ": loss") == pytest.approx(model.losses[-1], rel=1e-3)
        assert f"{np.sum(answers == THIRDS)} of 200" in str(status)
        assert np.mean(model.classes[shaded(lab, RINGS[0]).argmax(axis=0)] == answers) > 0.98


def test_network_lab_shows_the_models_own_run_and_needs_three_units():
    lab = helpers.network_lab(*RINGS, learning_rate=2)
    for hidden in (1, 2, 3, 8):
        model = NeuralNetwork(hidden, 2).fit(*RINGS, 300, quiet=True)
        status, answers = lab.set(hidden=hidden), model.predict(RINGS[0])
        assert number(status, ": loss") == pytest.approx(model.losses[-1], rel=1e-3)
        assert np.mean(shaded(lab, RINGS[0])[0] == answers) > 0.97
        assert (np.mean(answers == RINGS[1]) > 0.9) == (hidden >= 3)
        assert status.headline == ("Descending." if hidden >= 3 else "Level.")
    assert lab.set(learning_rate=0.001).headline == "Crawling."


@pytest.mark.parametrize("shift", [0, 2000])
def test_degree_lab_agrees_with_numpy(shift):
    (x, y), (x_new, y_new) = make_wave(20, seed=1), make_wave(200, seed=100)
    lab = helpers.degree_lab(x + shift, y, x_new + shift, y_new)
    for degree in (1, 3, 9, 15):
        curve, status = np.polynomial.Polynomial.fit(x, y, degree), lab.set(degree=degree)
        errors = [np.sqrt(np.mean((curve(a) - b) ** 2)) for a, b in ((x, y), (x_new, y_new))]
        assert [number(status, "RMSE"), number(status, "and")] == pytest.approx(errors, rel=0.01)


def test_filter_lab_convolves_and_its_mean_ignores_a_shift():
    image = load_cats()[0].images[2]
    lab = helpers.filter_lab(image)
    for angle in (0, 45, 270):
        means = {number(lab.set(angle=angle, shift=shift), "map is") for shift in (0, 7, 16)}
        grey, weights, result = (each.get_array() for each in lab.scene.animated)
        assert np.allclose(result, signal.correlate2d(grey, weights, "valid")) and len(means) == 1


def test_examples_lab_tells_signal_from_noise():
    rng, y = np.random.default_rng(0), np.arange(120) % 2
    features = {"noise": rng.normal(size=(120, 300)), "signal": rng.normal(4 * y, 1)}
    status = helpers.examples_lab(features, y).set(examples=10)
    assert 42 < number(status, "noise:") < 58 and number(status, "signal:") > 94


@pytest.mark.parametrize("source", ["emoji", "catvnoncat"])
def test_five_embeddings_beat_ten_images_of_pixels(source, request, weights):
    if source == "catvnoncat":
        request.getfixturevalue("catvnoncat")
    train, _ = load_cats(source)
    features = {"embeddings": helpers.embed(train.images, size=96), "pixels": flatten(train.images)}
    lab = helpers.examples_lab(features, train.labels)
    assert number(lab.set(examples=5), "embeddings:") > number(lab.set(examples=10), "pixels:")


@pytest.mark.parametrize("name", ["softmax_lab", "network_lab"])
@pytest.mark.parametrize("units", [(1, 0), (86400, 1.7e9)])
def test_every_corner_draws_in_any_units(name, units):
    lab = getattr(helpers, name)(RINGS[0] * units[0] + units[1], RINGS[1])
    for values in product(*((each.low, each.high) for each in lab.controls.values())):
        status = lab.set(**dict(zip(lab.controls, values, strict=True)))
        assert not re.search(r"hit an error|\bnan\b|\binf\b", str(status))


@pytest.mark.parametrize(
    ("name", "given", "says"),
    [
        ("softmax_lab", ([1, 2, 3], [0, 1, 2]), "2 features"),
        ("network_lab", (RINGS[0], THIRDS), "0 or 1"),
        ("filter_lab", (np.zeros((5, 64, 64, 3)),), "one image"),
        ("examples_lab", RINGS, "a name"),
        ("examples_lab", ({"x": [1, 2, 3]}, [0, 0, 1]), "two examples of each"),
    ],
)
def test_bad_input_is_explained(name, given, says):
    with pytest.raises(ValueError, match=says):
        getattr(helpers, name)(*given)
