"""Separate the course's lessons from the work that someone did in notebooks/. It only reads."""

import subprocess
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from helpers.cli import course
from helpers.cli.files import LESSONS, read_cells, visible_files
from helpers.cli.fingerprints import fingerprint, published


def git(root: Path, *arguments: str) -> bytes:
    """What git prints, or nothing if there is no git, no repository or no such thing in it."""
    if not (root / ".git").exists():
        return b""
    command = ["git", "--no-optional-locks", "-C", str(root), *arguments]
    try:
        return subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return b""


def _names(root: Path, command: str, *arguments: str) -> list[str]:
    listing = git(root, command, "--name-only", "-z", *arguments, "--", "notebooks/")
    names = listing.decode(errors="replace").replace("notebooks/", "").split("\0")
    return [name for name in names if fnmatch(name, LESSONS) and "/" not in name]


def _stored(root: Path, commit: str, name: str) -> bytes:
    return course.relink_lesson(git(root, "cat-file", "blob", f"{commit}:notebooks/{name}"))


def clean_lessons(root: Path) -> dict[str, bytes]:
    """The lessons that are known to hold nobody's answers."""
    if root.is_relative_to(course.PACKAGE):  # installed from a wheel
        return course.lessons(root)
    committed = {name: _stored(root, "HEAD", name) for name in _names(root, "ls-tree", "HEAD")}
    return committed or {
        name: content
        for name, content in course.lessons(root).items()
        if fingerprint(name, content) in published(name)
    }


def answers(root: Path, clean: dict[str, bytes]) -> list[tuple[str, bytes]]:
    """Edited lessons, in notebooks/ and in git's stashes, with the newest first."""
    versions = [(name, text, clean.get(name, b"")) for name, text in course.lessons(root).items()]
    for stash in git(root, "stash", "list", "--format=%H").decode().split():
        for name in _names(root, "diff", "--diff-filter=AM", f"{stash}^", stash):
            versions.append((name, _stored(root, stash, name), _stored(root, f"{stash}^", name)))
    edited = [
        (name, text)
        for name, text, before in versions
        if fingerprint(name, text) not in [fingerprint(name, before), *published(name)]
    ]
    # A conflict in `git stash pop` damages the notebook, and leaves the stash whole.
    whole = {name for name, text in edited if read_cells(text) is not None}
    spoilt = whole & {*_names(root, "diff", "--diff-filter=U")}
    return [(name, text) for name, text in edited if name not in spoilt or read_cells(text)]


def own_files(root: Path) -> Iterator[tuple[str, Path]]:
    """Whatever else is in notebooks/, such as someone's tables and photos."""
    folder = root / "notebooks"
    for path in visible_files(folder):
        if not (path.parent == folder and path.match(LESSONS)):
            yield path.relative_to(folder).as_posix(), path


def blocks_pull(root: Path) -> bool:
    return bool(_names(root, "diff", "HEAD"))
