"""A trained model for images, and its answers for new photos."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from os import PathLike
from os.path import isdir
from pathlib import Path

import numpy as np

from helpers.datasets.folders import read_photos
from helpers.datasets.images import Pixels
from helpers.datasets.layout import list_files
from helpers.datasets.paths import as_path
from helpers.datasets.photos import load_image
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.logistic import LogisticRegression, sigmoid
from helpers.models.metrics import likeliest
from helpers.models.softmax import SoftmaxRegression, softmax

CAVEATS = {
    "": "",
    "emoji": "Do not trust this: the model has seen only emoji, and never a photograph.",
    "unproven": "Do not trust this: the model has not shown that it beats the baseline.",
}


@dataclass(repr=False)
class Guess:
    path: Path
    probabilities: dict[str, float]  # for each class
    answer: str
    p: float  # of two classes, the probability of class 1; of more, that of the answer
    line: str
    caveat: str

    def __repr__(self) -> str:
        return f"{self.line}\n{self.caveat}".strip()


class Guesses(list[Guess]):
    """One for each photo in a folder."""

    def __repr__(self) -> str:
        lines = [f"{guess.path}: {guess.line}" for guess in self]
        return "\n".join([*lines, *{guess.caveat for guess in self}]).strip()


def regression_for(classes: int, penalty: float) -> LogisticRegression | SoftmaxRegression:
    return (LogisticRegression if classes == 2 else SoftmaxRegression)(penalty=penalty)


@dataclass(repr=False, eq=False)
class Classifier(ABC):
    """Logistic regression, or softmax regression, on some features of an image."""

    class_names: tuple[str, ...]
    w: Array
    b: Array
    side: int  # the size at which it reads a photo
    caveat: str = ""  # a key of CAVEATS

    @abstractmethod
    def features(self, images: Pixels) -> Array:
        """A row for each image."""

    @abstractmethod
    def save(self, path: str | PathLike[str]) -> None:
        """Write a file that `load_model` reads."""

    def pixel_weights(self) -> Array | None:
        """The weights, if they can be drawn as an image."""
        return None

    def predict(self, path: str | PathLike[str]) -> Guess | Guesses:
        """What the model makes of one photo, or of each photo in a folder."""
        if not isinstance(path, str | PathLike):
            raise InputError("predict takes the path of a photo, or of a folder of photos.")
        if not isdir(path := as_path(path)):
            return self._guesses(load_image(path, self.side)[None], [path])[0]
        images, paths = read_photos(list_files([path])[0], self.side)
        if not paths:
            raise InputError(f"{path} holds no photo that can be read.")
        return self._guesses(images, paths)

    def _guesses(self, images: Pixels, paths: list[Path]) -> Guesses:
        P = from_scores(self.features(images) @ self.w + self.b)
        names, guesses = self.class_names, Guesses()
        for path, row, answer in zip(paths, P.tolist(), likeliest(P), strict=True):
            shown = 1 if len(names) == 2 else answer
            line = f"{names[answer]} (probability of {names[shown]!r}: {row[shown]:.2f})"
            each = dict(zip(names, row, strict=True))
            guesses.append(Guess(path, each, names[answer], row[shown], line, CAVEATS[self.caveat]))
        return guesses

    def __repr__(self) -> str:
        return f"A model for photos, with the classes {list(self.class_names)}"


def from_scores(scores: Array) -> Array:
    """Logistic regression has one score for each example, and softmax has one for each class."""
    return softmax(scores) if scores.ndim == 2 else sigmoid(np.stack((-scores, scores), axis=1))
