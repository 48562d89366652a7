"""The site in Chromium, from a server on this computer. COURSE_PYODIDE must name a Pyodide.

python -m benchmarks.website             the first slider, and a small lab
python -m benchmarks.website 05 10       Run All in those lessons; `all` names every one
"""

import shutil
import statistics
import sys
import tempfile
import time
from importlib.metadata import distribution
from pathlib import Path

import nbformat
from jupyter_page import jupyter, new_notebook, write_notebook
from playwright.sync_api import sync_playwright
from site_page import LESSONS, PYODIDE, Lite, chromium, serving

from benchmarks.sliders import time_moves
from helpers.cli.site import build
from helpers.cli.site.lite import EXTENSIONS, KERNEL, PYODIDE_KERNEL_PLUGIN_ID, run_jupyterlite
from helpers.cli.site.packages import installed_files, zipped

BARE = """%pip install -q ipywidgets
import ipywidgets
import matplotlib.pyplot as plt

@ipywidgets.interact(slope=(0.0, 2.0))
def draw(slope=1.0):
    plt.plot([0, 1], [0, slope])
    plt.show()"""
LAB_CALLS = ["line_lab(x, y)", "descent_lab(x, y)"]
LAB_SET_UP = "from helpers import descent_lab, line_lab, make_line\nx, y = make_line(seed=7)"


def build_bare(folder):
    """JupyterLite as its makers set it up, with the same Pyodide and one notebook."""
    cells = [nbformat.v4.new_code_cell(BARE)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    files = {"files/bare.ipynb": nbformat.writes(notebook).encode()}
    for name in ("comm", "ipywidgets", "jupyterlab_widgets"):
        library = distribution(name)
        files[f"pypi/{name}-{library.version}-py3-none-any.whl"] = zipped(installed_files(library))
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    run_jupyterlite(folder / "lite", files, EXTENSIONS[:2], settings)
    shutil.copytree(PYODIDE, folder / "lite/pyodide", copy_function=shutil.copyfile)


def first_slider(playwright, site, name):
    """Seconds from opening the address in a new browser, running every cell up to the first lab."""
    with tempfile.TemporaryDirectory() as profile, chromium(playwright, profile) as browser:
        start = time.perf_counter()
        lite = Lite(browser, site, name).wait_for_python()
        sources = ["".join(c["source"]) * (c["cell_type"] == "code") for c in lite.read()]
        index = next(i for i, text in enumerate(sources) if "_lab(" in text or text == BARE)
        cell = lite.show_cell(index)
        lite.command("notebook:run-all-above")
        lite.run_cell(index)
        lite.show_cell(index)
        cell.get_by_role("slider").first.wait_for()
        cell.locator("img:visible").first.wait_for()
        return time.perf_counter() - start


def time_labs(notebook):
    notebook.load(new_notebook(LAB_SET_UP, *LAB_CALLS))
    notebook.run_cell(0)
    return time_moves(notebook, LAB_CALLS, rounds=2)


def compare(folder, address):
    build_bare(folder / "bare")
    with sync_playwright() as playwright:
        places = [(f"{address}/course", LESSONS[0]), (f"{address}/bare", "bare.ipynb")]
        rounds = [[first_slider(playwright, *place) for place in places] for _ in range(2)]
        ours, bare = map(statistics.mean, zip(*rounds, strict=True))
        print(
            f"First live slider: {ours:.1f} s; bare, {bare:.1f} s; {ours / bare:.2f}×", flush=True
        )
        with chromium(playwright, folder / "profile") as browser:
            in_lite = time_labs(Lite(browser, *places[0]).wait_for_python())
    (folder / "installed").mkdir()
    write_notebook(folder / "installed/timed.ipynb", "")
    with jupyter(folder / "installed") as open_notebook, open_notebook("timed.ipynb") as notebook:
        installed = time_labs(notebook)
    print("Each cell: until the answer is in the page / until the next frame is done.")
    print("| Lab | site, ms | installed, ms | × |")
    for call, (a, b), (c, d) in zip(LAB_CALLS, in_lite, installed, strict=True):
        print(f"| `{call}` | {a:.0f} / {b:.0f} | {c:.0f} / {d:.0f} | {a / c:.2f} / {b / d:.2f} |")


def run_all(folder, server, numbers):
    print("| Lesson | until Python is ready, s | Run All, s | downloaded for Python, MB |")
    with sync_playwright() as playwright:
        for name in (name for name in LESSONS if name[:2] in numbers or "all" in numbers):
            with chromium(playwright, folder / name) as browser:
                server.requests.clear()
                start = time.perf_counter()
                lite = Lite(browser, f"{server.address}/course", name).wait_for_python()
                ready = time.perf_counter()
                failed = lite.run_all()
                times = f"{ready - start:.0f} | {time.perf_counter() - ready:.0f}"
            paths = {p for _, p, _ in server.requests if "/pyodide/" in p or "/packages/" in p}
            size = sum((folder / path[1:]).stat().st_size for path in paths) / 1e6
            note = f" ({len(failed)} cells failed)" if failed else ""
            print(f"| {name[:2]}{note} | {times} | {size:.0f} |", flush=True)


if __name__ == "__main__":
    if PYODIDE is None:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as spare, serving(spare) as server:
        build(Path(spare, "course"), pyodide=PYODIDE)
        if sys.argv[1:]:
            run_all(Path(spare), server, sys.argv[1:])
        else:
            compare(Path(spare), server.address)
