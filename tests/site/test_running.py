"""The lessons in JupyterLite, in Chromium, with every other host unreachable."""

import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from site_page import LESSONS, MANIFEST, PYODIDE, Lite, error_of, read_json, serving, text_of

from helpers import fit_table, load_model
from helpers.datasets.paths import ROOT

pytestmark = pytest.mark.usefixtures("python")


def downloads(server):
    return {re.split(r"[-.]", path.rsplit("/")[-1])[0] for _, path, _ in server.requests}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_prints_what_is_stored_and_its_sliders_move(browser, server, site, name):
    stored = read_json(ROOT / "notebooks" / name)["cells"]
    code = "\n".join("".join(cell["source"]) for cell in stored if cell["cell_type"] == "code")
    lite = Lite(browser, site, name)
    expect(lite.status).to_contain_text("Python is starting")
    assert [*map(text_of, lite.read())] == [*map(text_of, stored)]
    failed = lite.wait_for_python().run_all()
    cells = lite.read()

    if (
        "sklearn" in code
        and "scikit-learn" not in read_json(PYODIDE / "pyodide-lock.json")["packages"]
    ):
        first, *rest = (error_of(cells[index]) for index in failed)
        assert "scikit-learn" in str(first) or "sklearn" in first["evalue"]
        assert len(rest) <= 2 and all("NameError" in error["ename"] for error in rest)
    else:
        assert [text_of(cells[index]) for index in failed] == []
    for index, (cell, expected) in enumerate(zip(cells, stored, strict=True)):
        assert index in failed or text_of(cell) == text_of(expected), cell["source"]

    labs = [i for i, cell in enumerate(stored) if "lab-note" in str(cell.get("outputs"))]
    assert bool(labs) == ("_lab(" in code)
    for index in labs:
        lab = lite.show_cell(index).locator(".lab")
        picture, slider = lab.locator(".lab-picture > div").last, lab.get_by_role("slider").first
        drawing = "layer => layer.shadowRoot.innerHTML"
        before = picture.evaluate(drawing)
        slider.press("End" if slider.input_value() == slider.get_attribute("min") else "Home")
        moved = "([layer, before]) => layer.shadowRoot.innerHTML != before"
        lite.wait_until(moved, [picture.element_handle(), before])
        expect(lab.get_by_role("status")).not_to_contain_text("This lab hit an error")

    uses_tables = any(word in code for word in ("read_table", "fit_table", "pandas"))
    assert ("pandas" in downloads(server)) == uses_tables
    assert ("network_weights" in downloads(server)) == ("embed" in code)
    assert not downloads(server) & {"python_calamine", "pooch", "requests", "h5py"}


def test_own_tables_and_photos_in_a_new_notebook(browser, server, site, tmp_path):
    houses = pd.DataFrame(
        {"면적": [50, 60, 70, 80, 90, 65], "가격": [250, 271, 289, 310, 330, 279]}
    )
    houses.to_csv(tmp_path / "집 값.csv", index=False, encoding="cp949")
    houses.to_excel(tmp_path / "houses.xlsx", index=False)
    random = np.random.default_rng(0)
    for axis, kind in enumerate(["across", "down"]):
        (tmp_path / "stripes" / kind).mkdir(parents=True)
        for number in range(8):
            stripes = np.repeat(random.integers(0, 256, (16, 1, 3), np.uint8), 16, axis=1)
            photo = Image.fromarray(stripes.swapaxes(0, axis)).resize((320, 240), Image.NEAREST)
            photo.save(tmp_path / "stripes" / kind / f"{number}.jpg")

    lite = Lite(browser, site, LESSONS[0]).wait_for_python()
    lite.drop(tmp_path / "집 값.csv", tmp_path / "houses.xlsx", tmp_path / "stripes")
    lite.command("notebook:create-new", {"kernelName": "python"})
    lite.wait_for_file("Untitled.ipynb")
    lite.wait_for_python()

    server.withheld = ["pandas"]
    assert "pandas could not be downloaded. Check" in lite.run("from helpers import fit_table")
    server.withheld = []
    slope = f"{fit_table(houses, '가격').w[0]:.6f}"
    for name in ("집 값.csv", "houses.xlsx"):
        fit = (
            f"from helpers import *\nfit = fit_table({name!r}, '가격')\nprint(f'{{fit.w[0]:.6f}}')"
        )
        assert lite.run(fit) == slope
    assert "FileNotFoundError" in lite.run("fit_table('~/houses.csv', 'price')")
    expect(lite.page.get_by_text("Python sees only the files")).to_be_visible()

    train = "model = fit_photos('stripes')\nmodel.save('stripes.model')\nfit.save('houses.model')"
    assert "12 photos to train on, and 4 to test on" in lite.run(train)
    guess = "guess = load_model('stripes.model').predict('stripes/down/0.jpg')"
    answer, p = lite.run(f"{guess}\nprint(guess.answer, guess.p)").split()
    here = load_model(lite.download("stripes.model", tmp_path)).predict(
        tmp_path / "stripes/down/0.jpg"
    )
    assert answer == here.answer == "down" and float(p) == pytest.approx(here.p, abs=0.01)
    prices = load_model(lite.download("houses.model", tmp_path)).predict(houses)
    assert prices == pytest.approx(fit_table(houses, "가격").predict(houses))


def test_a_reload_keeps_answers_pictures_and_files(browser, site, tmp_path):
    lite = Lite(browser, site, LESSONS[0]).wait_for_python()
    endless = "def line(x, w, b):\n    while True:\n        pass\n\ncheck(line)"
    assert "loop" in lite.run(f"from helpers import check, data_lab\n{endless}")
    assert lite.run("def line(x, w, b):\n    return w * x + b\n\ncheck(line)").startswith("✓ line")
    lite.run("open('note.txt', 'w').write('kept')\ndata_lab()")
    last = len(lite.read()) - 1
    lite.wait_until_saved()

    # Shift+reload goes round the service worker, through which Python reaches the files.
    with lite.page.expect_navigation():
        browser.new_cdp_session(lite.page).send("Page.reload", {"ignoreCache": True})
    lite.wait_for_file(LESSONS[0])
    lite.wait_for_python()
    assert text_of(lite.read()[last - 1]).startswith("✓ line")
    cell = lite.show_cell(last)
    expect(cell.locator("img:visible")).to_have_count(1)
    assert cell.locator("img:visible").bounding_box()["width"] > 300
    assert "model not found" not in cell.inner_text()
    assert lite.run("print(open('note.txt').read())") == "kept"

    lite.set_source(last, "import time\ntime.sleep(4)")
    lite.run_cell(last, wait=False)
    expect(lite.status).to_contain_text("Running")
    expect(lite.status).to_be_visible()
    expect(lite.status).to_be_hidden()


def test_pyodide_can_come_from_another_origin_as_it_does_by_default(browser, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide"))
    with serving(PYODIDE) as elsewhere, serving(folder) as server:
        manifest = read_json(folder / MANIFEST) | {"pyodide": f"{elsewhere.address}/"}
        (folder / MANIFEST).write_text(json.dumps(manifest))
        lite = Lite(browser, server.address, LESSONS[0]).wait_for_python()
        count = "from helpers import DATA, read_table\nprint('pandas' in __import__('sys').modules)"
        assert lite.run(count) == "True"
        assert "pandas" in downloads(elsewhere) and "helpers" in downloads(server)


@pytest.mark.parametrize("withheld", ["pyodide.mjs", "matplotlib-"])
def test_a_failed_start_says_so(browser, server, site, withheld):
    server.withheld = [withheld]
    lite = Lite(browser, site, LESSONS[0])
    expect(lite.status).to_contain_text("Python could not be downloaded")
