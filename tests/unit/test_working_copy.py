"""The learner's copy follows the course, and never loses their work."""

import json
import os
import re
import shutil
import subprocess

import pytest

from helpers.cli import course, files, fingerprints
from helpers.cli.working_copy import prepare
from helpers.datasets.paths import ROOT

LESSON = "01_data_generation.ipynb"
LINKS = "[help](../docs/help.md#top) [code](../helpers/errors.py)"


def notebook(*sources, **extra):
    cells = [{"cell_type": "code", "source": source, **extra} for source in (LINKS, *sources)]
    return json.dumps({"cells": cells}, indent=1).encode()


class Course:
    def __init__(self, root, with_git, capsys):
        self.root, self.with_git, self.capsys = root, with_git, capsys
        self.original, self.copy = root / "notebooks" / LESSON, root / "my-lessons" / LESSON
        files.write(root / ".gitignore", b"my-lessons/")
        if with_git:
            self.git("init")
        self.release("first")

    def git(self, *words, check=True):
        who = ["-c", "user.name=x", "-c", "user.email=x@example.com", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *words], cwd=self.root, check=check, capture_output=True)

    def release(self, text):
        files.write(self.original, notebook(text))
        files.write(self.root / "docs/help.md", f"{text} [01](../notebooks/{LESSON})".encode())
        if self.with_git:
            self.git("add", ".gitignore", "docs", self.original)
            self.git("commit", "-m", text)
        else:
            fingerprints.publish(self.root)

    def start(self):
        prepare(self.copy.parent, self.root)
        return self.capsys.readouterr().out.splitlines()


@pytest.fixture(params=["git", "no git"])
def here(request, tmp_path, monkeypatch, capsys):
    if request.param == "git" and not shutil.which("git"):
        pytest.skip("git is not installed.")
    known = tmp_path / "known.json"
    known.write_bytes(fingerprints.PUBLISHED.read_bytes())
    monkeypatch.setattr(fingerprints, "PUBLISHED", known)
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "helpers")
    return Course(tmp_path.resolve() / "회귀 수업", request.param == "git", capsys)


def test_a_copy_that_was_only_run_and_unfolded_is_brought_up_to_date(here):
    here.start()
    ran = notebook(["fir", "st"], "", outputs=[{"text": "1"}], metadata={"jupyter": {}})
    here.copy.write_bytes(ran := course.relink_lesson(ran))
    assert len(here.start()) == 1 and here.copy.read_bytes() == ran
    here.release("second")
    here.start()
    assert b"second" in here.copy.read_bytes()
    assert b"(docs/help.md#top) [code](source/errors.py)" in here.copy.read_bytes()
    assert (here.copy.parent / "docs/help.md").read_text() == f"second [01](../{LESSON})"


@pytest.mark.parametrize("work", [notebook("my answer"), b'{"cells": [', b"", b"[1]", b"\xff"])
def test_an_edited_or_damaged_copy_is_never_touched_and_is_mentioned_once(here, work):
    here.start()
    here.copy.write_bytes(work)
    assert len(here.start()) == 1
    here.release("second")
    assert LESSON in str(here.start()) and len(here.start()) == 1
    (here.copy.parent / ".course/record.json").write_text("damaged")
    here.start()
    assert here.copy.read_bytes() == work
    here.copy.rename(here.copy.with_name("mine.ipynb"))
    here.start()
    assert b"second" in here.copy.read_bytes()


@pytest.mark.parametrize("value", [None, 7, "text", {"a": 1}, [[]]])
def test_a_record_of_the_wrong_shape_loses_nothing(here, value):
    here.start()
    here.copy.write_bytes(work := notebook("my answer"))
    record = dict.fromkeys(["offered", "latest", "brought"], {LESSON: value})
    (here.copy.parent / ".course/record.json").write_text(json.dumps(record))
    here.start()
    assert here.copy.read_bytes() == work


def test_answers_and_own_files_come_along_once_and_outlive_an_update(here):
    here.original.write_bytes(notebook("my answer"))
    files.write(here.root / "notebooks/tables/mine.csv", b"x,y")
    assert ("git checkout" in str(here.start())) == here.with_git
    assert (table := here.copy.parent / "tables/mine.csv").read_bytes() == b"x,y"
    assert here.original.read_bytes() == notebook("my answer")
    table.unlink()
    here.original.write_bytes(notebook("another answer"))
    here.start()
    here.release("second")
    here.start()
    first, second = here.copy, here.copy.with_stem(f"{here.copy.stem} (2)")
    assert b"my answer" in first.read_bytes() and b"another answer" in second.read_bytes()
    assert len([*here.copy.parent.glob("*.ipynb")]) == 2 and not table.exists()


@pytest.mark.parametrize("here", ["git"], indirect=True)
@pytest.mark.parametrize("popped", [False, True])
def test_stashed_answers_come_along(here, popped):
    here.original.write_bytes(notebook("my answer"))
    here.git("stash")
    here.release("second")
    if popped:
        here.git("stash", "pop", check=False)
        assert b"<<<<<<<" in here.original.read_bytes()
    if said := [line for line in here.start() if line.startswith("  git ")]:
        here.git(*said[0].split()[1:])
    assert [*here.copy.parent.glob("*.ipynb")] == [here.copy]
    assert here.copy.read_bytes() == course.relink_lesson(notebook("my answer"))
    assert here.original.read_bytes() == notebook("second") and len(here.start()) == 1


def test_answers_come_along_with_each_labs_picture_and_no_dead_widget(here):
    lab = {"data": {files.WIDGET: {"model_id": "gone"}, "image/png": "picture"}}
    here.original.write_bytes(notebook("my answer", outputs=[lab]))
    here.start()
    cell = json.loads(here.copy.read_bytes())["cells"][-1]
    assert cell["source"] == "my answer" and cell["outputs"] == [{"data": {"image/png": "picture"}}]


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    files.write(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "fsync", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        files.write(tmp_path / "a", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_copy_made_by_the_first_version_is_recognised(here):
    stored = (ROOT / "tests/stored" / "copy_1.0_lesson01.json").read_bytes()
    files.write(here.copy, stored)
    here.start()
    assert b"first" in here.copy.read_bytes() and here.copy.read_bytes() != stored


def test_every_link_in_the_real_copy_leads_to_a_file_and_nothing_hides_helpers(tmp_path):
    prepare(tmp_path)
    assert len([*tmp_path.glob("*.ipynb")]) >= 7 and not [*tmp_path.rglob("helpers*")]
    for page in [*tmp_path.glob("*.ipynb"), *tmp_path.glob("d*/*.md")]:
        text = page.read_text("utf-8")
        if page.suffix == ".ipynb":
            text = str([c.source for c in files.read_cells(text.encode()) if c.kind == "markdown"])
        for link in re.findall(r"\]\(([^):#]+)[)#]", text):
            target = (page.parent / link).resolve()
            assert target.exists() and target.is_relative_to(tmp_path.resolve()), (page, link)
