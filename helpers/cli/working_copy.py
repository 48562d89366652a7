"""The folder that a learner works in. It follows the course, and never loses an edit."""

import json
from itertools import count
from pathlib import Path

from helpers.cli import checkout, course
from helpers.cli.files import without_widgets, write
from helpers.cli.fingerprints import digest, fingerprint, published
from helpers.datasets.paths import ROOT
from helpers.errors import InputError

STATE = ".course"  # a hidden folder in the working copy
BESIDE_CHECKOUT = "my-lessons"  # the working copy that start.py opens


class WorkingCopy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / STATE / "record.json"
        try:
            record = json.loads(self.file.read_bytes())
            offered, latest, brought = (dict(record[k]) for k in ("offered", "latest", "brought"))
            offered, brought = ({k: [*v] for k, v in each.items()} for each in (offered, brought))
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            offered, latest, brought = {}, {}, {}  # so anything unfamiliar counts as edited
        self.offered: dict[str, list[str]] = offered  # the fingerprint of each version so far
        self.latest: dict[str, str] = latest  # the digest of the version that was last written
        self.brought: dict[str, list[str]] = brought  # what has already come from notebooks/

    def save(self) -> None:
        record = {"offered": self.offered, "latest": self.latest, "brought": self.brought}
        write(self.file, json.dumps(record, indent=1).encode())

    def is_edited(self, name: str, *also_clean: str) -> bool:
        path = self.folder / name
        if not path.is_file():
            return path.exists() or path.is_symlink()
        clean = [*also_clean, *self.offered.get(name, []), *published(name)]
        return fingerprint(name, path.read_bytes()) not in clean

    def update(self, files: dict[str, bytes]) -> tuple[list[str], list[str]]:
        """Returns the files written, and the edited ones that have a version not yet mentioned."""
        written, kept = [], []
        for name, content in files.items():
            path, new = self.folder / name, fingerprint(name, content)
            offered = self.offered.setdefault(name, [])
            if self.is_edited(name, new):
                kept += [name] * (new not in offered)
                self.latest.pop(name, None)
            elif not path.exists() or self.latest.get(name) != digest(content):
                write(path, content)
                self.latest[name] = digest(content)
                written.append(name)
            offered += [new] * (new not in offered)
        return written, kept

    def is_new(self, name: str, mark: str) -> bool:
        """Whether this version of a file in notebooks/ is met for the first time."""
        marks = self.brought.setdefault(name, [])
        new = mark not in marks
        marks += [mark] * new
        return new

    def bring(self, name: str, content: bytes) -> str:
        """Add a learner's file, under another name if its own holds other work of theirs."""
        wanted, same = Path(name), fingerprint(name, content)
        for number in count(2):
            if not self.is_edited(name):
                write(self.folder / name, content)
                break
            if not self.is_edited(name, same):
                break
            name = wanted.with_stem(f"{wanted.stem} ({number})").as_posix()
        return name


def prepare(folder: Path, root: Path = ROOT) -> None:
    """Make or update the working copy in `folder`, and say what a learner needs to know."""
    if folder == root or folder.is_relative_to(root / "notebooks"):
        raise InputError(f"{folder} holds the course's own files. Choose another folder.")
    copy, lessons = WorkingCopy(folder), checkout.clean_lessons(root)
    takes_work = folder == (root / BESIDE_CHECKOUT).resolve()
    if takes_work:
        _bring_work(copy, root, lessons)
    else:  # A lesson that may hold answers is copied, but never counts as the course's own.
        for name, content in course.lessons(root).items():
            if name not in lessons and not (folder / name).exists():
                copy.bring(name, content)
    written, kept = copy.update(lessons | course.reading(root))
    copy.save()
    print(f"Your lessons are in {folder}.")
    if fresh := [name[:2] for name in written if name in lessons]:
        print(f"New or updated lessons: {', '.join(fresh)}.")
    if kept:
        _list("You have edited these, so they stay as they are:", kept)
        print("To get the course's newest version beside yours, rename yours and start again.")
    if takes_work and checkout.blocks_pull(root):
        print("The lessons in notebooks/ have changed, which can block `git pull`.")
        print(f"Your answers are safe in {folder.name}/. To unblock it, run:")
        print("  git checkout HEAD -- notebooks")


def _bring_work(copy: WorkingCopy, root: Path, lessons: dict[str, bytes]) -> None:
    brought = [
        copy.bring(name, without_widgets(content))
        for name, content in checkout.answers(root, lessons)
        if copy.is_new(name, fingerprint(name, content))
    ]
    for name, path in checkout.own_files(root):
        if copy.is_new(name, f"{path.stat().st_size} {path.stat().st_mtime_ns}"):
            content = path.read_bytes()
            content = course.relink_lesson(content) if path.suffix == ".ipynb" else content
            brought.append(copy.bring(name, content).split("/")[0])
    if brought:
        _list(f"Your work from notebooks/ has been copied to {copy.folder.name}/:", brought)


def _list(heading: str, names: list[str]) -> None:
    print(heading, *(f"  {name}" for name in dict.fromkeys(names)), sep="\n")
