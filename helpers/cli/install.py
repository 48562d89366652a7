"""The command `regression-course`: copy the lessons into a folder, and open them there."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from helpers.cli.launch import FIRST_LESSON, launch
from helpers.datasets.paths import ROOT


def course_files() -> Iterator[tuple[Path, bytes]]:
    """What to write, and where. The data itself stays in the package."""
    for lesson in sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb")):
        # The lessons move up one folder, so their links to the docs lose a "../".
        yield Path(lesson.name), lesson.read_bytes().replace(b"](../", b"](")
    for pattern in ("docs/*.md", "data/README.md", "data/licences/*"):
        for page in sorted(ROOT.glob(pattern)):
            yield page.relative_to(ROOT), page.read_bytes()


def copy_course(folder: Path) -> None:
    copied, different = 0, []
    for name, content in course_files():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # "x" refuses to replace anything
                file.write(content)
            copied += name.suffix == ".ipynb"
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                different.append(name)
    print(f"Copied {copied} lesson(s) into {folder.resolve()}.")
    if different:
        print("These differ from the installed version, and were left as they are:")
        print(*(f"  {name}" for name in different), sep="\n")
        print("To get a fresh copy of one, rename yours and run this again.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course",
        description="Copy the lessons into a folder, and open JupyterLab there. "
        "A file that is already there is never overwritten.",
    )
    parser.add_argument(
        "folder",
        nargs="?",
        default="regression-lessons",
        metavar="FOLDER",
        help="where the lessons go (default: %(default)s)",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser()
    try:
        copy_course(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons into {folder}: {error}. Choose another folder.")
    if not options.no_launch:
        launch(folder, FIRST_LESSON)
