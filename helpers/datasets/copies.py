"""Find the images that are copies of one photo: exact, resized or recompressed.

A copy has the same colours in the same places, and the same fine detail. Two plain skies share
their colours but have no detail to share, so they are not copies.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helpers.datasets.progress import progress

Positions = NDArray[np.int_]
Levels = NDArray[np.float32]

# How far a copy may differ, in levels from 0 to 255.
BRIGHTNESS_ANYWHERE = 18  # at any place in a 16×16 version
COLOUR_ANYWHERE = 12  # at any place in a 4×4 version
LEAST_DETAIL = 1.0
LEAST_CORRELATIONS = (0.95, 0.75)  # between the details of the two, at 16×16 and at 32×32

CANDIDATES = 3
ROWS_AT_ONCE = 256


def _detail(grey: Levels) -> Levels:
    """How much brighter each pixel is than its four neighbours."""
    neighbours = (grey[:-2, 1:-1] + grey[2:, 1:-1] + grey[1:-1, :-2] + grey[1:-1, 2:]) / 4
    return np.ravel(grey[1:-1, 1:-1] - neighbours).astype(np.float32)


class Fingerprint:
    def __init__(self, image: NDArray[np.uint8]) -> None:
        picture, smooth = Image.fromarray(image), Image.Resampling.BILINEAR
        grey = picture.convert("F")
        coarse, fine = (np.asarray(grey.resize((side, side), smooth)) for side in (16, 32))
        self.brightness, self.details = coarse.ravel(), (_detail(coarse), _detail(fine))
        self.colour = np.asarray(picture.resize((4, 4), smooth), np.float32).ravel()
        self.is_plain = np.abs(self.details[0]).max() < LEAST_DETAIL

    def matches(self, other: "Fingerprint") -> bool:
        return (
            not (self.is_plain or other.is_plain)
            and np.abs(self.colour - other.colour).max() <= COLOUR_ANYWHERE
            and np.abs(self.brightness - other.brightness).max() <= BRIGHTNESS_ANYWHERE
            and all(
                a @ b > least * np.linalg.norm(a) * np.linalg.norm(b)
                for a, b, least in zip(self.details, other.details, LEAST_CORRELATIONS, strict=True)
            )
        )


def first_copies(*sets: NDArray[np.uint8]) -> Positions:
    """For each image of the sets in turn, the position of the first copy of it, or its own."""
    seen: dict[bytes, int] = {}
    images = [image for images in sets for image in images]
    digests = (hashlib.sha256(image.tobytes()).digest() for image in images)
    first = np.array([seen.setdefault(digest, i) for i, digest in enumerate(digests)], int)
    distinct = list(seen.values())
    prints = [Fingerprint(images[i]) for i in progress(distinct, "Finding copies", len(distinct))]
    for i, nearest in enumerate(_nearest_earlier(prints)):
        for j in nearest:
            one, other = first[distinct[i]], first[distinct[j]]
            if one != other and prints[i].matches(prints[j]):
                first[first == max(one, other)] = min(one, other)
    return first


def is_first(first: Positions) -> NDArray[np.bool_]:
    """True once for each distinct photo, given the result of `first_copies`."""
    return first == np.arange(len(first))


def _nearest_earlier(prints: list[Fingerprint]) -> Positions:
    """For each, the few earlier ones that look most like it. Only those need a close look."""
    X = np.array([np.append(each.brightness, each.colour) for each in prints]) - np.float32(128)
    nearest = np.zeros((len(X), CANDIDATES), int)
    half_squares = (X**2).sum(axis=-1) / 2
    for start in range(0, len(X), ROWS_AT_ONCE):
        end = min(start + ROWS_AT_ONCE, len(X))
        nearness = X[start:end] @ X[:end].T - half_squares[:end]
        nearness[:, start:][np.triu_indices(end - start)] = -np.inf
        for best in nearest[start:end].T:
            best[:] = nearness.argmax(axis=1)
            nearness[np.arange(end - start), best] = -np.inf
    return nearest
