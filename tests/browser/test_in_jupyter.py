"""nbval never moves a slider. These tests do, in a real browser."""

import re

import nbformat
import pytest
from jupyter_page import HANDLE, write_notebook
from playwright.sync_api import expect

from helpers.datasets.paths import ROOT

SET_UP = "from helpers import *\nfrom helpers import plots\nx, y = make_line()"
PIXELS = """async image => {
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = 880; canvas.height = 370;
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
}"""


def status(lab):
    return lab.get_by_role("status")


def changes_picture(lab, action):
    """Do something, and require that the moving layer then has other pixels."""
    picture = lab.locator("img").first
    source, pixels = picture.get_attribute("src"), picture.evaluate(PIXELS)
    action()
    expect(picture).not_to_have_attribute("src", source)
    assert picture.evaluate(PIXELS) != pixels
    expect(status(lab)).not_to_contain_text("hit an error")


def slide(lab, share, index=0, steps=1):
    """Drag a slider's handle to this share of its track."""
    handle = lab.locator(HANDLE).nth(index)
    handle.hover()
    track = lab.locator(".slider-container").nth(index).bounding_box()
    mouse = lab.page.mouse
    mouse.down()
    mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2, steps=steps)
    mouse.up()


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("notebooks/*.ipynb")))
def test_every_slider_of_a_lesson_changes_its_picture(open_notebook, folder, name):
    code = [c.source for c in nbformat.read(folder / name, 4).cells if c.cell_type == "code"]
    with open_notebook(name) as notebook:
        notebook.run_all()
        expect(notebook.labs).to_have_count(len(re.findall(r"\w_lab\(", "".join(code))))
        errors = '[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror'
        assert notebook.page.locator(errors).all_inner_texts() == []
        for lab in notebook.labs.all():
            assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")
            overlay, backdrop = lab.locator("img").all()
            assert overlay.bounding_box() == pytest.approx(backdrop.bounding_box(), abs=1)
            assert lab.locator(HANDLE).count() > 0
            for index in range(lab.locator(HANDLE).count()):
                changes_picture(lab, lambda lab=lab, index=index: slide(lab, 0.15, index))
            for switch in lab.get_by_role("checkbox").all():
                changes_picture(lab, switch.click)


def test_two_labs_a_second_run_play_and_reset(open_notebook, folder):
    write_notebook(folder / "two.ipynb", SET_UP, *["descent_lab(x, y, 0.1)"] * 2, "")
    with open_notebook("two.ipynb") as notebook:
        notebook.run_all()
        first, second = notebook.labs.nth(0), notebook.labs.nth(1)
        slide(first, 0.99)
        expect(status(first)).to_contain_text("Diverging")
        expect(status(second)).to_contain_text("Converging")

        notebook.run_cell(1)
        expect(status(first)).to_contain_text("Converging")
        expect(notebook.labs).to_have_count(2)
        slide(first, 0.01)
        expect(status(first)).to_contain_text("Crawling")

        second.locator(".widget-play button").first.click()
        expect(status(second)).to_contain_text(re.compile(r"At epoch [1-4]?[1-9]:"))
        second.get_by_role("button", name="Reset").click()
        expect(status(second)).to_contain_text("At epoch 60: loss 1.042")


def test_dragging_while_another_cell_plots(open_notebook, folder):
    busy = """import hashlib, io, pathlib, matplotlib.pyplot as plt
def picture():
    plt.plot(x, y, "o")
    plt.savefig(file := io.BytesIO(), format="raw")
    plt.close()
    return hashlib.sha256(file.getvalue()).digest()
seen = {picture()}
print("plotting", flush=True)
while not pathlib.Path("stop").exists():
    seen.add(picture())
print("distinct figures:", len(seen))"""
    write_notebook(folder / "busy.ipynb", SET_UP, "descent_lab(x, y, 0.1)", busy, "")
    with open_notebook("busy.ipynb") as notebook:
        notebook.run_cell(0)
        notebook.run_cell(1)
        notebook.run_cell(2, wait=False)
        output = notebook.page.locator(".jp-CodeCell").nth(2).locator(".jp-OutputArea")
        expect(output).to_contain_text("plotting")
        slide(notebook.labs, 0.99, steps=40)
        (folder / "stop").touch()
        expect(status(notebook.labs)).to_contain_text("Diverging")
        expect(output).to_contain_text("distinct figures: 1")
        assert output.locator("img").count() == 0


def test_an_error_shows_in_the_lab_as_text(open_notebook, folder):
    broken = """def gradient(x, y, w, b):
    if abs(w) > 6:
        raise ValueError("<b>too far</b>")
    r = w * x + b - y
    return 2 * (r * x).mean(), 2 * r.mean()
descent_lab(x, y, 0.1, gradient=gradient)"""
    write_notebook(folder / "error.ipynb", SET_UP, broken, "")
    with open_notebook("error.ipynb") as notebook:
        notebook.run_all()
        expect(status(notebook.labs)).to_contain_text("follows the true path")
        slide(notebook.labs, 0.99)
        expect(status(notebook.labs)).to_contain_text("ValueError: <b>too far</b>")
        slide(notebook.labs, 0.5)
        expect(status(notebook.labs)).to_contain_text("follows the true path")
