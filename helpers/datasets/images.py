"""Labelled images, and how they become rows of numbers (lessons 05, 07 and 10)."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.datasets.copies import first_copies
from helpers.errors import InputError
from helpers.models.inputs import Array, as_finite, as_vector, seeded

SIDE = 64
SHAPE = (SIDE, SIDE, 3)
Pixels = NDArray[np.uint8]


@dataclass(eq=False)
class ImageSet:
    images: Pixels = field(repr=False)  # (m, 64, 64, 3); `fit_photos` reads larger ones
    labels: NDArray[np.int_] = field(repr=False)  # (m,), each a position in class_names
    class_names: tuple[str, ...] = ("not cat", "cat")  # what 0 and 1 mean
    makers: NDArray[np.str_] | None = field(default=None, repr=False)  # who drew each emoji
    is_published_test: bool = field(default=False, repr=False)  # if so, it is scored whole

    def __post_init__(self) -> None:
        images, labels = as_pixels(self.images), as_vector(self.labels, "labels")
        self.class_names = tuple(map(str, self.class_names))
        if len(others := np.setdiff1d(labels, range(len(self.class_names)))):
            raise InputError(
                f"The labels must be whole numbers from 0 to {len(self.class_names) - 1}, one for "
                f"each of the class_names {self.class_names}, but one is {others[0]:g}."
            )
        if len(images) != len(labels):
            raise InputError(f"{len(labels)} labels need as many images, not {len(images)}.")
        self.images, self.labels = images, labels.astype(int)

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, which: NDArray[Any]) -> Self:
        """The images picked out by an array of positions, or of True and False."""
        makers = None if self.makers is None else self.makers[which]
        return replace(self, images=self.images[which], labels=self.labels[which], makers=makers)

    def with_labels(self, labels: ArrayLike) -> Self:
        """The same images under other labels."""
        return replace(self, labels=np.asarray(labels))


def _require_scale(pixels: NDArray[Any]) -> None:
    if pixels.dtype != np.uint8:
        low, high = as_finite(pixels, "images").min(), pixels.max()
        if low < 0 or high > 255 or (pixels.dtype.kind == "f" and 0 < high <= 1):
            raise InputError(
                f"Pixels must be on the scale 0 to 255, but these run from {low:g} to {high:g}. "
                "Pass the images as they were loaded, before any scaling."
            )


def as_pixels(images: ArrayLike) -> Pixels:
    """One colour image or several, of any size, as uint8 of shape (m, rows, columns, 3)."""
    try:
        pixels = np.asarray(images)
    except ValueError:
        raise InputError("The images must all have the same shape.") from None
    if pixels.ndim not in (3, 4) or pixels.shape[-1] != 3 or 0 in pixels.shape[-3:]:
        raise InputError(
            f"Images must be an array of shape (m, rows, columns, 3), not {pixels.shape}. "
            "Use train.images for a set of images, or load_image(path) for a photo."
        )
    _require_scale(pixels)
    pixels = pixels if pixels.dtype == np.uint8 else np.rint(pixels).astype(np.uint8)
    return pixels.reshape(-1, *pixels.shape[-3:])


def flatten(images: ArrayLike) -> Array:
    """One row of 12,288 floats in [0, 1] for each image."""
    pixels = np.asarray(images)
    if pixels.shape[-3:] != SHAPE or pixels.ndim > 4:
        raise InputError(
            f"Images must have shape (m, 64, 64, 3), not {pixels.shape}. "
            "load_image(path) brings any photo to that size."
        )
    _require_scale(pixels)
    return np.divide(pixels.reshape(-1, SIDE * SIDE * 3), 255, dtype=float)


def hold_out(data: ImageSet, seed: int = 0) -> tuple[ImageSet, ImageSet]:
    """Split into (kept, held out), so that nothing held out has a twin among the kept.

    Emoji lose one whole maker. Other images lose a quarter of each class, and the copies
    of a photo stay together.
    """
    if not isinstance(data, ImageSet):
        raise InputError(
            "hold_out splits one set of images, such as train. "
            "To make a set from arrays, use ImageSet(images, labels)."
        )
    if data.makers is not None and len(set(data.makers)) > 1:
        held = data.makers == seeded(seed).choice(np.unique(data.makers))
    else:
        held = held_quarter(first_copies(data.images), data.labels, data.class_names, seed)
    return data.take(~held), data.take(held)


def held_quarter(
    first: NDArray[np.int_], labels: NDArray[np.int_], class_names: tuple[str, ...], seed: int = 0
) -> NDArray[np.bool_]:
    """Choose a quarter of each class's distinct images. `first` is from `first_copies`."""
    rng = seeded(seed)
    held = np.zeros(len(labels), dtype=bool)
    for label, name in enumerate(class_names):
        distinct = np.unique(first[labels[first] == label])
        if len(distinct) < 2:
            raise InputError(
                f"The class {name!r} has {len(distinct)} distinct image(s) here. At least 2 are "
                "needed, one to train on and one to test on, and 50 would be far better."
            )
        held |= np.isin(first, rng.permutation(distinct)[: max(1, round(len(distinct) / 4))])
    return held
