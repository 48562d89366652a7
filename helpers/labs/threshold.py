"""Trading one kind of mistake for the other (lesson 07)."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.labs.lab import Lab, slider
from helpers.labs.scene import WIDTH, Scene, moving_line, segments
from helpers.models.inputs import as_points, require_labels
from helpers.models.metrics import confusion_matrix
from helpers.plots.canvas import BLUE, INK, ORANGE, new_figure
from helpers.plots.panels import draw_probability_rows

OUTCOMES = ["correct rejections", "false alarms", "misses", "hits"]


def threshold_lab(p: ArrayLike, y: ArrayLike) -> Lab:
    """Answer 1 wherever the probability p reaches the threshold, and count the outcomes."""
    p, y = as_points(p, y, "p")
    require_labels(y)
    if p.min() < 0 or p.max() > 1:
        raise InputError("p must hold probabilities, from 0 to 1. Use predict_proba to get them.")

    def build(_: bool) -> Scene:
        figure = new_figure(WIDTH, 300)
        strip, trade, bars = figure.subplots(1, 3, width_ratios=(5, 4, 3))
        heights = draw_probability_rows(strip, y)
        strip.set_title("Right of the line, the answer is 1")
        bars.set(title="The four outcomes", xlabel="number of examples", ylim=(-0.6, 3.6))
        bars.set(xlim=(0, max(y.sum(), len(y) - y.sum()) * 1.05))
        bars.set_yticks(range(4), [name.replace(" ", "\n") for name in OUTCOMES])
        grid = np.linspace(0, 1, 101)
        every = np.array([confusion_matrix(p >= threshold, y) for threshold in grid])
        trade.plot(grid, every[:, 0, 1], color=BLUE, label="false alarms")
        trade.plot(grid, every[:, 1, 0], "--", color=ORANGE, label="misses")
        trade.set(xlabel="threshold", ylabel="number of mistakes")
        trade.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        trade.legend(
            loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0, columnspacing=1
        )
        pairs = []
        for label, colour in enumerate((BLUE, ORANGE)):
            strip.plot(p[y == label], heights[y == label], "o", color=colour, alpha=0.75)
            pairs.append(moving_line(bars, colour, linewidth=30, solid_capstyle="butt"))
        cuts = {axes: moving_line(axes, INK, linewidth=1.5) for axes in (strip, trade)}

        def move(threshold: float) -> str:
            counts = confusion_matrix(p >= threshold, y)
            for axes, cut in cuts.items():
                cut.set_data([threshold] * 2, axes.get_ylim())
            for pair, row, places in zip(pairs, counts, np.arange(4).reshape(2, 2), strict=True):
                pair.set_data(segments(0, places, row, places))
            listed = ", ".join(f"{name} {n}" for name, n in zip(OUTCOMES, counts.flat, strict=True))
            return f"{counts.trace()} of {len(y)} right. {listed.capitalize()}."

        return Scene(figure, move)

    return Lab(
        "Lab: predicted probabilities by true label, the mistakes by threshold, and the outcomes.",
        build,
        threshold=slider("threshold", 0.5, 0, 1, 0.01),
    )
