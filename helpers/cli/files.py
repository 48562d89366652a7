"""Read a notebook without running it, and write a file without ever leaving half of it."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

LESSONS = "[0-9][0-9]_*.ipynb"
WIDGET = "application/vnd.jupyter.widget-view+json"


class Cell(NamedTuple):
    kind: str
    source: str
    shown: list[str]  # the plain text of each value that it displayed
    printed: str


def read_cells(content: bytes) -> list[Cell] | None:
    """The cells of a notebook, or None if it is damaged."""
    try:
        return [_cell(cell) for cell in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _cell(cell: dict[str, Any]) -> Cell:
    outputs = cell.get("outputs", [])
    shown = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    return Cell(cell["cell_type"], "".join(cell["source"]), shown, printed)


def without_widgets(content: bytes) -> bytes:
    """A widget that was saved without its kernel shows an error, in place of its picture."""
    if WIDGET.encode() not in content or read_cells(content) is None:
        return content
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    return json.dumps(notebook, indent=1).encode()


def visible_files(folder: Path) -> Iterator[Path]:
    """Every file at any depth, but for hidden ones, checkpoints and caches. Links are followed."""
    visited = set()
    for place, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(place)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        paths = (Path(place, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def write(path: Path, content: bytes) -> None:
    """Whatever interrupts this, `path` holds all of its old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
