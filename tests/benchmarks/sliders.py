"""From a key press on a slider to the new picture, in JupyterLab under Chromium."""

import statistics
import sys
import tempfile
from pathlib import Path

from jupyter_page import jupyter, write_notebook

LABS = "data line descent sigmoid boundary scaling threshold softmax degree filter examples"
LABS += " network image"  # these two train for longer

# The clock starts at the key press. It stops when the answer is in the page (a lab writes its
# status last), and again when the browser has finished the next frame.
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
    for (const status of document.querySelectorAll(".jp-OutputArea [role=status]"))
        new MutationObserver(arrived).observe(status, {characterData: true, subtree: true});
}"""


def time_moves(notebook, calls, rounds=4):
    """For each call, the medians in ms. The calls take turns, so that they share any noise."""
    page, times = notebook.page, [[] for _ in calls]
    for index, call in enumerate(calls, start=1):
        notebook.set_source(index, call)
        notebook.run_cell(index)
    sliders = [
        notebook.cells.nth(index + 1).get_by_role("slider").first for index in range(len(calls))
    ]
    for slider in sliders:
        slider.wait_for()
    page.wait_for_timeout(500)
    page.evaluate(STOPWATCH)
    for turn in range(rounds):
        for slider, own in zip(sliders, times, strict=True):
            slider.evaluate("slider => slider.closest('.jp-Cell').scrollIntoView()")
            slider.focus()
            for k in range(9):
                page.wait_for_timeout(60 + 7 * (k % 5))  # out of step with the browser's frames
                page.keyboard.press("ArrowLeft" if turn % 2 else "ArrowRight")
                result = page.evaluate("window.timed")
                own += [result] * (k > 0)  # the first move of a turn is a warm-up
    return [[*map(statistics.median, zip(*own, strict=True))] for own in times]


def main(names):
    print("Each cell: until the answer is in the page / until the next frame is done.")
    print("| Lab | ms | × bare ipywidgets (ms) | × bare anywidget (ms) | 10× the data, ms |")
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as open_notebook:
        Path(folder, "peers.py").write_bytes(Path(__file__).with_name("peers.py").read_bytes())
        write_notebook(Path(folder, "timed.ipynb"), "from peers import *", *[""] * 5)
        with open_notebook("timed.ipynb") as notebook:
            notebook.run_cell(0)
            for name in names:
                calls = [f"ours({name!r})", "round_trip()", "BareWidget()", f"ours({name!r}, 10)"]
                ours, *bare, tenfold = time_moves(notebook, calls)
                row = [f"{a:.0f} / {b:.0f}" for a, b in (ours, tenfold)]
                row[1:1] = [
                    f"{ours[0] / a:.2f} / {ours[1] / b:.2f} ({a:.0f} / {b:.0f})" for a, b in bare
                ]
                print(f"| `{name}` |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [f"{name}_lab" for name in LABS.split()])
