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


def time_moves(notebook, call, moves=40):
    """The medians, in ms, after three moves to warm up."""
    page = notebook.page
    cell = "jupyterapp.shell.currentWidget.content.widgets[1].model.sharedModel"
    page.evaluate(f"source => {cell}.setSource(source)", call)
    notebook.run_cell(1)
    page.wait_for_timeout(1500)
    page.locator(HANDLE).first.focus()
    times = []
    for k in range(moves + 3):
        page.keyboard.press("ArrowRight" if k % 30 < 15 else "ArrowLeft")
        times.append(page.evaluate("window.timed"))
        page.wait_for_timeout(80 + 7 * (k % 5))  # so that the presses do not keep time with frames
    return [statistics.median(column) for column in zip(*times[3:], strict=True)]


def main(names):
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as open_notebook:
        Path(folder, "peers.py").write_bytes(Path(__file__).with_name("peers.py").read_bytes())
        write_notebook(Path(folder, "timing.ipynb"), "from peers import *", "", "")
        with open_notebook("timing.ipynb") as notebook:
            notebook.run_cell(0)
            notebook.page.evaluate(STOPWATCH)
            bare = time_moves(notebook, "round_trip()")
            print(f"Round trip: loaded {bare[0]:.1f} ms, frame done {bare[1]:.1f} ms")
            print("| Lab | Loaded | Frame done | `interact` | ipympl | 10× the data |")
            for name in names:
                ours = time_moves(notebook, f"ours({name!r})")
                row = [f"`{name}`", *(f"{ms:.0f}" for ms in ours)]
                for peer in ("with_interact", "with_ipympl"):
                    theirs = time_moves(notebook, f"{peer}({name!r})", 15)
                    ratios = ", ".join(f"{a / b:.1f}×" for a, b in zip(theirs, ours, strict=True))
                    row.append(f"{theirs[0]:.0f} ({ratios})")
                row.append(f"{time_moves(notebook, f'ours({name!r}, 10)', 7)[0]:.0f}")
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [name for name in helpers.__all__ if name.endswith("_lab")])
