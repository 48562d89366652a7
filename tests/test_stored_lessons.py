"""Learners keep their notebooks. Those of version 1.0 must still run, with their answers in."""

import re
import textwrap
from pathlib import Path

import nbformat
import pytest
from refresh import run
from unit.answers import RIGHT

# Each holds a lesson's code cells and what they printed. The ending keeps nbval away.
STORED = sorted(Path(__file__).with_name("stored").glob("lessons_1.0/*.json"))
# These cells print something else now. CHANGELOG.md says why.
CHANGED = ["fit = fit_table(", "report("]


def printed(cell):
    text = "".join(output.get("text", "") for output in cell.outputs)
    return re.sub(r"Far from the bottom.*\n", "", text)  # version 1.0 had no such remark


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name[:2])
def test_a_lesson_of_version_1_0_runs_and_prints_the_same(path, kernel):
    notebook, answered = nbformat.read(path, 4), {}
    before = [printed(cell) for cell in notebook.cells]
    for cell in notebook.cells:
        if found := re.search(r"^check\((\w+)\)", cell.source, re.MULTILINE):
            answered[cell.id] = found[1]
            body = textwrap.indent(RIGHT[found[1]][1], "    ")
            cell.source = "import math\n" + cell.source.replace("    return ...", body)
    assert answered
    for cell, expected in zip(run(notebook, kernel=kernel).cells, before, strict=True):
        if cell.id in answered:
            assert cell.outputs[-1].data["text/plain"].startswith(f"✓ {answered[cell.id]} ")
        elif not any(part in cell.source for part in CHANGED):
            assert printed(cell) == expected
