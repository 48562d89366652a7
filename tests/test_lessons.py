"""What nbval does not check: how lessons are stored, their links, and other ways to run them."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from refresh import NOTEBOOKS, WIDGET_VIEW, run

from helpers.checking.catalogue import CATALOGUE
from helpers.checking.hints import source
from helpers.exercises.exercise import Exercise

ROOT = NOTEBOOKS.parent
LESSONS = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
PAGES = [*LESSONS, *ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data/README.md"]
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in cells(nbformat.read(path, 4), "markdown"))


def headings(path):
    return re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)


def said(cell):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


@each_lesson
def test_stored_cleanly(path):
    notebook = nbformat.read(path, 4)
    code = cells(notebook, "code")
    assert path.stat().st_size < 600_000 and "widgets" not in notebook.metadata
    # nbval passes over a cell that has no count, or that has one of its tags or comments.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not cell.metadata and not re.search("NBVAL|PYTEST_|sys.path", cell.source)
        assert len(cell.source.splitlines()) <= 17
        assert not re.search(r"\b(hint|solution)\(", cell.source)
        assert not re.search(r"Warning|/home/|/tmp/|/Users/|site-packages", said(cell))
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
            if "image/png" in output.get("data", {}):
                assert len(output.metadata["image/png"]["alt"]) > 20
        if "_lab(" in cell.source:
            assert "image/png" in cell.outputs[0].data


@each_lesson
def test_has_the_shape_of_a_lesson(path):
    text = prose(path)
    assert "?**" in text[:300] and "**Time:**" in text and "Recap" in headings(path)
    assert sum(heading.startswith("Exercise") for heading in headings(path)) in (3, 4)
    for following in LESSONS[LESSONS.index(path) + 1 :][:1]:
        assert following.name in text.split("## Recap")[1]
    assert set(re.findall(r'(?:hint|solution)\("?(\w+)', text)) <= set(CATALOGUE)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(path):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(path)):
        name, _, anchor = unquote(link).partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        if anchor:
            assert anchor in [
                re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings(target)
            ]


def test_feedback_points_to_real_headings():
    for entry in CATALOGUE.values():
        if isinstance(entry, Exercise):
            for see in {entry.see, *(mistake.see for mistake in entry.mistakes)} - {None}:
                number, heading = see.split(": ", 1)
                assert heading in headings(next(NOTEBOOKS.glob(f"{number}_*")))


@each_lesson
def test_with_the_solutions_filled_in(path):
    """Every check passes, no other output changes, and no extra library is loaded early."""
    notebook, names = nbformat.read(path, 4), {}
    stored = {cell.id: said(cell) for cell in cells(notebook, "code")}
    for cell in cells(notebook, "code"):
        if found := re.search(r"^check\((\w+)\)", cell.source, re.MULTILINE):
            names[cell.id], answer = found[1], source(CATALOGUE[found[1]])
            assert answer.splitlines()[0] == cell.source.splitlines()[0]
            cell.source = answer + found[0]
    notebook.cells.append(nbformat.v4.new_code_cell("import sys; print(*sys.modules)"))
    *code, modules = cells(run(notebook), "code")
    assert names
    for cell in code:
        if cell.id in names:
            assert said(cell).startswith(f"✓ {names[cell.id]} is right")
        elif "gradient=mse_gradient" in cell.source:
            assert "follows the true path" in said(cell)
        else:
            assert said(cell) == stored[cell.id]
    if path.name < "06":
        extras = {"chardet", "openpyxl", "h5py", "pooch", "pillow_heif", "tqdm", "sklearn"}
        assert not extras & set(said(modules).split())


@pytest.mark.parametrize(
    ("number", "claims"),
    [
        ("05", ["209 of 209 right", "35 of  50 right", "so the baseline is 66.0%"]),
        ("07", ["the best on the validation set: 10", "hits 0, misses 33", "learned nothing"]),
    ],
)
def test_on_the_photographs_by_changing_one_word(catvnoncat, number, claims):
    notebook = nbformat.read(next(NOTEBOOKS.glob(f"{number}_*")), 4)
    cell = next(cell for cell in cells(notebook, "code") if '"emoji"' in cell.source)
    cell.source = cell.source.replace("emoji", "catvnoncat")
    output = "".join(map(said, cells(run(notebook), "code")))
    assert [claim for claim in claims if claim not in output] == []
    assert not re.search(r"Warning|Diverged|hit an error", output)
