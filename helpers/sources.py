"""Where labelled images come from."""

from os import PathLike

import numpy as np

from helpers.images import ImageSet
from helpers.paths import DATA

# The makers who drew one set of emoji are the test. Those who drew two are the training set.
TEST_MAKERS = ["OpenMoji", "Streamline", "Twitter"]


def load_cats(source: str | PathLike[str] = "emoji") -> tuple[ImageSet, ImageSet]:
    """(train, test) from "emoji", from "catvnoncat", or from a folder of your own photos."""
    if source == "emoji":
        with np.load(DATA / "emoji.npz") as file:
            emoji = ImageSet(file["images"], file["labels"], makers=file["makers"])
            is_test = np.isin(file["makers"], TEST_MAKERS)
        return emoji.take(~is_test), emoji.take(is_test)
    # The other sources need extra libraries, so they are imported only when asked for.
    if source == "catvnoncat":
        from helpers.catvnoncat import load_catvnoncat

        return load_catvnoncat()
    from helpers.folders import load_folder

    return load_folder(source)
