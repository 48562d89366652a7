"""What the pretrained network makes of an image (lesson 10). models/pretrained.py defines it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from helpers.datasets.images import Pixels, as_pixels
from helpers.datasets.progress import batches, in_parallel, progress
from helpers.datasets.weights import find_weights, read_weights
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.pretrained import Maps, MobileNet
from helpers.models.speed_pretrained import FastMobileNet

SIZE = 128
FEATURES = 576
PIXELS_AT_ONCE = 16 * 128 * 128


@cache
def network() -> MobileNet:
    return FastMobileNet(read_weights(find_weights()))


def embed(images: ArrayLike, size: int = SIZE) -> Array:
    """A row of 576 features for each image. The network sees its middle square, `size` wide."""
    pixels, model = as_pixels(images), network()
    require_size(size)
    parts = batches(pixels, max(4, PIXELS_AT_ONCE // size**2))
    rows = in_parallel(lambda part: model.features(_resized(part, size)), parts)
    done = progress(rows, "Finding features", len(parts))
    return np.concatenate([np.empty((0, FEATURES)), *done])


def feature_maps(image: ArrayLike, size: int = SIZE) -> list[Maps]:
    """The network's 13 stages for one image, shallow to deep: each is (rows, columns, channels)."""
    pixels = as_pixels(image)
    require_size(size)
    if len(pixels) != 1:
        raise InputError(f"feature_maps takes one image, not {len(pixels)}. Try images[0].")
    return [maps[0] for maps in network().maps(_resized(pixels, size))]


def first_filters() -> Maps:
    """The 16 filters of the network's first layer, with the shape (16, rows, columns, colours)."""
    return network().weights["conv_stem.weight"].transpose(0, 2, 3, 1).copy()


def require_size(size: int) -> int:
    if not isinstance(size, int | np.integer) or not 32 <= size <= 512:
        raise InputError(f"size must be a whole number of pixels from 32 to 512, not {size!r}.")
    return int(size)


def _resized(images: Pixels, size: int) -> Pixels:
    if images.shape[1:3] == (size, size):
        return images
    return np.array([ImageOps.fit(Image.fromarray(image), (size, size)) for image in images])
