"""The cat photographs of deeplearning.ai's course. They have no stated licence, so don't ship."""

import hashlib
import os
from pathlib import Path

from helpers.datasets.images import ImageSet
from helpers.datasets.optional import library
from helpers.errors import InputError, MissingFile

CHECKSUMS = {
    "train": "fbe56ab67c3ae28d564e3a644189117976d6b31af0a3ce9bb17dbf22908af242",
    "test": "6a9d39ce52fa85953c5834695b8534a30ed8cfd54971fb2f080b5a24d002b951",
}
COPIES = [  # public repositories that hold the same bytes, each pinned to a commit
    "https://raw.githubusercontent.com/" + place
    for place in (
        "greyhatguy007/deep-learning-specialization/dcc0454449e8c0bc0d7aa63dbf640b4a138c3c6b"
        "/C1-NeuralNetworksAndDeepLearning/week2/W2A2/datasets",
        "ramakris/coursera-deeplearning/c79617ebb9ff38e765e821f80352adee93f19357"
        "/neuralnetworks/week2/datasets",
        "Hiren2002/Logistic-Regression/a6139a838a0e624f4ab923377df0c5d3386fdf1f/datasets",
    )
]


def find(part: str) -> Path:
    """The file in COURSE_DATA_DIR, or else in the cache, after downloading it if need be."""
    name, checksum = f"{part}_catvnoncat.h5", CHECKSUMS[part]
    folder = os.environ.get("COURSE_DATA_DIR")
    if folder and (own := Path(folder, name).expanduser()).is_file():
        if hashlib.sha256(own.read_bytes()).hexdigest() != checksum:
            raise InputError(
                f"{own} is damaged, or is another file: its checksum is wrong. "
                "Replace it, or move it away so that a good copy is downloaded."
            )
        return own
    pooch = library("pooch")
    cache = pooch.os_cache("regression-course")
    for copy in COPIES:
        try:
            download = pooch.HTTPDownloader(timeout=15)
            return Path(pooch.retrieve(f"{copy}/{name}", checksum, name, cache, None, download))
        except (OSError, ValueError) as error:  # pooch raises ValueError for a wrong checksum
            cause = error
    raise MissingFile(
        f"{name} could not be downloaded.\nThe cause: {cause}\n"
        f"On a machine that is online, download train_catvnoncat.h5 and test_catvnoncat.h5:\n"
        + "".join(f"  {COPIES[0]}/{each}_catvnoncat.h5\n" for each in CHECKSUMS)
        + f"Put them in {cache}, or in a folder named by the environment variable COURSE_DATA_DIR."
    )


def read(part: str) -> ImageSet:
    with library("h5py").File(find(part), "r") as file:
        images, labels = file[f"{part}_set_x"][:], file[f"{part}_set_y"][:]
    return ImageSet(images, labels, is_published_test=part == "test")


def load_catvnoncat() -> tuple[ImageSet, ImageSet]:
    return read("train"), read("test")
