"""The look that every figure shares, and the way a figure reaches the notebook.

Nothing here touches pyplot, whose "current figure" is not safe while a lab is running.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from html import escape
from io import BytesIO
from typing import Any, ParamSpec

import matplotlib.style
from IPython.display import display
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import Locator, NullLocator
from PIL import Image

from helpers.plots.words import plain

# Blue against red or orange stays distinct for colour-blind readers. Green would not.
BLUE, ORANGE, RED = "#0072B2", "#E69F00", "#CC3311"
GREY, INK = "#8A8A8A", "#222222"

SHARPNESS = 2  # image pixels per screen pixel
_CJK = ["Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK JP", "Microsoft YaHei", "Yu Gothic"]
STYLE: dict[str, Any] = {
    "font.family": ["DejaVu Sans", *(f for f in _CJK if f in fontManager.get_font_names())],
    "font.size": 13,
    "text.parse_math": False,  # a $ in a column's name is only a $
    "axes.titlesize": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "legend.fontsize": 12,
    "legend.framealpha": 0.9,
    "legend.edgecolor": "none",
    "lines.linewidth": 2.2,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.06,
}

# Text that only a screen reader finds. An untrusted notebook keeps these styles, but no aria-label.
UNSEEN = "width: 1px; height: 1px; overflow: hidden; white-space: nowrap"

Inputs = ParamSpec("Inputs")


@contextmanager
def course_style() -> Iterator[None]:
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as an empty box
        yield


def new_figure(width: int, height: int) -> Figure:
    """A figure of this size in screen pixels. At 72 dpi, a font's point is one pixel too."""
    return Figure(figsize=(width / 72, height / 72), dpi=72, layout="constrained")


class _RoundPowers(Locator):
    """A few powers of ten, with their triples if there is room. It suits any limits."""

    def __call__(self) -> list[float]:
        assert self.axis
        low, high = (math.log10(end) for end in self.axis.get_view_interval())
        stride = math.ceil((high - low) / 6)
        powers = range(stride * math.floor(low / stride), math.floor(high) + 1, stride)
        return [k * 10.0**power for power in powers for k in ((1, 3) if high - low < 3 else (1,))]


def log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis with plain numbers, where they are short."""
    axis.set_major_locator(_RoundPowers())
    axis.set_major_formatter(lambda x, _: plain(x) if 1e-4 <= x < 1e5 else f"{x:.0e}")
    axis.set_minor_locator(NullLocator())


def to_png(picture: Image.Image) -> bytes:
    """256 colours are plenty for a plot, and keep stored notebooks small."""
    file = BytesIO()
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


def render(figure: Figure) -> Image.Image:
    file = BytesIO()
    figure.savefig(file, format="raw", dpi=72 * SHARPNESS)
    width, height = (int(inches * 72 * SHARPNESS + 1e-8) for inches in figure.get_size_inches())
    return Image.frombytes("RGBA", (width, height), file.getvalue()).convert("RGB")


def show(picture: Image.Image, alt: str, extra: dict[str, Any] | None = None) -> None:
    """Put a picture in the notebook, with `alt` for readers who cannot see it."""
    bundle = {"image/png": to_png(picture), "text/plain": alt, **(extra or {})}
    metadata = {"image/png": {"alt": alt, "width": picture.width // SHARPNESS}}
    display(bundle, metadata=metadata, raw=True)


def tell_screen_readers(alt: str) -> None:
    """JupyterLab and nbconvert drop a PNG's alternative text, so unseen text repeats it."""
    display({"text/html": f'<div style="{UNSEEN}">{escape(alt)}</div>'}, raw=True)


def plot(draw: Callable[Inputs, tuple[Figure, str]]) -> Callable[Inputs, None]:
    """Decorate a function that returns a figure and its alternative text, so that it shows it."""

    @wraps(draw)
    def draw_and_show(*args: Inputs.args, **kwargs: Inputs.kwargs) -> None:
        with course_style():
            figure, alt = draw(*args, **kwargs)
            show(render(figure), alt)
        tell_screen_readers(alt)

    return draw_and_show
