"""A learner's own photos, sorted into a folder for each class. Nothing here writes to them."""

from collections import defaultdict
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from helpers.datasets.copies import first_copies
from helpers.datasets.images import ImageSet, Pixels, held_quarter
from helpers.datasets.layout import find_classes, list_files, outside
from helpers.datasets.photos import pixels_or_reason
from helpers.datasets.progress import in_parallel, progress
from helpers.errors import InputError

NAMES_SHOWN = 20


def load_folder(
    source: str | PathLike[str], side: int, two_classes: bool
) -> tuple[ImageSet, ImageSet]:
    """(train, test) from a sub-folder for each class, or from train/ and test/ that hold those."""
    names, parts = find_classes(source)
    if len(names) == 2:
        print(f"Class 1 is {names[1]!r}, and class 0 is {names[0]!r}.")
    elif two_classes:
        raise InputError(
            f"load_cats needs exactly two classes, but {source} holds {len(names)}: "
            f"{list(names[:10])}. fit_photos takes any number."
        )
    else:
        print(f"The {len(names)} classes are {list(names)}.")
    folders = [folder for part in parts for folder in part]
    listed = list_files(folders)
    _name_left_out(outside(source, folders), "It is not in the folder of a class.")
    place = {path: k for k, files in enumerate(listed) for path in files}
    images, paths = read_photos(list(place), side)
    places = np.array([place[path] for path in paths], int)
    if len(empty := np.setdiff1d(range(len(folders)), places)):
        raise InputError(f"{folders[empty[0]]} holds no photo that can be read.")
    labels, first = places % len(names), first_copies(images)
    if mixed := np.count_nonzero(labels[first] != labels):
        print(f"{mixed} photo(s) are also in another class. No model can get both copies right.")
    if len(parts) == 1:
        is_train = ~(is_test := held_quarter(first, labels, names))
    else:
        is_train = places < len(names)
        if not (is_test := ~is_train[first]).any():
            raise InputError("Every test photo is also in train, so there is nothing to test on.")
        if leaked := np.count_nonzero(~is_train & ~is_test):
            print(f"Left out {leaked} test photo(s) that are also in train.")
    train, test = (ImageSet(images[which], labels[which], names) for which in (is_train, is_test))
    print(f"{len(train)} photos to train on, and {len(test)} to test on.")
    return train, test


def read_photos(paths: list[Path], side: int) -> tuple[Pixels, list[Path]]:
    """The photos that can be read, and their paths. The other files are named."""
    images, found = np.empty((len(paths), side, side, 3), np.uint8), list[Path]()
    left_out = defaultdict(list)  # by reason, as a phone's folder can hold many videos
    results = in_parallel(partial(pixels_or_reason, side=side), paths)
    for path, result in zip(paths, progress(results, "Reading photos", len(paths)), strict=True):
        if isinstance(result, str):
            left_out[result].append(path)
        else:
            images[len(found)] = result
            found.append(path)
    for reason, unread in left_out.items():
        _name_left_out(unread, reason)
    return images[: len(found)], found


def _name_left_out(paths: list[Path], reason: str) -> None:
    if paths:
        more = [f"… and {len(paths) - NAMES_SHOWN:,} more"] if len(paths) > NAMES_SHOWN else []
        print("Left out:", *paths[:NAMES_SHOWN], *more, reason, sep="\n  ")
