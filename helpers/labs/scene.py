"""A lab's picture, in layers.

Labels and data never move, so they are drawn once, as a PNG. The few artists that do move are
drawn at each change as a small SVG, which the browser lays on top. That is quick to make and to
send, and sharp on any screen. An axis whose limits can change has an SVG of its own, because it
is slow to draw and changes seldom.
"""

from collections.abc import Callable, Sequence
from io import StringIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from PIL import Image

from helpers.models.inputs import Array
from helpers.plots.canvas import render

WIDTH = 800  # in screen pixels. A narrower notebook shrinks the picture to fit.
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Status(NamedTuple):
    """The words under the picture."""

    headline: str  # in bold
    detail: str = ""
    last: int | None = None  # where Play must stop, if before the end of its slider

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"


class Scene:
    """`move` takes the controls' values, moves the animated artists, and says what happened."""

    def __init__(self, figure: Figure, move: Callable[..., Status]) -> None:
        self.figure, self.move = figure, move
        everything = [artist for axes in figure.axes for artist in axes.get_children()]
        self.animated = sorted(filter(Artist.get_animated, everything), key=Artist.get_zorder)
        self._axes = [artist for artist in self.animated if isinstance(artist, Axis)]
        self._moving = [artist for artist in self.animated if not isinstance(artist, Axis)]
        self._limits: list[Any] = []
        self._axes_layer = ""

    def backdrop(self) -> Image.Image:
        """Everything that stands still. Drawing it fixes the layout for good."""
        for axis in self._axes:
            axis.labelpad = 30  # keep room for longer numbers
        self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
        self.figure.set_layout_engine(None)
        for axis in self._axes:
            axis.labelpad = 3
        for artist in self.animated:
            artist.set_visible(False)
        picture = render(self.figure)
        for artist in self.animated:
            artist.set_visible(True)
        return picture

    def axes_layer(self) -> str:
        limits = [tuple(axis.get_view_interval()) for axis in self._axes]
        if limits != self._limits:
            self._limits, self._axes_layer = limits, self._svg(self._axes)
        return self._axes_layer

    def moving_layer(self) -> str:
        return self._svg(self._moving)

    def _svg(self, artists: Sequence[Artist]) -> str:
        file = StringIO()
        renderer = RendererSVG(*self.figure.bbox.size, file, metadata=_NO_METADATA)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        return file.getvalue()


def moving_line(axes: Axes, colour: str, **style: Any) -> Line2D:
    """An empty line for `move` to fill. It never rescales the axes."""
    line = Line2D([], [], color=colour, animated=True, snap=False, in_layout=False, **style)
    axes.add_line(line)
    return line


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Array:
    """Many separate strokes as the data of one line, which is far quicker than many lines."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.array([[x0, x1, gap], [y0, y1, gap]]).transpose(0, 2, 1).reshape(2, -1)


def moving_dots(axes: Axes, colour: str, size: float) -> Callable[[Array, Array], None]:
    """Returns a function that places dots. Each is a very short stroke with round ends."""
    line = moving_line(axes, colour, linewidth=size, solid_capstyle="round", alpha=0.75)
    hair = np.ptp(axes.get_xlim()) / 5000
    return lambda x, y: line.set_data(segments(x, y, x + hair, y))


def moving_axis(axes: Axes) -> Callable[[Array], None]:
    """Returns a function that widens the y axis from its present limits, to hold some values.

    Everything in these axes must then be animated. The axis grows by quarters of its length, so
    that it mostly stands still.
    """
    scale = axes.yaxis.get_transform()
    low, high = scale.transform(np.array(axes.get_ylim()))
    quarter = (high - low) / 4
    axes.yaxis.set_animated(True)

    def hold(values: Array) -> None:
        places = scale.transform(values)
        places = places[np.isfinite(places)]
        below = np.ceil((low - places.min(initial=low)) / quarter)
        above = np.ceil((places.max(initial=high) - high) / quarter)
        ends = np.array([low - below * quarter, high + above * quarter])
        limits = tuple(scale.inverted().transform(ends).clip(-1e300, 1e300))
        if limits != axes.get_ylim():
            axes.set_ylim(limits)

    return hold
