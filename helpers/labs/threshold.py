"""Trading one kind of mistake for the other (lesson 07)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.evaluation import confusion_matrix
from helpers.inputs import as_points, require_labels
from helpers.labs.lab import Lab, slider
from helpers.labs.scene import WIDTH, Scene, moving_line, segments
from helpers.plots.canvas import BLUE, INK, ORANGE, new_figure
from helpers.plots.panels import draw_probability_rows

OUTCOMES = ["correct rejections", "false alarms", "misses", "hits"]


def threshold_lab(p: ArrayLike, y: ArrayLike) -> Lab:
    """Answer 1 wherever the probability p reaches the threshold, and count the outcomes."""
    p, y = as_points(p, y)
    require_labels(y)
    if p.min() < 0 or p.max() > 1:
        raise ValueError("p must hold probabilities, from 0 to 1. Use predict_proba to get them.")

    def build(_: bool) -> Scene:
        figure = new_figure(WIDTH, 300)
        strip, bars = figure.subplots(1, 2, width_ratios=(3, 2))
        heights = draw_probability_rows(strip, y, ("0", "1"))
        strip.set_title("Right of the line, the answer is 1")
        bars.set(title="The four outcomes", xlabel="number of examples", ylim=(-0.6, 3.6))
        bars.set(xlim=(0, max(y.sum(), len(y) - y.sum()) * 1.05))
        bars.set_yticks(range(4), OUTCOMES)
        pairs = []
        for label, colour in enumerate((BLUE, ORANGE)):
            strip.plot(p[y == label], heights[y == label], "o", color=colour, alpha=0.75)
            pairs.append(moving_line(bars, colour, linewidth=30, solid_capstyle="butt"))
        cut = moving_line(strip, INK)

        def move(threshold: float) -> str:
            counts = confusion_matrix(p >= threshold, y)
            cut.set_data([threshold] * 2, strip.get_ylim())
            for pair, row, places in zip(pairs, counts, np.arange(4).reshape(2, 2), strict=True):
                pair.set_data(segments(0, places, row, places))
            listed = ", ".join(f"{name} {n}" for name, n in zip(OUTCOMES, counts.flat, strict=True))
            return f"{counts.trace()} of {len(y)} right. {listed.capitalize()}."

        return Scene(figure, move)

    return Lab(
        "Lab: predicted probabilities by true label, a threshold, and the four outcomes as bars.",
        build,
        threshold=slider("threshold", 0.5, 0, 1, 0.01),
    )
