"""Where the files that come with the course are, and where a typed path leads."""

import os
from pathlib import Path

from helpers.errors import InputError, MissingFile

_PACKAGE = Path(__file__).resolve().parents[1]

# An installed copy carries them inside the package. In a checkout they sit beside it.
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"


def as_path(path: object) -> Path:
    """~ is the home folder. A name such as ~draft.jpg stays as it is."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f'Give a path in quotes, such as "folder/name", not a {type(path).__name__}.'
        )
    return Path(os.path.expanduser(path))


def existing_file(path: object) -> Path:
    if not os.path.isfile(file := as_path(path)):
        raise MissingFile(f"There is no file at {file.absolute()}.")
    return file
