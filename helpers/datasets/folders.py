"""A learner's own photos, sorted into two folders. Nothing here writes to them."""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from helpers.datasets.images import ImageSet, Pixels, already_in, first_copies, hold_out
from helpers.datasets.photos import load_image
from helpers.errors import InputError, MissingFile

MAX_FILES = 10_000
SPLITS = [("train", "training"), ("test", "testing", "val", "valid", "validation")]
CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r"}


def load_folder(source: str | os.PathLike[str]) -> tuple[ImageSet, ImageSet]:
    """(train, test) from two sub-folders, or from train/ and test/ with two each."""
    root = Path(source).expanduser()
    if not root.is_dir():
        raise MissingFile(
            f'There is no folder at {root.absolute()}. Give "emoji", "catvnoncat", or the path '
            "of a folder that holds two sub-folders of photos."
        )
    inside = {_key(folder): folder for folder in _subfolders(root)}
    found = [[inside[name] for name in names if name in inside] for names in SPLITS]
    parts = [each[0] for each in found] if all(found) else [root]
    classes = [_two_classes(part) for part in parts]
    if [*map(_key, classes[0])] != [*map(_key, classes[-1])]:
        held = " and ".join(str([folder.name for folder in pair]) for pair in classes)
        raise InputError(f"train and test must hold the same two folders, but they hold {held}.")
    listed = _list_files([folder for pair in classes for folder in pair])
    names = _name(classes[0][0]), _name(classes[0][1])
    print(f"Class 1 is {names[1]!r}, and class 0 is {names[0]!r}.")
    for place in dict.fromkeys([root, *parts]):
        for entry in sorted(place.iterdir()):
            if _is_visible(entry.name) and entry not in listed and entry not in parts:
                print(f"Left out {entry}: it is in neither class's folder.")
    photos = _read(listed)
    sets = [_labelled(photos[zero], photos[one], names) for zero, one in classes]
    train, test = hold_out(sets[0]) if len(sets) == 1 else _without_leaks(*sets)
    print(f"{len(train)} photos to train on, and {len(test)} to test on.")
    return train, test


def _name(path: Path) -> str:
    return unicodedata.normalize("NFC", path.name)  # macOS stores accents and Hangul in pieces


def _key(path: Path) -> str:
    return _name(path).strip().casefold()


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in CLUTTER


def _subfolders(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if entry.is_dir() and _is_visible(entry.name))


def _two_classes(folder: Path) -> list[Path]:
    """Class 0, then class 1. "cat" is 1 and "not …" is 0; otherwise, alphabetical order."""
    found = _subfolders(folder)
    if len(found) != 2:
        raise InputError(
            f"{folder} must hold exactly two sub-folders, one for each class, but it holds "
            f"{len(found)}: {[entry.name for entry in found[:10]]}."
            + ("" if found else " If this is one of the classes, give the folder above it.")
        )

    def rank(entry: Path) -> tuple[bool, bool, str]:
        name = _key(entry)
        is_negative = re.match(r"(not?|non|others?)([\W_]|$)", name)
        return name in ("cat", "cats"), not is_negative, name

    return sorted(found, key=rank)


def _walk(folder: Path) -> Iterator[Path]:
    def skip(error: OSError) -> None:
        print(f"Left out {error.filename}: {error.strerror}.")

    for place, folders, files in os.walk(folder, onerror=skip):
        folders[:] = filter(_is_visible, folders)
        yield from (Path(place, name) for name in files if _is_visible(name))


def _list_files(folders: list[Path]) -> dict[Path, list[Path]]:
    listed = {
        folder: sorted(islice(_walk(folder), MAX_FILES + 1), key=lambda path: (_name(path), path))
        for folder in folders
    }
    if sum(map(len, listed.values())) > MAX_FILES:
        raise InputError(f"These folders hold more than {MAX_FILES:,} files. Use some of them.")
    return listed


def _read(listed: dict[Path, list[Path]]) -> dict[Path, list[Pixels]]:
    def attempt(path: Path) -> Pixels | str:
        try:
            return load_image(path)
        except (OSError, ValueError) as error:
            return str(error).removeprefix(f"Cannot read {path}: ")

    paths = [path for files in listed.values() for path in files]
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        progress = tqdm(pool.map(attempt, paths), "Reading photos", len(paths), file=sys.stdout)
        results = dict(zip(paths, progress, strict=True))
    photos: dict[Path, list[Pixels]] = {folder: [] for folder in listed}
    for folder, files in listed.items():
        left_out = defaultdict(list)  # by reason, as a phone's folder can hold many videos
        for path in files:
            if isinstance(result := results[path], str):
                left_out[result].append(str(path.relative_to(folder)))
            else:
                photos[folder].append(result)
        for reason, names in left_out.items():
            print(f"Left out of {folder}, because {reason}", *names, sep="\n  ")
        if not photos[folder]:
            raise InputError(f"{folder} holds no photo that can be read.")
    return photos


def _labelled(zeros: list[Pixels], ones: list[Pixels], names: tuple[str, str]) -> ImageSet:
    data = ImageSet(np.array(zeros + ones), np.repeat([0, 1], [len(zeros), len(ones)]), names)
    if both := np.count_nonzero(data.labels[first_copies(data.images)] != data.labels):
        print(f"{both} photo(s) appear in both classes. No model can get both copies right.")
    return data


def _without_leaks(train: ImageSet, test: ImageSet) -> tuple[ImageSet, ImageSet]:
    if (seen := already_in(train, test)).any():
        print(f"Left out {seen.sum()} test photo(s) that are also in train.")
    return train, test.take(~seen)
