"""`regression-course progress` reads what saved notebooks show."""

import csv
import json

import pytest

from helpers import check
from helpers.checking.catalogue import CATALOGUE
from helpers.cli.files import write
from helpers.cli.main import main
from helpers.cli.progress import course_exercises

LESSON = "02_simple_linear_regression"


def save(path, text="✓ mse is right.", source="check(mse)", printed=False):
    output = {"text": [text]} if printed else {"data": {"text/plain": [text]}}
    cells = [{"cell_type": "code", "source": source, "outputs": [output]}]
    write(path, json.dumps({"cells": cells}).encode())


def table(folder):
    main(["progress", str(folder), "--csv", str(folder / "out.csv")])
    assert (folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["learner"]: row for row in csv.DictReader(file)}


def test_it_lists_the_lessons_exercises_and_reads_what_check_shows(tmp_path, capsys):
    assert "mse" in course_exercises()[LESSON]

    def mse(y_pred, y):
        return 0.0

    save(tmp_path / "right/a.ipynb", repr(check(CATALOGUE["mse"].solution)))
    save(tmp_path / "wrong/a.ipynb", repr(check(mse)))
    save(tmp_path / "wrong/.ipynb_checkpoints/a.ipynb")
    save(tmp_path / "printed/a.ipynb", "2\n✓ mse is right.\n✓ done", printed=True)
    save(tmp_path / "other/a.ipynb", "mse: not tried yet. ✓ mse", "check(mse)\nraise SystemExit")
    rows = table(tmp_path)
    states = {name: row["mse"] for name, row in rows.items()}
    assert [*states.values()] == ["not tried", "passed", "passed", "not right yet"]
    assert "done" not in rows["printed"] and "no proof" in capsys.readouterr().out


def test_renamed_files_in_one_folder_are_sorted_by_learner(tmp_path):
    names = ["Kim - 02 (1)", f"007_{LESSON}", "=1+1 lesson 2", f"{LESSON} 김민수", "May 2 - 02"]
    for name in names:
        save(tmp_path / f"{name}.ipynb")
    save(tmp_path / "Kim - 01.ipynb", "✓ line is right.", "check(line)")
    save(tmp_path / "Lee.ipynb", "✓ mae is right.", "%time 1\ncheck(mae)")
    rows = table(tmp_path)
    assert set(rows) == {"Kim", "'007", "'=1+1", "김민수", "'May 2", "Lee"}
    assert rows["Kim"]["passed"] == "2" and rows["Lee"]["mae"] == "passed"


def test_a_folder_that_may_hold_one_learner_or_several_is_named(tmp_path, capsys):
    save(tmp_path / "late/A - 01.ipynb", "✓ line is right.", "check(line)")
    for name in ("late/B - 02", "C/02 draft", "C/02 final"):
        save(tmp_path / f"{name}.ipynb")
    assert set(table(tmp_path)) == {"late", "C/draft", "C/final"}
    said = capsys.readouterr().out
    assert "late counts as one learner. If ['A', 'B']" in said and "C counts as the" in said


@pytest.mark.parametrize(
    "damage", [b"", b"[]", b'{"cells": [1]}', b"\xff\xfe{", b"[" * 10**5], ids=len
)
def test_a_damaged_notebook_is_named_and_the_rest_are_read(tmp_path, capsys, damage):
    save(tmp_path / f"{LESSON}.ipynb")
    write(tmp_path / "broken.ipynb", damage)
    assert [row["passed"] for row in table(tmp_path).values()] == ["1"]
    assert "broken.ipynb" in capsys.readouterr().out


def test_the_table_never_replaces_a_notebook(tmp_path):
    save(path := tmp_path / "a.ipynb")
    before = path.read_bytes()
    with pytest.raises(SystemExit, match="does not end in .csv"):
        main(["progress", str(tmp_path), "--csv", str(path)])
    with pytest.raises(SystemExit, match="not a folder"):
        main(["progress", str(path)])
    assert path.read_bytes() == before


def test_the_table_replaces_only_an_earlier_one(tmp_path):
    save(tmp_path / "Kim.ipynb")
    assert table(tmp_path) == table(tmp_path)
    write(marks := tmp_path / "out.csv", b"learner,mark\nKim,A\n")
    with pytest.raises(SystemExit, match="not a table of progress"):
        table(tmp_path)
    assert marks.read_bytes().endswith(b"Kim,A\n")
