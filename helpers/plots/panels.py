"""Single panels that both the figures and the labs use."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from helpers.datasets.images import SHAPE, Pixels
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.least_squares import least_squares
from helpers.models.simple_linear import START
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE, RED

FOR_AND_AGAINST = LinearSegmentedColormap.from_list("", [BLUE, "white", RED])
CURVE_LOOKS = [(RED, "-"), (INK, "--"), (BLUE, "-."), (ORANGE, ":")]
CLASS_LOOKS = [(BLUE, "o"), (ORANGE, "^"), ("#009E73", "s"), (RED, "D"), (GREY, "v"), (INK, "P")]
FEATURE_NAMES = ("feature 1", "feature 2")
Range = tuple[float, float]


def padded(values: Array, margin: float = 0.05) -> Range:
    room = margin * (np.ptp(values) or 1)
    return values.min() - room, values.max() + room


def some(m: int, most: int = 500) -> slice:
    """Picks at most `most` of m examples for drawing. Training always uses them all."""
    return slice(None, None, -(-m // most))


def draw_points(axes: Axes, x: Array, y: Array, xlabel: str = "x", ylabel: str = "y") -> None:
    axes.plot(x, y, "o", color=BLUE, markersize=4.5, markeredgewidth=0, alpha=0.6)
    axes.set(xlabel=xlabel, ylabel=ylabel, xlim=padded(x), ylim=padded(y, 0.15))


def draw_curves(axes: Axes, x: ArrayLike, named: dict[str, Array]) -> None:
    """Each curve has its own dashes as well as its own colour."""
    for (name, values), (colour, dashes) in zip(named.items(), cycle(CURVE_LOOKS), strict=False):
        axes.plot(x, values, color=colour, linestyle=dashes, label=name)
    if named:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def draw_lines(axes: Axes, x: Array, lines: dict[str, tuple[float, float]]) -> None:
    """A straight line across the range of x, for each named (w, b)."""
    ends = np.array([x.min(), x.max()])
    draw_curves(axes, ends, {name: w * ends + b for name, (w, b) in lines.items()})


def loss_window(x: Array, y: Array, start: ArrayLike = START) -> tuple[Range, Range]:
    """Ranges of w and b that hold the start and the best line. If their units allow, a square."""
    if np.ptp(x) == 0:
        raise InputError("Every x is the same, so no slope can be found. Use at least two values.")
    best = np.append(*least_squares(x[:, None], y))
    scale = (y.std() or 1) / np.array([x.std(), 1])  # changes of w and of b that are easy to see
    half = 1.15 * np.maximum(np.abs(best - start), scale / 2)
    if half.max() < 4 * half.min():
        half[:] = half.max()
    (w, b), (half_w, half_b) = (2 * best + start) / 3, half
    return (w - half_w, w + half_w), (b - half_b, b + half_b)


def draw_loss_map(
    axes: Axes, x: Array, y: Array, start: ArrayLike = START, mark_best: bool = True
) -> None:
    """The contours of the mean squared error. They are ellipses around the best (w, b)."""
    w_range, b_range = loss_window(x, y, start)
    (w,), b = least_squares(x[:, None], y)
    turn = np.linspace(0, 2 * np.pi, 400)
    # A move of (dw, db) from the best line adds (dw × std)² + (dw × mean + db)² to the loss.
    dw = np.cos(turn) / x.std()
    db = np.sin(turn) - dw * x.mean()
    width, height = np.ptp(w_range), np.ptp(b_range)
    outer = np.sqrt(height**2 + width**2 * np.mean(x**2)) / 2
    for size in outer * 1.6 ** np.arange(1.0, -8, -1):
        axes.fill(w + size * dw, b + size * db, facecolor=(BLUE, 0.06), edgecolor=GREY, lw=0.6)
    if mark_best:
        axes.plot(w, b, "*", color=INK, markersize=13)
    axes.set(title="Loss contours (darker is lower)", xlabel="weight w", ylabel="bias b")
    axes.set(xlim=w_range, ylim=b_range, aspect="equal" if np.isclose(width, height) else "auto")
    axes.locator_params(nbins=5)


def draw_agreement(axes: Axes, y: Array, name: str) -> None:
    """Empty axes of true against predicted values, with the diagonal where they agree."""
    ends = padded(y)
    axes.plot(ends, ends, "--", color=INK, linewidth=1.2)
    axes.set(xlabel=f"predicted {name}", ylabel=f"true {name}", xlim=padded(y, 0.2), ylim=ends)


def draw_labels(axes: Axes, x: Array, y: Array) -> None:
    """One feature across, and the label, 0 or 1, up."""
    for label, (colour, marker) in enumerate(CLASS_LOOKS[:2]):
        axes.plot(x[y == label], y[y == label], marker, color=colour, alpha=0.7)
    axes.set(xlabel="x", ylabel="label y, and prediction", xlim=padded(x), ylim=(-0.1, 1.1))


def draw_markers(
    axes: Axes, X: Array, shown: dict[str, Array], names: Sequence[str], size: float
) -> None:
    """Two features on the axes. Each class's rows get their own marker and their own colour."""
    for (name, rows), (colour, marker) in zip(shown.items(), cycle(CLASS_LOOKS), strict=False):
        axes.plot(*rows.T, marker, color=colour, markersize=size, label=name)
    axes.set(xlabel=names[0], ylabel=names[1], xlim=padded(X[:, 0]), ylim=padded(X[:, 1]))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0, borderaxespad=0)


def draw_classes(axes: Axes, X: Array, y: Array) -> None:
    """Every example, for labels 0 and 1."""
    draw_markers(axes, X, {f"y = {label}": X[y == label] for label in (0, 1)}, FEATURE_NAMES, 5)


def draw_probability_rows(axes: Axes, y: Array) -> Array:
    """Empty axes with a row for each label. Returns a height for each example, spread out."""
    axes.set(xlabel="predicted probability of 1", ylabel="true label")
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.5, 1.5))
    axes.set_yticks([0, 1])
    axes.axhline(0.5, color=GREY, linewidth=0.6)
    return y + np.random.default_rng(99).uniform(-0.35, 0.35, len(y))


def weight_colours(w: Array) -> Pixels:
    """Each pixel's three weights added up: red where brightness counts for 1, blue for 0."""
    total = w.reshape(SHAPE).sum(axis=2)
    return FOR_AND_AGAINST(0.5 + 0.5 * total / (np.abs(total).max() or 1), bytes=True)


def draw_weights(axes: Axes, w: Array) -> AxesImage:
    axes.set(xticks=[], yticks=[], xlabel="red: bright here raises p\nblue: dark here raises p")
    axes.spines[:].set_visible(False)
    return axes.imshow(weight_colours(w), interpolation="none")
