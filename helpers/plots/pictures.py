"""Figures made of images."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from helpers.datasets.images import ImageSet, Pixels
from helpers.models.inputs import Array
from helpers.models.metrics import confusion_matrix, likeliest
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE, new_figure, plot
from helpers.plots.class_names import short_names
from helpers.plots.panels import draw_weights
from helpers.plots.words import width

MOST_NAMED = 25  # a confusion matrix with more classes has room only for their numbers


def _draw_image(axes: Axes, image: Pixels | Array, caption: str) -> None:
    white = 1 if np.asarray(image).dtype != np.uint8 and float(np.max(image)) <= 1 else 255
    axes.imshow(image, interpolation="none", cmap="gray", vmin=0, vmax=white)
    axes.set_title(caption, size=12)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=GREY, linewidth=0.5)


@plot
def gallery(images: Sequence[Pixels | Array], captions: Sequence[str]) -> tuple[Figure, str]:
    """Images in rows of up to eight: uint8, or floats from 0 to 1."""
    columns, rows = min(max(len(images), 1), 8), max(1, -(-len(images) // 8))
    side = 105 if columns > 5 else 150
    figure = new_figure(side * columns, (side + 45) * rows)
    for place, (image, caption) in enumerate(zip(images, captions, strict=True), start=1):
        _draw_image(figure.add_subplot(rows, columns, place), image, caption)
    return figure, f"{len(images)} images: {'; '.join(' '.join(c.split()) for c in captions)}."


@plot
def channels(image: Pixels) -> tuple[Figure, str]:
    """An image beside its red, green and blue amounts."""
    figure = new_figure(840, 240)
    whole, *parts = figure.subplots(1, 4)
    _draw_image(whole, image, "the image")
    whole.set(xlabel="column", ylabel="row", xticks=[0, 32, 63], yticks=[0, 32, 63])
    for j, name in enumerate(("red", "green", "blue")):
        _draw_image(parts[j], image[:, :, j], f"channel {j}: {name}")
    figure.colorbar(parts[-1].images[0], ax=parts, ticks=[0, 255], shrink=0.8, label="amount")
    return figure, "An image, then its red, green and blue channels as three grey pictures."


@plot
def neuron(image: Pixels) -> tuple[Figure, str]:
    """Logistic regression drawn as a network."""
    figure = new_figure(840, 320)
    axes = figure.add_subplot(xlim=(0, 840), ylim=(0, 320))
    axes.axis("off")
    axes.imshow(image, extent=(15, 143, 86, 214), interpolation="none", aspect="auto")

    def node(x: float, y: float, text: str, size: float = 0, colour: str = BLUE) -> None:
        axes.plot(x, y, "o", markersize=size, color=colour, markerfacecolor="white", mew=2)
        axes.text(x, y, text, ha="center", va="center")

    for y, j in ((250, 0), (200, 1), (150, 2), (50, image.size - 1)):
        axes.plot([285, 510], [y, 150], color=GREY, linewidth=1.2)
        node(285, y, "", 26)
        axes.text(265, y, f"x[{j}]", ha="right", va="center")
        label = axes.text(375, y + (150 - y) * 0.4, f"× w[{j}]", ha="center", va="center")
        label.set_backgroundcolor("white")
    node(285, 100, "⋮")
    node(550, 150, "add up, add b:\nthe score t\n\np = σ(t)", 125, ORANGE)
    for start, end, text in ((153, 218, "flatten"), (620, 700, "")):
        axes.annotate("", (end, 150), (start, 150), arrowprops={"arrowstyle": "->", "color": INK})
        node((start + end) / 2, 165, text)
    node(765, 150, "p, the probability\nof a cat")
    for x, text in ((79, "image"), (285, "input layer"), (550, "output layer: one neuron")):
        axes.text(x, 298, text, ha="center", weight="bold")
    return figure, (
        "An image is flattened into an input layer of 12,288 numbers. Each is joined by a weight "
        "to one neuron, which adds them up, adds the bias and applies the sigmoid."
    )


@plot
def weights(w: Array, data: ImageSet) -> tuple[Figure, str]:
    """The weights as a picture, between the average images of the two classes."""
    figure = new_figure(700, 320)
    left, middle, right = figure.subplots(1, 3)
    names = short_names(data.class_names, 22)
    for label, axes in enumerate((left, right)):
        average = data.images[data.labels == label].mean(axis=0) / 255
        _draw_image(axes, average, f"the average\n{names[label]!r}")
    draw_weights(middle, w)
    middle.set_title("the weights", size=12)
    return figure, "The weights as a red and blue picture, between the two classes' average images."


def _draw_confusion(axes: Axes, counts: NDArray[np.int_], class_names: Sequence[str]) -> None:
    classes = len(counts)
    axes.imshow(counts, cmap="Blues", vmin=0, vmax=2.2 * counts.max(), aspect="auto")
    axes.set(title="The confusion matrix", xlabel="the model's answer", ylabel="true label")
    if classes > MOST_NAMED:
        return
    names = short_names(class_names, 30 if classes < 4 else 44)
    if classes < 4 and max(map(width, names)) <= 8:
        axes.set_xticks(range(classes), names)
    else:  # the columns have room only for numbers
        axes.set_xticks(range(classes))
        names = [f"{name}  ({k})" for k, name in enumerate(names)]
    axes.set_yticks(range(classes), names)
    size = 17 if classes < 5 else 12 if classes < 13 else 9
    for (truth, answer), count in np.ndenumerate(counts):
        axes.text(answer, truth, str(count), ha="center", va="center", size=size)


@plot
def evidence(test: ImageSet, p: Array, w: Array | None = None) -> tuple[Figure, str]:
    """The confusion matrix, the worst mistakes and any pixel weights.

    `p` is the probability of class 1, or has a column for each class.
    """
    P, y = p if p.ndim == 2 else np.stack((1 - p, p), axis=1), test.labels
    classes, answers = P.shape[1], likeliest(P)
    counts = confusion_matrix(answers, y, classes)
    worst = np.argsort(P[range(len(y)), y], kind="stable")
    worst = worst[answers[worst] != y[worst]][:6]
    heights = max(280, 110 + 22 * min(classes, MOST_NAMED)), 245 if len(worst) else 40
    figure = new_figure(840, sum(heights))
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    if w is None:
        table = top.subplots()
    else:
        table, picture = top.subplots(1, 2)
        draw_weights(picture, w)
        picture.set_title("The weights")
    _draw_confusion(table, counts, test.class_names)
    table.set_box_aspect(1 if classes < 5 else None)
    bottom.suptitle("The worst mistakes" if len(worst) else "No mistakes")
    names = short_names(test.class_names, 17)
    for place, i in enumerate(worst, start=1):
        axes = bottom.add_subplot(1, 6, place)
        _draw_image(axes, test.images[i], f"true label:\n{names[y[i]]}")
        axes.set_xlabel(f"{P[i].max():.0%} sure of\n{names[answers[i]]}", size=12)
    return figure, (
        f"The confusion matrix {counts[:MOST_NAMED, :MOST_NAMED].tolist()} with true labels as "
        f"rows, and the {len(worst)} worst mistakes."
    )
