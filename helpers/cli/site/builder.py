"""Build the site in a spare folder, and then put it in the place of the last build."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.cli import course
from helpers.cli.files import read_cells, without_widgets, write
from helpers.cli.site.lite import build_lite
from helpers.cli.site.pages import build_pages
from helpers.datasets.paths import ROOT
from helpers.errors import InputError

BUILT = ".built"  # lists the files that the last build made. No other file is ever deleted.
NOT_OURS = (
    "{folder} already exists, and this command did not make it, so nothing was changed. "
    "Move it, or name another folder with --folder."
)
NO_PYODIDE = "COURSE_PYODIDE names {folder}, which holds no pyodide-lock.json."


def build(folder: Path, root: Path = ROOT, pyodide: Path | None = None) -> None:
    """With `pyodide`, the site carries that folder, in place of Pyodide's own distribution."""
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_free or (folder / BUILT).is_file()):
        raise InputError(NOT_OURS.format(folder=folder))
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise InputError(NO_PYODIDE.format(folder=pyodide))
    lessons = {name: without_widgets(content) for name, content in course.lessons(root).items()}
    for name, content in lessons.items():
        if read_cells(content) is None:
            raise InputError(f"notebooks/{name} is damaged, and cannot be read as a notebook.")
    reading = course.reading(root)
    with TemporaryDirectory() as spare:
        build_pages(Path(spare), lessons, reading)
        build_lite(Path(spare, "lite"), lessons, reading, root, pyodide)
        Path(spare, ".nojekyll").touch()  # or GitHub Pages may hide names that start with _
        replace(folder, Path(spare))


def replace(folder: Path, new_build: Path) -> None:
    record = folder / BUILT
    old = set(record.read_text("utf-8").splitlines() if record.exists() else [])
    new = set(_names(new_build))
    write(record, "\n".join(sorted(old | new)).encode())  # first, in case this is interrupted
    for name in (old - new) & set(_names(folder)):
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(new_build / name, folder / name)
    write(record, "\n".join(sorted(new)).encode())


def _names(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
