"""Where labelled images come from."""

from os import PathLike

import numpy as np

from helpers.datasets.catvnoncat import load_catvnoncat
from helpers.datasets.folders import load_folder
from helpers.datasets.images import SIDE, ImageSet
from helpers.datasets.paths import DATA
from helpers.errors import InputError

# The makers who drew one set of emoji are the test. Those who drew two are the training set.
TEST_MAKERS = ["OpenMoji", "Streamline", "Twitter"]


def load_cats(source: str | PathLike[str] = "emoji") -> tuple[ImageSet, ImageSet]:
    """(train, test) from "emoji", from "catvnoncat", or from a folder with two classes."""
    return load_sets(source, SIDE, two_classes=True)


def load_sets(
    source: str | PathLike[str], side: int, two_classes: bool
) -> tuple[ImageSet, ImageSet]:
    """`side` is the size at which a folder's photos are read. The named sets are always 64×64."""
    if not isinstance(source, str | PathLike):
        raise InputError('The source must be "emoji", "catvnoncat" or the path of a folder.')
    if source == "emoji":
        with np.load(DATA / "emoji.npz") as file:
            emoji = ImageSet(file["images"], file["labels"], makers=file["makers"])
            is_test = np.isin(file["makers"], TEST_MAKERS)
        return emoji.take(~is_test), emoji.take(is_test)
    if source == "catvnoncat":
        return load_catvnoncat()
    return load_folder(source, side, two_classes)
