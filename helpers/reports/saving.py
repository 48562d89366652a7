"""A saved model is one small JSON file: a format number, a kind, the contents and a checksum."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from helpers import reports
from helpers.datasets.paths import as_path, existing_file
from helpers.errors import InputError, MissingFile

FORMAT = 1
MARK = "regression-course model"
MAX_BYTES = 50_000_000
KINDS = ("table", "photos")  # each is a module here, with a function `restore`
NOT_A_MODEL = "{path} is damaged, or is not a model that this course saved."


def _checksum(contents: object) -> str:
    """It survives a program that lays the JSON out afresh, or writes 2.0 as 2."""

    def number(text: str) -> float:
        return int(value) if (value := float(text)).is_integer() else value

    plain = json.loads(json.dumps(contents), parse_float=number, parse_int=number)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def _is_a_model(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(60)


def save(path: str | os.PathLike[str], kind: str, contents: dict[str, Any]) -> None:
    """Write the file whole or not at all. It replaces an older model, and nothing else."""
    path = as_path(path).resolve()
    if not path.parent.is_dir():
        raise MissingFile(f"There is no folder at {path.parent}, so the model was not saved.")
    contents = json.loads(json.dumps(contents), parse_constant=lambda _: None)  # JSON has no NaN
    header = {"is": MARK, "format": FORMAT, "kind": kind, "sha256": _checksum(contents)}
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if path.exists() and path.stat().st_size and not _is_a_model(path):
            raise InputError(f"{path} exists, and is not a saved model. Choose another name.")
        with draft.open("x", encoding="ascii") as file:
            json.dump({**header, "contents": contents}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"The model could not be saved to {path}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


def load_model(path: str | os.PathLike[str]) -> Any:
    """A table or photo model that was saved with its `save` method."""
    path = existing_file(path)
    damaged = InputError(NOT_A_MODEL.format(path=path))
    if path.stat().st_size > MAX_BYTES:
        raise damaged
    try:
        saved = json.loads(path.read_bytes())
        is_newer = saved["is"] == MARK and saved["format"] > FORMAT
        if not is_newer:
            if saved["sha256"] != _checksum(saved["contents"]) or saved["kind"] not in KINDS:
                raise damaged
            return getattr(reports, saved["kind"]).restore(saved["contents"])
    except (ValueError, TypeError, LookupError, RecursionError):
        raise damaged from None
    raise InputError(f"{path} was saved by a newer version of the course. Update the course.")
