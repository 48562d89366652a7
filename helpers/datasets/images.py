"""Labelled images, and how they become rows of numbers (lessons 05 and 07)."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.errors import InputError
from helpers.models.inputs import Array, as_finite, as_vector, require_labels

SIDE = 64
SHAPE = (SIDE, SIDE, 3)
Pixels = NDArray[np.uint8]


@dataclass(eq=False)
class ImageSet:
    images: Pixels = field(repr=False)  # (m, 64, 64, 3)
    labels: NDArray[np.int_] = field(repr=False)  # (m,), each 0 or 1
    class_names: tuple[str, str] = ("not cat", "cat")  # what 0 and 1 mean
    makers: NDArray[np.str_] | None = field(default=None, repr=False)  # who drew each emoji

    def __post_init__(self) -> None:
        images, labels = np.asarray(self.images), as_vector(self.labels, "labels")
        require_labels(labels)
        if images.shape != (len(labels), *SHAPE):
            raise InputError(
                f"{len(labels)} labels need images of shape {(len(labels), *SHAPE)}, "
                f"not {images.shape}."
            )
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


def first_copies(images: Pixels) -> NDArray[np.int_]:
    """For each image, the position of the first image with exactly the same pixels."""
    seen: dict[bytes, int] = {}
    return np.array([seen.setdefault(image.tobytes(), i) for i, image in enumerate(images)])


def already_in(train: ImageSet, test: ImageSet) -> NDArray[np.bool_]:
    """Which test images are also training images? It is an error if they all are."""
    seen = first_copies(np.concatenate((train.images, test.images)))[len(train) :] < len(train)
    if seen.all():
        raise InputError("Every image in test is also in train, so there is nothing to test on.")
    return seen


def hold_out(data: ImageSet, seed: int = 0) -> tuple[ImageSet, ImageSet]:
    """Split into (kept, held out), so that nothing held out has a twin among the kept.

    Emoji lose one whole maker. Other images lose a quarter of each class, and exact
    duplicates stay together.
    """
    rng = np.random.default_rng(seed)
    if data.makers is not None and len(set(data.makers)) > 1:
        held = data.makers == rng.choice(np.unique(data.makers))
        return data.take(~held), data.take(held)
    first = first_copies(data.images)
    held = np.zeros(len(data), dtype=bool)
    for label, name in enumerate(data.class_names):
        distinct = np.unique(first[data.labels[first] == label])
        if len(distinct) < 2:
            raise InputError(
                f"The class {name!r} has {len(distinct)} distinct image(s) here. At least 2 are "
                "needed, one to train on and one to test on, and 50 would be far better."
            )
        held |= np.isin(first, rng.permutation(distinct)[: max(1, round(len(distinct) / 4))])
    return data.take(~held), data.take(held)
