"""Which sub-folders are classes, which are train and test, and which files each of them holds."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from helpers.datasets.paths import as_path
from helpers.errors import InputError, MissingFile

MAX_FILES = 10_000
CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r"}
CLUTTER |= {"$recycle.bin", "system volume information", "lost+found"}  # at the top of a drive
ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
# A word in a folder's name that makes it a part of a split. For the test, the earlier is preferred.
TRAIN, *TESTS = (
    re.compile(rf"(?<![a-z])({words})(set|data|images|imgs|photos)?(?![a-z])")
    for words in (
        "train|training|학습|훈련|训练|entrenamiento",
        "test|testing|테스트|시험|测试|prueba",
        "val|valid|validation|dev|eval|evaluation|holdout|검증|验证|validación",
    )
)

NO_FOLDER = (
    'There is no folder at {path}. Give "emoji", "catvnoncat", or the path of a folder that holds '
    "a sub-folder of photos for each class."
)
ARCHIVE = "{path} is an archive. Unpack it first, and give the folder that comes out of it."
TOO_FEW_CLASSES = (
    "{path} must hold a sub-folder for each class, two or more, but it holds {names}. "
    "If this is one of the classes, give the folder above it."
)
NO_CLASSES = (
    "The folders {names} in {path} look like a training set and a test set, so each must hold a "
    "sub-folder for each class. If they are classes, rename them."
)
CLASSES_DIFFER = "{train} and {test} must hold the same folders, but they hold {one} and {other}."
MAY_BE_A_SPLIT = (
    "The classes are {names}, though each holds the same sub-folders. "
    "If they are a training set and a test set, rename them to train and test."
)
MAY_HOLD_CLASSES = (
    "The folders {names} all count as one class, {name!r}. If they are the classes, give {path}."
)


def _name(path: Path) -> str:
    name = path.name.encode(errors="backslashreplace").decode()  # a zip can leave stray bytes
    return unicodedata.normalize("NFC", name)  # macOS stores accents and Hangul in pieces


def _key(path: Path) -> str:
    return _name(path).strip().casefold()


def _names(folders: list[Path]) -> list[str]:
    return [_name(folder) for folder in folders[:10]]


def _entries(folder: Path) -> list[Path]:
    """What a person sees in the folder."""
    try:
        found = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError as error:
        print(f"Left out {folder}: {error.strerror}.")
        return []
    return sorted((entry for entry in found if _key(entry) not in CLUTTER), key=_name)


def _subfolders(folder: Path) -> list[Path]:
    return [entry for entry in _entries(folder) if os.path.isdir(entry)]


def _refuse_archives(paths: list[Path]) -> None:
    for path in paths:
        if path.suffix.lower() in ARCHIVES and os.path.isfile(path):
            raise InputError(ARCHIVE.format(path=path))


def _unwrapped(folder: Path) -> Path:
    """Go down through folders that hold only one folder, as unpacking an archive leaves them."""
    while len(inside := _subfolders(folder)) == 1 and _subfolders(inside[0]):
        if folder.resolve().is_relative_to(inside[0].resolve()):
            break  # a link that leads back up
        folder = inside[0]
    return folder


def _by_name(folders: list[Path]) -> tuple[list[Path], list[Path]]:
    """Those that are named like a training set, and those that are named like a test set."""
    spaced = {f: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _name(f)).casefold() for f in folders}
    trains = [folder for folder in folders if TRAIN.search(spaced[folder])]
    tests = {
        f: 0 for words in TESTS for f in folders if words.search(spaced[f]) and f not in trains
    }
    return trains, list(tests)


def _parts(root: Path) -> list[Path]:
    """The train and test folders, or else the one folder that holds the classes."""
    inside = _subfolders(root)
    trains, tests = _by_name(inside)
    held = {folder: {*map(_key, _subfolders(_unwrapped(folder)))} for folder in inside}
    if train := next((folder for folder in trains if len(held[folder]) > 1), None):
        if tests:  # one whose photos are not sorted into classes is of no use
            return [train, *[f for f in tests if len(held[f]) > 1 or held[f] & held[train]][:1]]
        # "train" can be a class too, with a folder for each year inside it.
        twins = [folder for folder in inside if folder != train and held[folder] == held[train]]
        if len(inside) == 2 and twins and any(map(str.isalpha, "".join(held[train]))):
            return [train, *twins]
    if trains and tests and len(trains) + len(tests) == len(inside):
        raise InputError(NO_CLASSES.format(names=_names(inside), path=root))
    return [root]


def _classes(folder: Path) -> list[Path]:
    """In alphabetical order, except that "not …" comes first and, of two, "cat" comes last."""
    found = _subfolders(folder)
    if len(found) < 2:
        _refuse_archives(_entries(folder))
        raise InputError(TOO_FEW_CLASSES.format(path=folder, names=_names(found)))

    def rank(entry: Path) -> tuple[bool, bool, str]:
        name = _key(entry)
        is_negative = re.match(r"(not?|non|others?)([\W_]|$)", name)
        return len(found) == 2 and name in ("cat", "cats"), not is_negative, name

    return sorted(found, key=rank)


def find_classes(source: str | os.PathLike[str]) -> tuple[tuple[str, ...], list[list[Path]]]:
    """The classes' names, and their folders: one list, or one for training and one for the test."""
    root = as_path(source)
    if not os.path.isdir(root):
        _refuse_archives([root, *root.parents, Path(f"{root}.zip")])
        raise MissingFile(NO_FOLDER.format(path=root.absolute()))
    parts = [_unwrapped(part) for part in _parts(_unwrapped(root))]
    classes = [_classes(part) for part in parts]
    if [*map(_key, classes[0])] != [*map(_key, classes[-1])]:
        one, other = map(_names, classes)
        raise InputError(CLASSES_DIFFER.format(train=parts[0], test=parts[1], one=one, other=other))
    return tuple(map(_name, classes[0])), classes if len(parts) == 2 else _split_inside(*classes)


def _split_inside(classes: list[Path]) -> list[list[Path]]:
    """Each class may have a train and a test folder of its own."""
    inside = [_subfolders(folder) for folder in classes]
    named = [_by_name(folders) for folders in inside]
    if all(trains and tests for trains, tests in named):
        return [[trains[0] for trains, _ in named], [tests[0] for _, tests in named]]
    if len(inside[0]) > 1 and len({tuple(map(_key, folders)) for folders in inside}) == 1:
        print(MAY_BE_A_SPLIT.format(names=_names(classes)))
        return [classes]
    for folder, folders in zip(classes, inside, strict=True):
        if len(folders) > 1 and folders == _entries(folder):
            print(MAY_HOLD_CLASSES.format(name=_name(folder), names=_names(folders), path=folder))
    return [classes]


def outside(source: str | os.PathLike[str], folders: list[Path]) -> list[Path]:
    """What is in `source` but in none of the classes' folders."""
    root = as_path(source)
    above = {place for folder in folders for place in folder.parents if place.is_relative_to(root)}
    used = above | set(folders)
    return [entry for place in sorted(above) for entry in _entries(place) if entry not in used]


def list_files(folders: list[Path]) -> list[list[Path]]:
    """The files in each folder, at any depth. Links are followed, but never round in a circle."""
    above = {place.resolve() for folder in folders for place in (folder, *folder.resolve().parents)}

    def walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
        for entry in _entries(folder):
            if not os.path.isdir(entry):
                yield entry
            elif (real := entry.resolve()) not in visited:
                visited.add(real)
                yield from walk(entry, visited)

    listed, room = [], MAX_FILES
    for folder in folders:
        listed.append(list(islice(walk(folder, set(above)), room + 1)))
        if (room := room - len(listed[-1])) < 0:
            raise InputError(f"These folders hold more than {MAX_FILES:,} files. Use some of them.")
    return listed
