"""Errors that show our advice and the learner's own line, without the course's internals."""

import sysconfig
import traceback
from pathlib import Path

import numpy

# Code in these folders is not the learner's. In a browser, only the modules themselves know where.
LIBRARIES = (
    str(Path(__file__).parent / "_")[:-1],  # with its closing slash
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(traceback.__file__).parent),
    str(Path(numpy.__file__).parents[1]),
    "<frozen",
)


class Advice(Exception):
    """A mistake in what the learner passed."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows these lines in place of the traceback."""
        return describe(self).splitlines()


class InputError(Advice, ValueError):
    """A value that cannot be used."""


class MissingFile(Advice, FileNotFoundError):
    """A file or folder that is not there."""


def describe(error: BaseException) -> str:
    """The last line of the learner's own that ran, and then the error."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    kinds = type(error).__mro__
    kind = next(k for k in kinds if not (issubclass(k, Advice) and k.__module__ == __name__))
    message = f"{kind.__name__}: {str(error).strip()}"
    if not own:
        return message
    frame = own[-1]
    if frame.name == "<module>":
        return f"In line {frame.lineno} of your cell:\n    {frame.line}\n{message}"
    return f"In {frame.name}, line {frame.lineno}:\n    {frame.line}\n{message}"
