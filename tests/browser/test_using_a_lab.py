"""What a learner does to a lab: type, drag, play, reset, and run other cells meanwhile."""

import re

import pytest
from jupyter_page import new_notebook
from playwright.sync_api import expect

SET_UP = """from helpers import LogisticRegression, flatten, load_cats, make_labels, make_line
from helpers import boundary_lab, data_lab, descent_lab, image_lab, line_lab
import numpy as np
x, y = make_line()
def gradient(x, y, w, b):
    print("w is", w)
    if abs(w) > 1e6:
        raise ValueError("<b>too far</b>")
    r = w * x + b - y
    return 2 * (r * x).mean(), 2 * r.mean()"""


@pytest.fixture
def run(notebook):
    """Runs some cells after the set-up, and gives the first lab."""

    def run(*sources):
        notebook.load(new_notebook(SET_UP, *sources))
        notebook.run_all()
        return notebook.labs.first

    return run


def status(lab):
    return lab.get_by_role("status")


def type_in(lab, label, text):
    box = lab.get_by_role("textbox", name=label)
    box.fill(str(text))
    box.press("Enter")


def press(lab, name):
    lab.get_by_role("button", name=name).click()


def drag_rate(lab, *shares, steps=1):
    """Take the rate's handle, and move it to these shares of the slider's length.

    A press anywhere else would send a rate of its own, whose answer could pass for the last one.
    """
    slider = lab.get_by_role("slider", name="learning rate")
    handle = """s => ({
        x: 8 + (s.clientWidth - 16) * (s.value - s.min) / (s.max - s.min), y: s.clientHeight / 2
    })"""
    slider.hover(position=slider.evaluate(handle))
    box, mouse = slider.bounding_box(), lab.page.mouse
    mouse.down()
    for share in shares:
        mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=steps)
    mouse.up()


def printed(notebook, index):
    return notebook.cells.nth(index).locator(".jp-OutputArea").inner_text().strip()


def test_a_typed_rate_is_used_exactly(run, notebook):
    loop = """w, b = 0, 1
for epoch in range(60):
    r = w * x + b - y
    w, b = w - 0.57 * 2 * (r * x).mean(), b - 0.57 * 2 * r.mean()
print(f"At epoch 60: loss {((w * x + b - y) ** 2).mean():.4g}. w = {w:.4g}, b = {b:.4g}.")"""
    lab = run("descent_lab(x, y, 0.1, start=(0, 1), centring=True)", loop)
    type_in(lab, "learning rate", "0.57")
    expect(status(lab)).to_contain_text(printed(notebook, 2))
    expect(status(lab)).to_contain_text("converging")
    expect(lab.get_by_role("textbox", name="learning rate")).to_have_value("0.57")
    expect(lab.get_by_role("slider", name="learning rate")).to_have_attribute(
        "aria-valuetext", "0.57"
    )
    expect(lab.get_by_role("checkbox", name="centre x")).not_to_be_checked()
    expect(lab.get_by_role("img", name="the fitted line")).to_be_visible()

    type_in(lab, "learning rate", "fast")
    expect(status(lab)).to_contain_text("Type a number")
    expect(lab.get_by_role("textbox", name="learning rate")).to_have_value("0.57")


def test_a_given_rate_is_used_exactly(run, notebook):
    step = """t = X @ (0.5 * X.T @ (y - 0.5) / len(y)) + 0.5 * (y - 0.5).mean()
print(f"At epoch 1: loss {np.mean(np.logaddexp(0, t) - y * t):.4g}.")"""
    lab = run("X, y = make_labels((2, -1), m=200)\nboundary_lab(X, y, 0.5)", step)
    lab.get_by_role("slider", name="epoch").press("Home")
    lab.get_by_role("slider", name="epoch").press("ArrowUp")  # Jupyter must not take this key
    expect(status(lab)).to_contain_text(printed(notebook, 2))
    expect(lab.get_by_role("textbox", name="learning rate")).to_have_value("0.5")


def test_shift_enter_in_a_slider_runs_the_cell(run, notebook):
    lab = run("runs = 0", "runs += 1\ndescent_lab(x, y, runs / 10)", "x.shape")
    drag_rate(lab, 0.2)
    notebook.page.keyboard.press("ArrowUp")
    notebook.page.keyboard.press("Shift+Enter")
    expect(lab.get_by_role("textbox", name="learning rate")).to_have_value("0.2")


def test_the_needle_is_under_the_mouse_that_holds_the_handle(run):
    lab = run("descent_lab(x, y, 0.1)")
    slider = lab.get_by_role("slider", name="learning rate")
    needle = lab.locator("svg").last.locator('use[style*="#222222"]')
    for share, verdict in ((0.03, "Crawling"), (0.6, "Converging"), (0.97, "Diverging")):
        drag_rate(lab, share)
        expect(status(lab)).to_contain_text(verdict)
        track, mark = slider.bounding_box(), needle.bounding_box()
        mouse = track["x"] + share * track["width"]
        assert mark["x"] + mark["width"] / 2 == pytest.approx(mouse, abs=2)


def test_reset_during_play_on_a_busy_machine(run, notebook):
    slow = """import random, time
lab = descent_lab(x, y, 0.1)
move = lab.scene.move
lab.scene.move = lambda **values: time.sleep(random.choice([0, 0.05, 0.25])) or move(**values)
lab"""
    lab, page = run(slow), notebook.page
    opening = status(lab).inner_text()
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 2})
    for attempt in range(6):
        press(lab, "Play")
        expect(status(lab)).to_contain_text(re.compile(r"At epoch [1-5]?[1-9]:"))
        page.wait_for_timeout(13 * attempt)
        press(lab, "Reset")
        expect(status(lab)).to_contain_text("At epoch 60")
        page.wait_for_timeout(350)  # time for a late tick to do its harm
        assert status(lab).inner_text() == opening
        assert lab.get_by_role("slider", name="epoch").input_value() == "60"
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def test_play_stops_with_the_run(run):
    lab = run("descent_lab(x, y, 1e30)")
    press(lab, "Play")
    expect(lab.get_by_role("button", name="Play")).to_be_visible()
    expect(status(lab)).to_contain_text("Stopped by overflow after epoch 4")
    assert lab.get_by_role("slider", name="epoch").input_value() == "4"


def test_two_labs_and_a_second_run(run, notebook):
    first, second = run(*["descent_lab(x, y, 0.1)"] * 2), notebook.labs.nth(1)
    drag_rate(first, 0.99)
    expect(status(first)).to_contain_text("Diverging")
    expect(status(second)).to_contain_text("Converging")
    notebook.run_cell(1)
    expect(status(first)).to_contain_text("Converging")
    expect(notebook.labs).to_have_count(2)
    expect(notebook.cells.locator("img:visible")).to_have_count(2)  # and no still picture


def test_the_learners_gradient_can_print_and_fail(run, notebook):
    lab = run("descent_lab(x, y, 0.1, gradient=gradient)")
    expect(status(lab)).to_contain_text("follows the true path. The first line that it printed: w")
    type_in(lab, "learning rate", 1)
    expect(status(lab)).to_contain_text("ValueError: <b>too far</b>")
    type_in(lab, "epoch", 0)
    expect(status(lab)).to_contain_text("cannot be compared")
    assert notebook.page.locator('[data-mime-type="application/vnd.jupyter.stdout"]').count() == 0


def test_the_image_lab_at_a_wild_rate(run, notebook):
    lab = run(
        "train, _ = load_cats()\nimage_lab(train.images, train.labels, 0.02, groups=train.makers)",
        """X = flatten(train.images)
model = LogisticRegression(0.02).fit(X - X.mean(axis=0), train.labels, 2000, quiet=True)
print(f"At epoch 2000: loss {model.losses[-1]:.4g}.")""",
    )
    expect(status(lab)).to_contain_text(printed(notebook, 2))
    expect(status(lab)).to_contain_text(re.compile(r"Held out.*baseline [\d.]+\)\.$"))
    type_in(lab, "learning rate", 30)
    expect(status(lab)).to_contain_text("worse than the baseline")
    picture = lab.locator("img").bounding_box()
    end = lab.locator("svg").last.locator('use[style*="#cc3311"]').bounding_box()
    assert picture["y"] < end["y"] < picture["y"] + 0.87 * picture["height"]  # above the x axis


def test_data_in_real_units(run, notebook):
    line = run(
        "years = np.arange(2000, 2025)\nline_lab(years, 500 - 10 * (years - 2000))",
        "descent_lab(1.7e9 + 86400 * np.arange(30), np.arange(30))",
    )
    weight = line.get_by_role("slider", name="weight w")
    assert -30 < float(weight.get_attribute("min")) < -10 < float(weight.get_attribute("max")) < 30
    weight.fill("-10")
    line.get_by_role("slider", name="y at x = 2012").fill("380")
    expect(status(line)).to_contain_text("about the best")
    expect(status(notebook.labs.nth(1))).to_contain_text(re.compile("Crawling.*these units"))


def test_the_data_lab_keeps_its_dots_in_view(run):
    lab = run("data_lab()")
    type_in(lab, "noise", 3)
    type_in(lab, "size", 5)
    expect(status(lab)).to_contain_text("these 5 points")
    others = lab.locator("svg").last.locator('path[style*="#8a8a8a"]').get_attribute("d")
    heights = [float(y) for y in re.findall(r"M \S+ (\S+)", others)]
    assert len(set(heights)) == 30 and 25 < min(heights) < max(heights) < 265


def test_a_menu(run):
    lab = run("""from helpers.labs.by_hand import Lab, Scene, Status, new_figure
from helpers.labs.controls import Choice
scene = Scene(new_figure(800, 50), lambda kind: Status(f"It is {kind}."))
Lab("Lab: a menu.", lambda: scene, kind=Choice("kind", "a", ["a", "<i>b"]))""")
    lab.get_by_role("combobox", name="kind").select_option(index=1)
    expect(status(lab)).to_have_text("It is <i>b.")
    press(lab, "Reset")
    expect(status(lab)).to_have_text("It is a.")
    expect(lab.get_by_role("combobox")).to_have_value("a")


def test_a_drag_during_a_running_cell_is_not_lost(run, notebook, folder):
    lab = run("descent_lab(x, y, 0.1)", "")
    wait = "import os, time\nprint('busy')\nwhile not os.path.exists('stop'): time.sleep(0.05)"
    notebook.set_source(2, wait)
    notebook.run_cell(2, wait=False)
    try:
        expect(notebook.cells.nth(2).locator(".jp-OutputArea")).to_contain_text("busy")
        drag_rate(lab, 0.01, 0.99, steps=5)
    finally:
        (folder / "stop").touch()
    expect(status(lab)).to_contain_text("Diverging")


def test_dragging_while_another_cell_plots(run, notebook):
    """Some versions of Jupyter run a lab and a cell at once. A thread does that in all of them."""
    plotting = """import io, threading, matplotlib.pyplot as plt
plt.switch_backend("agg")
seen, stop = [], threading.Event()
def plot():
    while not stop.is_set():
        plt.plot(x, y, "o")
        plt.savefig(file := io.BytesIO(), format="raw")
        plt.close()
        seen.append(hash(file.getvalue()))
(thread := threading.Thread(target=plot)).start()"""
    lab = run("descent_lab(x, y, 0.1, centring=True)", plotting, "")
    for share, verdict in [(0.99, "Diverging"), (0.01, "Crawling")] * 2:
        lab.get_by_role("checkbox").click()
        drag_rate(lab, share, steps=5)
        expect(status(lab)).to_contain_text(verdict)
    report = "print(thread.is_alive(), len(seen) > 3, len({*seen})); stop.set(); thread.join()"
    notebook.set_source(3, report)
    notebook.run_cell(3)
    expect(notebook.cells.nth(3).locator(".jp-OutputArea")).to_have_text("True True 1")
