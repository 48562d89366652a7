"""Describe an exception by the learner's own line, without the course's or NumPy's frames."""

import sysconfig
import traceback
from pathlib import Path

_NOT_THEIRS = (
    str(Path(__file__).parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


def describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    where = [f"In {frame.name}, line {frame.lineno}:\n    {frame.line}\n" for frame in theirs[-1:]]
    return "".join(where) + f"{type(error).__name__}: {str(error).strip()}"
