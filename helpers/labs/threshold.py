"""Trading false positives for false negatives (lesson 07)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.labs.controls import Slider
from helpers.labs.lab import Lab
from helpers.labs.scene import WIDTH, Scene, Status, moving_line
from helpers.models.inputs import Array, as_points, require_labels
from helpers.models.metrics import confusion_matrix
from helpers.plots.canvas import BLUE, GREY, INK, RED, new_figure
from helpers.plots.panels import CLASS_LOOKS, draw_probability_rows, some


def threshold_lab(p: ArrayLike, y: ArrayLike) -> Lab:
    """Answer 1 wherever the probability p reaches the threshold, and count the outcomes."""
    p, y = as_points(p, y, "p")
    require_labels(y)
    if p.min() < 0 or p.max() > 1:
        raise InputError("p must hold probabilities, from 0 to 1. Use predict_proba to get them.")

    def draw() -> Scene:
        figure = new_figure(WIDTH, 320)
        strip, roc = figure.subplots(1, 2, width_ratios=(5, 3))
        heights = draw_probability_rows(strip, y)
        strip.set(title="Right of the line, the answer is 1", ylim=(-0.65, 1.65))
        for label, (colour, marker) in enumerate(CLASS_LOOKS[:2]):
            shown = np.flatnonzero(y == label)
            shown = shown[some(len(shown) or 1)]
            strip.plot(p[shown], heights[shown], marker, color=colour, alpha=0.75)
        for height, left, right in (
            (1.52, "false negatives", "true positives"),
            (-0.52, "true negatives", "false positives"),
        ):
            strip.text(-0.03, height, left, va="center", size=12)
            strip.text(1.03, height, right, va="center", ha="right", size=12)
        every = np.append(np.unique(p), np.inf)
        roc.plot(_share_reaching(p[y == 0], every), _share_reaching(p[y == 1], every), color=BLUE)
        roc.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
        roc.set(title="ROC curve (dotted: guessing)", xlabel="false positive rate")
        roc.set(ylabel="recall (true positive rate)", xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
        cut = moving_line(strip, INK, linewidth=1.5)
        here = moving_line(roc, RED, marker="o", markersize=10)

        def move(threshold: float) -> Status:
            (tn, fp), (fn, tp) = confusion_matrix(p >= threshold, y)
            cut.set_data([threshold] * 2, [-0.42, 1.42])
            here.set_data([fp / (fp + tn)], [tp / (tp + fn)])
            return Status(
                f"Precision {_percent(tp, tp + fp)}, recall {_percent(tp, tp + fn)}.",
                f"{tp + tn} of {len(y)} right.\nTrue positives {tp}, false positives {fp}, "
                f"false negatives {fn}, true negatives {tn}.",
            )

        return Scene(figure, move)

    return Lab(
        "Lab: predicted probabilities by true label, and the threshold as a dot on the ROC curve.",
        draw,
        threshold=Slider("threshold", 0.5, 0, 1, 0.01),
    )


@np.errstate(invalid="ignore")  # a class with no examples has no curve
def _share_reaching(p: Array, thresholds: Array) -> Array:
    return 1 - np.searchsorted(np.sort(p), thresholds) / len(p)


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "undefined"
