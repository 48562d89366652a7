"""Train on any set of images, and say honestly how good the model is (lesson 07)."""

from os import PathLike

import numpy as np
from numpy.typing import NDArray

from helpers import datasets, plots
from helpers.datasets.images import ImageSet, Pixels, already_in, flatten
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.logistic import LogisticRegression
from helpers.models.metrics import (
    chance_of_as_many_hits,
    confusion_matrix,
    constant_accuracy,
    wilson_interval,
)

EPOCHS = 2000


class ImageModel:
    """Logistic regression on centred pixels. The mean comes from the training images alone."""

    def __init__(self, train: ImageSet, penalty: float) -> None:
        X = flatten(train.images)
        self.mean = X.mean(axis=0)
        X -= self.mean
        self.fitted = LogisticRegression(penalty=penalty).fit(X, train.labels, EPOCHS, quiet=True)

    def probabilities(self, images: Pixels) -> Array:
        X = flatten(images)
        X -= self.mean
        return self.fitted.predict_proba(X)

    def confusion(self, data: ImageSet) -> NDArray[np.int_]:
        return confusion_matrix(self.probabilities(data.images) >= 0.5, data.labels)


def labels_follow_pixels(train: ImageSet, penalty: float) -> bool:
    """Can each third of the training set be predicted from the rest, better than by chance?

    A model trained on meaningless labels can still pass a test by luck, above all when the
    test images come in groups of look-alikes. It can seldom pass this as well.
    """
    thirds = np.argsort(np.argsort(train.labels, kind="stable")) % 3
    counts = np.zeros((2, 2), dtype=int)
    for k in np.unique(thirds):
        counts += ImageModel(train.take(thirds != k), penalty).confusion(train.take(thirds == k))
    return chance_of_as_many_hits(counts) < 0.005


class Report:
    """Shows as text and a figure. `learned` is its verdict."""

    def __init__(self, train: ImageSet, test: ImageSet, penalty: float) -> None:
        self.train, self.test = train, test
        self.leaked = int(already_in(train, test).sum())
        self.model = ImageModel(train, penalty)
        self.train_accuracy = float(self.model.confusion(train).trace() / len(train))
        self.p = self.model.probabilities(test.images)
        self.confusion = confusion_matrix(self.p >= 0.5, test.labels)
        self.right = int(self.confusion.trace())
        self.accuracy = self.right / len(test)
        self.interval = wilson_interval(self.right, len(test))
        self.baseline = constant_accuracy(test.labels)
        self._has_pattern = self.accuracy > self.baseline and labels_follow_pixels(train, penalty)
        self.learned = self._has_pattern and self.interval[0] > self.baseline

    def _verdict(self) -> str:
        nothing = "As far as these images can show, the model has learned nothing:\n"
        if self.accuracy <= self.baseline:
            return nothing + "on the test, it does no better than the baseline."
        if not self._has_pattern:
            return nothing + (
                "its lead could be luck, as it does not clearly beat chance on\n"
                "training images that are kept from it."
            )
        if not self.learned:
            return "Not proven: the baseline is inside the interval. More test images would tell."
        if wilson_interval(self.right - 1, len(self.test))[0] <= self.baseline:
            return "The interval clears the baseline, but by a single image: weak evidence."
        return "The model has learned something: its whole interval is above the baseline."

    def __repr__(self) -> str:
        low, high = self.interval
        zero, one = self.train.class_names
        leak = f"\nBeware: {self.leaked} test image(s) are exact copies of training images."
        commoner = one if self.test.labels.mean() > 0.5 else zero
        (rejections, false_alarms), (misses, hits) = self.confusion
        return (
            f"Test accuracy  {self.accuracy:6.1%}  ({self.right} of {len(self.test)}; "
            f"95% interval {low:.1%} to {high:.1%})\n"
            f"Baseline       {self.baseline:6.1%}  (always answering {commoner!r})\n"
            f"Train accuracy {self.train_accuracy:6.1%}  (on {len(self.train)} images)\n"
            f"Truly {one!r}: hits {hits}, misses {misses}. "
            f"Truly {zero!r}: correct rejections {rejections}, false alarms {false_alarms}.\n"
            f"{self._verdict()}{leak if self.leaked else ''}"
        )

    def _ipython_display_(self) -> None:
        print(self)
        plots.evidence(self.test, self.p, self.model.fitted.w)

    def predict(self, path: str | PathLike[str]) -> "Guess":
        """What the model makes of one photo."""
        p = float(self.model.probabilities(datasets.photos.load_image(path))[0])
        caveat = ""
        if self.train.makers is not None:
            caveat = "Do not trust this: the model has seen only emoji, and never a photograph."
        elif not self.learned:
            caveat = "Do not trust this: the model has not shown that it beats the baseline."
        return Guess(p, self.train.class_names, caveat)


class Guess:
    def __init__(self, p: float, class_names: tuple[str, str], caveat: str) -> None:
        self.p, self.answer = p, class_names[p >= 0.5]
        self._text = f"{self.answer} (probability of {class_names[1]!r}: {p:.2f})\n{caveat}"

    def __repr__(self) -> str:
        return self._text.strip()


def report(train: ImageSet, test: ImageSet, penalty: float = 0.0) -> Report:
    """Train on `train`, and measure on `test`."""
    for data in (train, test):
        if not isinstance(data, ImageSet):
            raise InputError("report takes two sets of images: report(*load_cats(folder)).")
    if tuple(train.class_names) != tuple(test.class_names):
        raise InputError(f"The classes differ: {train.class_names} and {test.class_names}.")
    if np.ptp(train.labels) == 0:
        raise InputError("Every training image has the same label. Both classes are needed.")
    return Report(train, test, penalty)
