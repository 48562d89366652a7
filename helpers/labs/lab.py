"""The wiring that every lab shares: controls in, picture and sentence out."""

import math
import textwrap
from collections.abc import Callable
from html import escape
from threading import RLock
from typing import Any

import ipywidgets as widgets
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from helpers.errors import describe
from helpers.labs.scene import WIDTH, Scene
from helpers.plots.canvas import (
    INK,
    SHARPNESS,
    course_style,
    render,
    show,
    tell_screen_readers,
    to_png,
)
from helpers.plots.words import plain


def slider(label: str, value: float, low: float, high: float, step: float, kind: Any = None) -> Any:
    return (kind or widgets.FloatSlider)(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f".{max(0, math.ceil(-math.log10(step)))}f",
        style={"description_width": "90px"},
        layout={"width": "365px"},
    )


class Lab:
    """`build(switch)` draws a Scene. Each change of a control calls its `move`.

    The controls' values are passed by name. The one called "switch" chooses between two scenes
    instead, and the one called "epoch" gets a play button.
    """

    def __init__(self, title: str, build: Callable[[bool], Scene], **controls: Any) -> None:
        self.title, self.build, self.controls = title, build, controls
        self.defaults = self.values()
        self.sentence = ""
        self._lock = RLock()  # a slider's callback can run while a cell is running
        with course_style():
            self.scenes = [build(on) for on in (False, True)[: 1 + ("switch" in controls)]]
            self._backdrops = [to_png(scene.backdrop()) for scene in self.scenes]

        layer = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self.overlay = widgets.Image(format="svg+xml", layout={**layer, "order": "1"})
        self.backdrop = widgets.Image(format="png", layout=layer)
        self.status = widgets.HTML(layout={"min_height": "66px"})
        self.reset_button = widgets.Button(description="Reset", layout={"width": "80px"})
        self.reset_button.on_click(self.reset)
        row = [*controls.values(), self.reset_button]
        if epoch := controls.get("epoch"):
            step = max(1, epoch.max // 100)
            self.play = widgets.Play(epoch.value, max=epoch.max, step=step, interval=100)
            widgets.jslink((self.play, "value"), (epoch, "value"))
            row.insert(row.index(epoch) + 1, self.play)
        self.widget = widgets.VBox(
            [
                widgets.HBox(row, layout={"flex_flow": "row wrap", "grid_gap": "0 6px"}),
                widgets.GridBox([self.overlay, self.backdrop]),
                self.status,
            ],
            layout={"max_width": f"{WIDTH}px"},
        )
        for control in controls.values():
            control.observe(self.update, "value")
        self.update()

    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def update(self, _: object = None) -> None:
        with self._lock:
            values = self.values()
            on = values.pop("switch", False)
            self.scene = self.scenes[on]
            try:
                self.sentence = self.scene.move(**values)
                self.overlay.value = self.scene.overlay()
                self.backdrop.value = self._backdrops[on]  # sent only if it has changed
            except Exception as error:  # JupyterLab would swallow it, and the lab would freeze
                self.sentence = f"This lab hit an error. {describe(error)}"
            first, stop, rest = escape(self.sentence).partition(". ")
            self.status.value = (
                '<div role="status" style="line-height: 1.5; white-space: pre-wrap">'
                f"<b>{first}{stop}</b>{rest}</div>"
            )

    def reset(self, _: object = None) -> None:
        if "epoch" in self.controls:
            # ipywidgets 8 calls the trait "playing", and ipywidgets 7 calls it "_playing".
            self.play.playing = self.play._playing = False
        for name, value in self.defaults.items():
            self.controls[name].value = value

    def _ipython_display_(self) -> None:
        """Show the live lab, with a still picture for viewers that have no kernel."""
        settings = ", ".join(f"{c.description} = {_text(c.value)}" for c in self.controls.values())
        caption = f"{self.sentence}\n[{settings}] Run the cell to get the sliders."
        with self._lock, course_style():
            still = _with_caption(render(self.scene.figure), caption)
        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        show(still, f"{self.title} {caption}", {"application/vnd.jupyter.widget-view+json": view})
        tell_screen_readers(self.title)


def _text(value: float) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else plain(value, 4)


def _with_caption(picture: Image.Image, caption: str) -> Image.Image:
    lines = [line for part in caption.splitlines() for line in textwrap.wrap(part, 120)]
    font, pitch = ImageFont.truetype(findfont("DejaVu Sans"), 13 * SHARPNESS), 19 * SHARPNESS
    page = Image.new("RGB", (picture.width, picture.height + pitch * (len(lines) + 1)), "white")
    page.paste(picture)
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((pitch, picture.height + pitch * (number + 0.5)), line, INK, font)
    return page
