"""From a key press on a slider to the new picture, in JupyterLab under Chromium."""

import statistics
import sys
import tempfile
from pathlib import Path

from jupyter_page import HANDLE, jupyter, write_notebook

import helpers

# The clock starts at the key press. It stops when the new picture has loaded or, for ipympl,
# been drawn on its canvas, and again when the browser has finished the next frame.
STOPWATCH = """() => {
    let start;
    const arrived = () => {
        if (!start) return;
        const from = start, loaded = performance.now() - start;
        start = null;
        requestAnimationFrame(() => {
            const after = new MessageChannel();
            after.port1.onmessage = () => window.finish([loaded, performance.now() - from]);
            after.port2.postMessage(0);
        });
    };
    document.addEventListener("keydown", () => {
        start = performance.now();
        window.timed = new Promise(resolve => window.finish = resolve);
    }, true);
    document.addEventListener("load", event => event.target.tagName == "IMG" && arrived(), true);
    const canvas = CanvasRenderingContext2D.prototype, drawImage = canvas.drawImage;
    canvas.drawImage = function (...given) { drawImage.apply(this, given); arrived(); };
}"""


def time_moves(notebook, calls, rounds=5):
    """For each call, the medians in ms. The calls take turns, so that they share any noise."""
    page, times = notebook.page, [[] for _ in calls]
    for index, call in enumerate(calls, start=1):
        cell = f"jupyterapp.shell.currentWidget.content.widgets[{index}].model.sharedModel"
        page.evaluate(f"source => {cell}.setSource(source)", call)
        notebook.run_cell(index)
    page.wait_for_timeout(1500)
    for turn in range(rounds):
        for index, own in enumerate(times, start=1):
            page.locator(".jp-CodeCell").nth(index).locator(HANDLE).first.focus()
            for k in range(9):
                page.wait_for_timeout(80 + 7 * (k % 5))  # out of step with the browser's frames
                page.keyboard.press("ArrowLeft" if turn % 2 else "ArrowRight")
                result = page.evaluate("window.timed")
                own += [result] * (k > 0)  # the first move of a turn is a warm-up
    return [[*map(statistics.median, zip(*own, strict=True))] for own in times]


def main(names):
    print("Each cell: until the picture has loaded / until the next frame is done.")
    print("| Lab | ms | Round trip | `interact`, sharp | `interact` | ipympl | 10× the data, ms |")
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as open_notebook:
        Path(folder, "peers.py").write_bytes(Path(__file__).with_name("peers.py").read_bytes())
        for name in names:
            write_notebook(Path(folder, f"{name}.ipynb"), "from peers import *", *[""] * 7)
            with open_notebook(f"{name}.ipynb") as notebook:
                notebook.run_cell(0)
                notebook.page.evaluate(STOPWATCH)
                calls = [f"{way}({name!r})" for way in ("ours", "with_interact", "with_ipympl")]
                calls.insert(1, f"with_interact({name!r}, sharp=True)")
                calls += ["round_trip()", f"ours({name!r}, 10)"]
                ours, *peers, bare, tenfold = time_moves(notebook, calls)
            row = [f"{a:.0f} / {b:.0f}" for a, b in (ours, bare, tenfold)]
            row[2:2] = [f"{a / ours[0]:.1f}× / {b / ours[1]:.1f}×" for a, b in peers]
            print(f"| `{name}` |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [name for name in helpers.__all__ if name.endswith("_lab")])
