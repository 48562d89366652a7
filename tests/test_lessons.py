"""What nbval does not check: how lessons are stored, their links, and other ways to run them."""

import re
from itertools import pairwise
from urllib.parse import unquote

import nbformat
import pytest
from refresh import NOTEBOOKS, WIDGET_VIEW, run
from scipy import stats
from sklearn import metrics

from helpers import LogisticRegression, check, flatten, load_cats
from helpers.checking.catalogue import CATALOGUE
from helpers.checking.hints import source
from helpers.exercises.exercise import Exercise, Prediction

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


def checked(cell):
    """The exercise that this cell ends by checking, if any."""
    found = re.search(r'^check\("?(\w+)', cell.source, re.MULTILINE)
    return found and CATALOGUE[found[1]]


def read_to_run(path, request):
    notebook = nbformat.read(path, 4)
    if "embed(" in str(notebook.cells):
        request.getfixturevalue("weights")
    return notebook


def is_folded(cell):
    return cell.metadata == {"jupyter": {"source_hidden": True}}


@each_lesson
def test_stored_cleanly(path):
    notebook = nbformat.read(path, 4)
    code = cells(notebook, "code")
    assert path.stat().st_size < 800_000 and "widgets" not in notebook.metadata
    # nbval passes over a cell that has no count, or that has one of its tags or comments.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not cell.metadata or (is_folded(cell) and not cell.outputs)
        assert is_folded(cell) == cell.source.startswith("# The course's version.")
        assert len(cell.source.splitlines()) <= 17 or cell is code[0]  # the imports
        assert not re.search(r"\b(hint|solution)\(|NBVAL|PYTEST_|sys.path", cell.source)
        assert not re.search(r"Warning|/home/|/tmp/|/Users/|site-packages", said(cell))
        assert not checked(cell) or "not tried yet" in said(cell)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
            if "image/png" in output.get("data", {}) and "plt.show()" not in cell.source:
                assert len(output.metadata["image/png"]["alt"]) > 20
        if "_lab(" in cell.source:
            assert any("image/png" in output.data for output in cell.outputs)


@each_lesson
def test_has_the_shape_of_a_lesson(path):
    text, names = prose(path), headings(path)
    assert "?**" in text[:300] and "**Time:**" in text
    assert "../docs/troubleshooting.md" in cells(nbformat.read(path, 4), "markdown")[0].source
    assert names[-1] == "Recap" and names[-2].startswith("Your turn")
    numbers = re.findall(r"^### Exercise (\d+):", text, re.MULTILINE)
    assert len(numbers) >= 4 and numbers == [str(k + 1) for k in range(len(numbers))]
    recap = text.split("## Recap")[1]
    assert all(following.name in recap for following in LESSONS[LESSONS.index(path) + 1 :][:1])
    assert path == LESSONS[0] or "](../helpers/models/" in recap
    assert set(re.findall(r'(?:hint|solution)\("?(\w+)', text)) <= set(CATALOGUE)
    assert not re.findall(r"\b(?:miss|misses|mend|mends|flatters)\b", text)


def test_every_exercise_is_in_a_lesson_and_every_prediction_is_judged():
    asked = [checked(cell) for path in LESSONS for cell in cells(nbformat.read(path, 4), "code")]
    assert {entry.name for entry in asked if entry} == set(CATALOGUE)
    for entry in CATALOGUE.values():
        if isinstance(entry, Prediction):
            assert check(entry.name, entry.answer).passed and entry.wrong
            for answer, reply in entry.wrong.items():
                assert not check(entry.name, answer).passed
                assert reply in str(check(entry.name, answer))


@each_lesson
def test_a_question_offers_the_choices_that_are_judged(path):
    for question, cell in pairwise(nbformat.read(path, 4).cells):
        for choice in getattr(checked(cell), "choices", ()):
            assert f'`"{choice}"`' in question.source


def test_the_glossary_has_the_terms_of_the_field():
    glossary, lessons = prose(ROOT / "docs/glossary.md"), "".join(map(prose, LESSONS))
    terms = "intercept logit Hessian RMSE R² regularisation hyperparameter cross-validation"
    for term in [*terms.split(), "precision", "recall", "ROC", "softmax", "backpropagation"]:
        assert term in glossary and re.search(rf"\*\*{term}", lessons, re.IGNORECASE)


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


# What a cell must show once the exercise that it tries out has been answered.
ONCE_ANSWERED = {
    "gradient=mse_gradient": "follows the true path",
    "train_line(x, y, 0.02": "ends at 1.0",
    "if check(robust_gradient)": "your loss: w = 2.",
    "if check(augment)": "shift  4: 100% right\nshift  8: 82%",
    "predict_new(X[is_gentoo]": "the mean prediction:  4991",
    "if check(relu_backpropagate)": "held-out accuracy 9",
    "if check(most_similar)": "6 images",
}


@each_lesson
def test_with_the_solutions_filled_in(path, kernel, request):
    """Every check passes, no other output changes, and no extra library is loaded early."""
    notebook = read_to_run(path, request)
    stored = [(checked(cell), said(cell)) for cell in cells(notebook, "code")]
    for cell in cells(notebook, "code"):
        if isinstance(entry := checked(cell), Exercise):
            assert source(entry).splitlines()[0] == cell.source.splitlines()[0]
            cell.source = f"{source(entry)}\ncheck({entry.name})"
        elif entry:
            cell.source = cell.source.replace("...", repr(entry.answer))
    notebook.cells.append(nbformat.v4.new_code_cell("import sys; print(*sys.modules)"))
    *code, modules = cells(run(notebook, kernel=kernel), "code")
    for cell, (entry, before) in zip(code, stored, strict=True):
        changes = [shown for part, shown in ONCE_ANSWERED.items() if part in cell.source]
        if entry:
            assert said(cell).startswith(f"✓ {entry.name}")
        elif changes:
            assert changes[0] in said(cell) and changes[0] not in before
        else:
            assert said(cell) == before
    if path.name < "06":
        extras = {"pandas", "chardet", "h5py", "pooch", "pillow_heif", "tqdm", "sklearn"}
        assert not extras & set(said(modules).split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "claims"),
    [
        ("05", ["209 of 209 right", "35 of  50 right", "the baseline is 66.0%"]),
        ("07", ["the best on the validation set: 10", "17 of 50"]),
        ("10", ["as they are       35         49"]),
    ],
)
def test_on_the_photographs_by_changing_one_word(catvnoncat, number, claims, request):
    notebook = read_to_run(next(NOTEBOOKS.glob(f"{number}_*")), request)
    cell = next(cell for cell in cells(notebook, "code") if '"emoji"' in cell.source)
    cell.source = cell.source.replace("emoji", "catvnoncat")
    output = "".join(map(said, cells(run(notebook), "code")))
    assert [claim for claim in claims if claim not in output] == []
    assert not re.search(r"Warning|Diverged|hit an error", output)


def test_the_famous_confusion_matrix_is_the_real_one(catvnoncat):
    train, test = load_cats("catvnoncat")
    model = LogisticRegression(0.005).fit(flatten(train.images), train.labels, 2000, quiet=True)
    counts = metrics.confusion_matrix(test.labels, model.predict(flatten(test.images)))
    assert round(stats.fisher_exact(counts).pvalue, 3) == 0.015
    assert str(counts.ravel()[::-1].tolist()) in LESSONS[6].read_text(encoding="utf-8")
