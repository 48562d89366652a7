"""A classifier that works: a new last layer on the pretrained network's features (lesson 10)."""

from os import PathLike
from typing import Any

import numpy as np

from helpers.datasets.images import Pixels
from helpers.datasets.progress import one_blas_thread, waiting
from helpers.datasets.sources import load_sets
from helpers.datasets.weights import MODEL
from helpers.models.inputs import Array
from helpers.reports import saving
from helpers.reports.classifier import CAVEATS, Classifier, regression_for
from helpers.reports.features import FEATURES, SIZE, embed, network, require_size
from helpers.reports.judging import Report, Split

PENALTY = 5.0  # over the number of training images: the more there are, the less it is needed


class PhotoModel(Classifier):
    def features(self, images: Pixels) -> Array:
        return embed(images, self.side)

    def save(self, path: str | PathLike[str]) -> None:
        layer = {"w": self.w.tolist(), "b": np.asarray(self.b).tolist()}
        about = {"network": MODEL, "size": self.side, "classes": self.class_names}
        saving.save(path, "photos", {**about, "caveat": self.caveat, **layer})


def restore(contents: dict[str, Any]) -> PhotoModel:
    """The model that `save` wrote. `load_model` takes a ValueError to mean a damaged file."""
    names = tuple(map(str, contents["classes"]))
    w, b = np.array(contents["w"], float), np.array(contents["b"], float)
    shape = () if len(names) == 2 else (len(names),)
    fits = contents["network"] == MODEL and (w.shape, b.shape) == ((FEATURES, *shape), shape)
    if not (fits and contents["caveat"] in CAVEATS and np.isfinite(w + b).all()):
        raise ValueError
    return PhotoModel(names, w, b, require_size(contents["size"]), contents["caveat"])


def fit_photos(source: str | PathLike[str], size: int = SIZE) -> Report:
    """Train and test on "emoji", on "catvnoncat", or on a folder with two classes or more."""
    require_size(size)
    network()  # if the weights cannot be had, say so before the photos are read
    split = Split(*load_sets(source, size, two_classes=False))
    train = split.train
    X, X_test = embed(train.images, size), embed(split.test.images, size)
    with one_blas_thread(), waiting("Training"):
        once = split.is_distinct
        regression = regression_for(len(train.class_names), PENALTY / once.sum())
        fitted = regression.fit(X[once], train.labels[once], quiet=True)
        model = PhotoModel(train.class_names, fitted.w, fitted.b, size)
        return Report(split, model, fitted, X, X_test)
