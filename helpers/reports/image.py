"""Train on the pixels of any set of images, and say honestly how good the model is (lesson 07)."""

from os import PathLike

import numpy as np

from helpers.datasets.images import SIDE, ImageSet, Pixels, flatten
from helpers.datasets.progress import batches, in_parallel, one_blas_thread, waiting
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.speed_directions import main_directions, sample_of
from helpers.reports.classifier import Classifier, regression_for
from helpers.reports.judging import Report, Split

EPOCHS = 2000
ROWS_AT_ONCE = 200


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
    with one_blas_thread(), waiting("Training") as tick:
        mean = train.images.mean(axis=0).ravel() / 255
        sample = flatten(train.images[sample_of(len(train))]) - mean
        directions = main_directions(sample, len(train))

        def coordinates(images: Pixels) -> Array:
            tick()
            parts = batches(images, ROWS_AT_ONCE)
            return np.vstack(
                [*in_parallel(lambda part: (flatten(part) - mean) @ directions, parts)]
            )

        X, X_test = coordinates(train.images), coordinates(split.test.images)
        fitted = regression.fit(X, train.labels, EPOCHS, quiet=True)
        tick()
        w = directions @ fitted.w
        model = PixelModel(train.class_names, w, fitted.b - mean @ w, SIDE)
        return Report(split, model, fitted, X, X_test)
