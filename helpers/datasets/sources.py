"""Where labelled images come from."""

from os import PathLike

import numpy as np

from helpers import datasets
from helpers.datasets.images import ImageSet
from helpers.datasets.paths import DATA

# The makers who drew one set of emoji are the test. Those who drew two are the training set.
TEST_MAKERS = ["OpenMoji", "Streamline", "Twitter"]


def load_cats(source: str | PathLike[str] = "emoji") -> tuple[ImageSet, ImageSet]:
    """(train, test) from "emoji", from "catvnoncat", or from a folder of your own photos."""
    if source == "emoji":
        with np.load(DATA / "emoji.npz") as file:
            emoji = ImageSet(file["images"], file["labels"], makers=file["makers"])
            is_test = np.isin(file["makers"], TEST_MAKERS)
        return emoji.take(~is_test), emoji.take(is_test)
    if source == "catvnoncat":
        return datasets.catvnoncat.load_catvnoncat()
    return datasets.folders.load_folder(source)
