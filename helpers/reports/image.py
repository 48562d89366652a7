"""Train on the pixels of any set of images, and say honestly how good the model is (lesson 07)."""

from os import PathLike

import numpy as np

from helpers.datasets.images import SIDE, ImageSet, Pixels, flatten
from helpers.datasets.progress import waiting
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.speed_directions import main_directions, sample_of
from helpers.reports.classifier import Classifier, regression_for
from helpers.reports.judging import Report, Split

EPOCHS = 2000
ROWS_AT_ONCE = 500


class PixelModel(Classifier):
    def features(self, images: Pixels) -> Array:
        return flatten(images)

    def pixel_weights(self) -> Array | None:
        return self.w if self.w.ndim == 1 else None

    def save(self, path: str | PathLike[str]) -> None:
        raise InputError(
            "A model on pixels cannot be saved, because its weights can show the training photos. "
            "A model from fit_photos can."
        )


def report(train: ImageSet, test: ImageSet, penalty: float = 0.0) -> Report:
    """Train on the centred pixels of `train`, and measure on `test`."""
    if not (isinstance(train, ImageSet) and isinstance(test, ImageSet)):
        raise InputError("report takes two sets of images: report(*load_cats(folder)).")
    regression = regression_for(len(train.class_names), penalty)
    split = Split(train, test)
    with waiting("Training") as tick:
        sample = flatten(train.images[sample_of(len(train))])
        mean = train.images.mean(axis=0).ravel() / 255
        directions = main_directions(sample - mean, len(train))

        def coordinates(images: Pixels) -> Array:
            tick()
            parts = np.array_split(images, 1 + len(images) // ROWS_AT_ONCE)
            return np.concatenate([(flatten(part) - mean) @ directions for part in parts])

        X, X_test = coordinates(train.images), coordinates(split.test.images)
        fitted = regression.fit(X, train.labels, EPOCHS, quiet=True)
        tick()
        w = directions @ fitted.w
        model = PixelModel(train.class_names, w, fitted.b - mean @ w, SIDE)
        return Report(split, model, fitted, X, X_test)
