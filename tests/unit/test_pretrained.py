"""The pretrained network, its weights, and `fit_photos`."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from oracles import sklearn_logistic
from PIL import Image
from scipy import signal

from helpers import (
    DATA,
    embed,
    feature_maps,
    first_filters,
    fit_photos,
    fit_table,
    load_cats,
    load_image,
    load_model,
)
from helpers.datasets import weights as module
from helpers.errors import Advice, MissingFile
from helpers.models import pretrained
from helpers.reports import saving
from helpers.reports.features import network

PHOTOS = DATA / "photos"
STORED = Path(__file__).parents[1] / "stored" / "photo_model_format_1.json"
# Every 96th feature of image 3 in emoji.npz at each size, from timm, after Pillow's bicubic resize.
TIMM = {
    64: [0.5825, 0.0, 0.0, 0.0, 0.0285, -0.1788],
    75: [1.2827, 0.0817, -0.1343, 0.0015, -0.0644, 0.5165],
    128: [0.2955, 0.3175, -0.0427, 0.0, 0.4826, 0.2709],
}


def crops(folder, name, count, first=0):
    """Distinct parts of one of the course's photos."""
    folder.mkdir(parents=True, exist_ok=True)
    with Image.open(PHOTOS / f"{name}.jpg") as photo:
        for k in range(first, first + count):
            left, top = 60 + 25 * (k % 4), 20 * (k // 4)
            photo.crop((left, top, left + 190, top + 190)).save(folder / f"{k}.png")


@pytest.mark.parametrize("stride", [1, 2])
def test_convolutions_agree_with_scipy(stride):
    rng = np.random.default_rng(stride)
    x, filters = rng.normal(size=(1, 7, 8, 3)), rng.normal(size=(3, 3, 5, 5))
    each = np.array(
        [[signal.correlate2d(x[0, ..., j], f[j], "same") for j in range(3)] for f in filters]
    )
    each = each[..., ::stride, ::stride].transpose(2, 3, 0, 1)
    assert pretrained.convolve(x, filters, stride)[0] == pytest.approx(each.sum(axis=-1))
    assert pretrained.depthwise(x, filters[0, :, None], stride)[0] == pytest.approx(each[:, :, 0])


@pytest.mark.parametrize("size", TIMM)
def test_both_forms_of_the_network_agree_with_timm(weights, size):
    image = np.load(DATA / "emoji.npz")["images"][3]
    features = embed(image, size)
    assert features.shape == (1, 576) and features[0, ::96] == pytest.approx(TIMM[size], abs=1e-3)
    resized = np.array(Image.fromarray(image).resize((size, size)))
    plain = pretrained.MobileNet(network().weights).features(resized[None])
    assert plain == pytest.approx(features, abs=1e-3)


def test_an_image_has_the_same_features_in_any_company(weights):
    images = load_cats()[1].images[:70]
    together = embed(images, 64)
    assert embed(images[66].tolist(), 64)[0] == pytest.approx(together[66], abs=1e-3)
    wide = np.pad(images[:1], [(0, 0), (0, 0), (9, 9), (0, 0)])
    assert embed(wide, 64)[0] == pytest.approx(together[0], abs=1e-3)
    maps = feature_maps(images[5], 64)
    assert maps[0].shape == (32, 32, 16) and first_filters().shape == (16, 3, 3, 3)
    assert maps[-1].mean(axis=(0, 1)) == pytest.approx(together[5], abs=1e-3)
    assert embed(images[:0]).shape == (0, 576)
    for bad, says in [
        (images / 255, "scaling"),
        (images[..., 0], "shape"),
        ("a.jpg", "load_image"),
    ]:
        with pytest.raises(ValueError, match=says):
            embed(bad)


def test_a_folder_of_weights_needs_no_other_library(weights, tmp_path):
    (tmp_path / module.FILE).write_bytes(weights.read_bytes())
    code = f"""import sys
sys.modules.update(dict.fromkeys("huggingface_hub h5py pooch pillow_heif threadpoolctl".split()))
from helpers import load_model
print(load_model({str(STORED)!r}).predict({str(PHOTOS / "cat.jpg")!r}).answer)"""
    env = {**os.environ, "COURSE_WEIGHTS_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=env).split()[-1] == b"cat"


def test_damaged_weights_are_named_and_kept(tmp_path, monkeypatch):
    (path := tmp_path / module.FILE).write_bytes(b"mine")
    monkeypatch.setenv("COURSE_WEIGHTS_DIR", str(tmp_path))
    with pytest.raises(MissingFile, match="checksum is wrong") as error:
        module.find_weights()
    assert str(path.resolve()) in str(error.value) and path.read_bytes() == b"mine"


def test_offline_the_error_gives_the_cause_and_what_to_do(tmp_path):
    with socket.socket() as closed:  # bound, but not listening, so a connection is refused
        closed.bind(("127.0.0.1", 0))
        env = {**os.environ, "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        env |= {"HF_HUB_CACHE": str(tmp_path), "COURSE_WEIGHTS_DIR": "", "no_proxy": "127.0.0.1"}
        code = "from helpers.datasets.weights import find_weights; find_weights()"
        said = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True).stderr
    assert b"The cause: " in said and b"COURSE_WEIGHTS_DIR." in said and b"Retry" not in said


def test_the_cat_photographs(weights, catvnoncat):
    pytest.importorskip("h5py")
    result = fit_photos("catvnoncat")
    assert (
        result.right >= 48 and len(result.test) == 50 and result.learned and result.beats_baseline
    )


def test_the_emoji_model_is_scikit_learns_on_the_same_features(weights):
    result = fit_photos("emoji", size=64)
    train = result.train.take(np.setdiff1d(range(180), [19, 123]))  # those two are copies
    oracle = sklearn_logistic(10, tol=1e-8, max_iter=1000)
    oracle.fit(embed(train.images, 64), train.labels)
    assert result.p == pytest.approx(
        oracle.predict_proba(embed(result.test.images, 64))[:, 1], abs=2e-3
    )
    assert result.learned and "only emoji" in str(result.predict(PHOTOS / "cat.jpg"))


def test_three_classes_from_a_folder_to_a_saved_model(weights, tmp_path, capsys):
    names = {"cat": "cat", "coffee": "커피", "rocket": "rocket"}
    for photo, name in names.items():
        crops(tmp_path / "photos" / name, photo, 12)
    for path in list(tmp_path.rglob("*.png")):
        with Image.open(path) as photo:
            photo.reduce(2).save(path.with_suffix(".jpg"))
    result = fit_photos(tmp_path / "photos")
    assert np.array_equal(result.confusion, 3 * np.eye(3)) and result.learned
    result._ipython_display_()
    result.save(path := tmp_path / "model.json")
    assert path.stat().st_size < 60_000
    for model in (result, load_model(path)):
        guesses = model.predict(PHOTOS)
        assert {guess.path.stem: guess.answer for guess in guesses} == names
        one = model.predict(guesses[1].path)
        assert one.p == max(one.probabilities.values()) == pytest.approx(guesses[1].p, abs=1e-4)
    (tmp_path / "empty").mkdir()
    with pytest.raises(ValueError, match="no photo"):
        result.predict(tmp_path / "empty")


def test_a_model_of_format_1_still_loads(weights):
    cat, coffee, _ = load_model(STORED).predict(PHOTOS)
    assert (cat.answer, coffee.answer) == ("cat", "coffee") and cat.p > 0.9 > 0.1 > coffee.p


@pytest.mark.parametrize("change", [{"w": [1.0]}, {"size": 10**6}, {"classes": "abc"}, {"b": None}])
def test_a_saved_model_with_senseless_contents_is_refused(tmp_path, change):
    saving.save(tmp_path / "a", "photos", json.loads(STORED.read_bytes())["contents"] | change)
    with pytest.raises(ValueError, match="damaged"):
        load_model(tmp_path / "a")


@pytest.mark.parametrize("path", [None, 3, "~draft.json", "x" * 300], ids=lambda p: str(p)[:5])
def test_a_mistyped_path_gets_advice(path):
    for use in (load_model, load_image, load_cats, load_model(STORED).predict):
        with pytest.raises(Advice):
            use(path)


def test_a_saved_model_is_strict_json_that_survives_a_reformatting(tmp_path):
    x = np.random.default_rng(0).normal(size=20)
    fit = fit_table(pd.DataFrame({"a": x, "twice": 2 * x, "y": 3 * x}), "y")  # b is 0.0
    fit.save(path := tmp_path / "model.json")
    saved = json.loads(path.read_text().replace(".0,", ","), parse_constant=pytest.fail)
    path.write_text(json.dumps(saved, indent=2))
    assert np.isnan(fit.standard_errors).all() and '"b": 0,' in path.read_text()
    assert np.array_equal(load_model(path).intervals, fit.intervals, equal_nan=True)
