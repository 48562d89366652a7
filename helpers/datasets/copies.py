"""Find the images that are copies of one photo: exact, resized or recompressed.

A copy has the same colours in the same places, and the same fine detail. Two plain skies share
their colours but have no detail to share, so they are not copies.
"""

import hashlib
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helpers.datasets.progress import batches, one_blas_thread, progress

Positions = NDArray[np.int_]
Levels = NDArray[np.float32]

# How far a copy may differ, in levels from 0 to 255.
BRIGHTNESS_ANYWHERE = 18  # at any place in a 16×16 version
COLOUR_ANYWHERE = 16  # at any place in a 4×4 version
LEAST_DETAIL = 1.0
COARSE_CORRELATION, FINE_CORRELATION = 0.95, 0.75  # of the details, at 16×16 and at 32×32

LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # each colour's share of brightness
CANDIDATES = 3
ROWS_AT_ONCE = 256


class Fingerprint(NamedTuple):
    brightness: Levels
    colour: Levels
    coarse_detail: Levels
    fine_detail: Levels


@cache
def _averages(before: int, after: int) -> Levels:
    """The matrix that smoothly resizes a column of `before` pixels."""
    identity = Image.fromarray(np.eye(before, dtype=np.float32))
    return np.asarray(identity.resize((before, after), Image.Resampling.BILINEAR))


def _shrunk(planes: Levels, side: int) -> Levels:
    return _averages(planes.shape[-2], side) @ planes @ _averages(planes.shape[-1], side).T


def _detail(g: Levels) -> Levels:
    """How much brighter each pixel is than its four neighbours."""
    neighbours = g[:, :-2, 1:-1] + g[:, 2:, 1:-1] + g[:, 1:-1, :-2] + g[:, 1:-1, 2:]
    return np.subtract(g[:, 1:-1, 1:-1], neighbours / 4)


def _fingerprints(images: NDArray[np.uint8]) -> list[Fingerprint]:
    planes = images.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    grey = np.einsum("c,mcij->mij", LUMA, planes)
    coarse = _shrunk(grey, 16)
    parts = coarse, _shrunk(planes, 4), _detail(coarse), _detail(_shrunk(grey, 32))
    return [*map(Fingerprint, *(part.reshape(len(images), -1) for part in parts))]


def _are_copies(a: Fingerprint, b: Fingerprint) -> bool:
    def correlation(x: Levels, y: Levels) -> float:
        return float(x @ y / (np.linalg.norm(x) * np.linalg.norm(y) + 1e-9))

    return bool(
        np.abs(a.colour - b.colour).max() <= COLOUR_ANYWHERE
        and np.abs(a.brightness - b.brightness).max() <= BRIGHTNESS_ANYWHERE
        and all(np.abs(each.coarse_detail).max() >= LEAST_DETAIL for each in (a, b))
        and correlation(a.coarse_detail, b.coarse_detail) > COARSE_CORRELATION
        and correlation(a.fine_detail, b.fine_detail) > FINE_CORRELATION
    )


@one_blas_thread()
def first_copies(*sets: NDArray[np.uint8]) -> Positions:
    """For each image of the sets in turn, the position of the first copy of it, or its own."""
    seen: dict[bytes, int] = {}
    digests = (hashlib.sha256(image.tobytes()).digest() for images in sets for image in images)
    first = np.array([seen.setdefault(digest, i) for i, digest in enumerate(digests)], int)
    parts = [part for images in sets for part in batches(images, 16)]
    found = progress(map(_fingerprints, parts), "Finding copies", len(parts))
    prints, distinct = [each for part in found for each in part], np.flatnonzero(is_first(first))
    nearest = distinct[_nearest_earlier([prints[i] for i in distinct])]
    for i, candidates in zip(distinct, nearest, strict=True):
        for j in candidates:
            if first[i] != first[j] and _are_copies(prints[i], prints[j]):
                first[first == max(first[i], first[j])] = min(first[i], first[j])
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
