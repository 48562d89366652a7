"""The files of a working copy: where each goes, and how its links change on the way.

The lessons go at the top, beside docs/ and data/. The code goes in source/, only to be read:
a folder called helpers would hide the installed package from the lessons.
"""

import posixpath
import re
from pathlib import Path

from helpers.cli.files import LESSONS, visible_files

PACKAGE = Path(__file__).resolve().parents[1]
PAGES = ["docs/**/*", "data/README.md", "data/licences/*", "README.md", "CHANGELOG.md", "LICENSE"]
NEW_FOLDER = {"notebooks": ".", "docs": "docs", "data": "data", "helpers": "source"}
LINK = re.compile(rb"(?<=\]\()[\w./-]+(?=[)#])")


def place(name: str) -> str:
    """From a path in the repository to the path in a working copy."""
    top, _, rest = name.partition("/")
    return posixpath.normpath(f"{NEW_FOLDER.get(top, f'source/{top}')}/{rest}")


def relink(name: str, content: bytes) -> bytes:
    """The file `name`, with its Markdown links leading to the same files in a working copy."""
    folder = posixpath.dirname(name)

    def moved(link: re.Match[bytes]) -> bytes:
        if folder == "notebooks" and not link[0].startswith(b"../"):
            return link[0]  # another lesson, or code such as steps[0](a//2)
        target = place(posixpath.normpath(posixpath.join(folder, link[0].decode())))
        return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(place(name))}").encode()

    return LINK.sub(moved, content) if name.endswith((".md", ".ipynb")) else content


def lessons(root: Path) -> dict[str, bytes]:
    """The lessons as they stand in notebooks/, by their names in a working copy."""
    paths = sorted((root / "notebooks").glob(LESSONS))
    return {path.name: relink_lesson(path.read_bytes()) for path in paths}


def relink_lesson(content: bytes) -> bytes:
    return relink("notebooks/lesson.ipynb", content)


def reading(root: Path) -> dict[str, bytes]:
    """All that a lesson may link to. The data itself stays in the package."""
    pages = (path for pattern in PAGES for path in root.glob(pattern) if path.is_file())
    paths = {path.relative_to(root).as_posix(): path for path in pages}
    for path in visible_files(PACKAGE):
        if path.suffix in (".py", ".pyi") and not path.is_relative_to(PACKAGE / "shipped"):
            paths[f"helpers/{path.relative_to(PACKAGE).as_posix()}"] = path
    return {
        place(name): relink(name, path.read_bytes())
        for name, path in paths.items()
        if "/." not in name
    }
