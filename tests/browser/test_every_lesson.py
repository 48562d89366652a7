"""Every lesson in a real browser, in the window of a projector. nbval never moves a slider."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from helpers.datasets.paths import ROOT

pytestmark = pytest.mark.slow
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
# What a lab's layers hold, without the random ids in an SVG.
PICTURE = """lab => [...lab.querySelectorAll(".lab-picture > *")]
    .map(layer => layer.src ?? layer.shadowRoot.innerHTML.replace(/[0-9a-f]{10}[")]/g, ""))
    .join()"""
# Those of these elements that reach past the side of their cell.
CUT_OFF = """elements => elements.filter(element => {
    const frame = element.closest(".jp-RenderedMarkdown, .jp-OutputArea-output");
    const [box, room] = [element, frame].map(each => each.getBoundingClientRect());
    const right = Math.min(room.right, innerWidth);
    return box.width && (box.left < room.left - 1 || box.right > right + 1);
}).map(element => element.parentNode.textContent || element.outerHTML.slice(0, 99))"""


@pytest.fixture(scope="module", params=LESSONS, ids=lambda path: path.name[:2])
def lesson(request, notebook):
    stored = nbformat.read(request.param, 4)
    notebook.load(stored)
    notebook.run_all()
    return stored


def source(lesson, kind):
    return "\n".join(cell.source for cell in lesson.cells if cell.cell_type == kind)


def test_every_control_changes_its_picture(notebook, lesson):
    errors = '[data-mime-type="application/vnd.jupyter.stderr"]'
    assert notebook.page.locator(errors).all_inner_texts() == []
    expect(notebook.labs).to_have_count(len(re.findall(r"\w_lab\(", source(lesson, "code"))))
    for lab in notebook.labs.all():
        controls = lab.locator("[type=range], [type=checkbox], select").all()
        assert controls
        for control in controls:
            before = lab.evaluate(PICTURE)
            is_switch, is_at_start = control.evaluate(
                "c => [c.type == 'checkbox', c.value == (c.min ?? c.options[0].value)]"
            )
            control.press("Space" if is_switch else "End" if is_at_start else "Home")
            changed = f"([lab, before]) => ({PICTURE})(lab) != before"
            notebook.page.wait_for_function(changed, arg=[lab.element_handle(), before])
            assert "hit an error" not in lab.get_by_role("status").inner_text()
            lab.get_by_role("button", name="Reset").press("Enter")
            restored = changed.replace("!=", "==")
            notebook.page.wait_for_function(restored, arg=[lab.element_handle(), before])


def test_no_lab_is_cut_off_or_too_small_to_read(notebook, lesson):
    assert notebook.labs.locator("input, select, button, label, img").evaluate_all(CUT_OFF) == []
    for lab in notebook.labs.all():
        picture, *layers = (each.bounding_box() for each in lab.locator("img, svg").all())
        assert picture["width"] > 640  # so its smallest text is 14 of the projector's pixels high
        assert layers and all(layer == pytest.approx(picture, abs=1) for layer in layers)


def test_no_formula_is_cut_off(notebook, lesson):
    prose = notebook.page.locator(".jp-MarkdownOutput")
    expect(prose.filter(has_text="$$")).to_have_count(0)  # MathJax has finished
    formulas = prose.locator("mjx-math")
    assert formulas.count() >= source(lesson, "markdown").count("$$") / 2
    assert prose.locator("mjx-merror").all_inner_texts() == []
    assert formulas.evaluate_all(CUT_OFF) == []


def test_a_wide_formula_would_be_noticed(notebook):
    cell = nbformat.v4.new_markdown_cell("$$" + "x + " * 30 + "1$$")
    notebook.load(nbformat.v4.new_notebook(cells=[cell]))
    notebook.run_all()
    expect(formula := notebook.page.locator("mjx-math")).to_have_count(1)
    assert formula.evaluate_all(CUT_OFF)
