"""A lab that has lost its kernel must show its picture, and say how to go on."""

import nbformat
import pytest
from jupyter_page import PANEL, Notebook, serve, write_notebook
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from helpers.labs.widget import WIDGET_VIEW

CELL = "from helpers import descent_lab, make_line\nprint('before')\ndescent_lab(*make_line(), 0.1)"


@pytest.fixture(scope="module")
def saved(chrome, folder, front_end):
    """Run a notebook, save it, and stop Jupyter."""
    write_notebook(path := folder / "saved.ipynb", CELL)
    with serve(folder, front_end) as address, Notebook(chrome, address(path.name)) as notebook:
        notebook.run_all()
        expect(notebook.labs).to_be_visible()
        notebook.page.evaluate(f"{PANEL}.context.save()")
    stored = nbformat.read(path, 4)
    assert WIDGET_VIEW in (still := stored.cells[0].outputs[1].data)
    assert "Run All Cells" in still["text/plain"]  # the picture's caption
    return stored


@pytest.fixture(scope="module")
def address(saved, folder, front_end):
    with serve(folder, front_end) as address:
        yield address


def expect_one_still_picture(page):
    outputs = page.locator(".jp-OutputArea").first
    picture = outputs.locator("img:visible")
    expect(outputs).to_contain_text("Lab: the fitted line")
    widths = [each.bounding_box()["width"] for each in picture.all()]
    assert [width > 600 for width in widths if width > 1] == [True]
    assert "before" in outputs.inner_text() and "widget" not in outputs.inner_text()


def test_save_restart_and_reopen(chrome, address):
    with Notebook(chrome, address("saved.ipynb")) as notebook:
        page = notebook.page
        expect(page.get_by_text("model not found")).to_be_attached()
        expect_one_still_picture(page)

        notebook.run_all()
        notebook.labs.get_by_role("slider", name="learning rate").press("End")
        expect(notebook.labs).to_contain_text("Diverging")
        expect(notebook.cells.locator("img:visible")).to_have_count(1)

        page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.labs.get_by_role("button", name="Reset").click()
        expect(notebook.labs).to_contain_text("Run All Cells")


def test_reopen_untrusted(chrome, address, saved, folder):
    changed = nbformat.from_dict(saved)
    changed.cells[0].source += " "  # its signature no longer matches
    nbformat.write(changed, folder / "untrusted.ipynb")
    with Notebook(chrome, address("untrusted.ipynb")) as notebook:
        assert not notebook.page.evaluate(f"{PANEL}.content.widgets[0].model.trusted")
        expect_one_still_picture(notebook.page)
        assert notebook.page.get_by_text("Lab: the fitted line").bounding_box()["height"] == 1
        assert "display" not in notebook.cells.first.inner_text()  # no style shows as text


def test_export_to_html(chrome, saved):
    with chrome.new_page(offline=True) as page:
        page.set_content(HTMLExporter().from_notebook_node(saved)[0])
        expect_one_still_picture(page)
