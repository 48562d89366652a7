"""A lab's picture, in two layers.

Axes, labels and data never move, so they are drawn once, as a PNG. The few artists that do move
are drawn at each change as a small SVG, which the browser lays on top. That is quick to make
and to send, and sharp on any screen.
"""

from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from PIL import Image

from helpers.models.inputs import Array
from helpers.plots.canvas import render

WIDTH = 880  # fits beside JupyterLab's file browser in a window 1,280 pixels wide
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


@dataclass
class Scene:
    figure: Figure
    move: Callable[..., str]  # takes the controls' values, moves the artists, says what happened

    def __post_init__(self) -> None:
        everything = [artist for axes in self.figure.axes for artist in axes.get_children()]
        self.moving = sorted(filter(Artist.get_animated, everything), key=Artist.get_zorder)

    def backdrop(self) -> Image.Image:
        """Everything that stands still. Drawing it fixes the layout for good."""
        for artist in self.moving:
            artist.set_visible(False)
        picture = render(self.figure)
        self.figure.set_layout_engine("none")
        for artist in self.moving:
            artist.set_visible(True)
        return picture

    def overlay(self) -> bytes:
        """Everything that moves."""
        file = StringIO()
        renderer = RendererSVG(*self.figure.bbox.size, file, metadata=_NO_METADATA)
        for artist in self.moving:
            artist.draw(renderer)
        renderer.finalize()
        return file.getvalue().encode()


def moving_line(axes: Axes, colour: str, **style: Any) -> Line2D:
    """An empty line for `move` to fill. It never rescales the axes."""
    line = Line2D([], [], color=colour, animated=True, snap=False, **style)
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
