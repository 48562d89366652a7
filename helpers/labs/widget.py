"""A lab in the notebook: live while its kernel runs, and a still picture at any other time."""

import textwrap
from html import escape
from pathlib import Path

import anywidget
import traitlets
from IPython.display import display
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from helpers.plots.canvas import INK, SHARPNESS, UNSEEN, show, to_png

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SPARE = {"image/png": {"width": 1, "height": 1}}
RESUME = "This is a still picture. To get the sliders, choose Run > Run All Cells."


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class LabWidget(anywidget.AnyWidget):
    """The browser sends the controls' values. One message comes back, with all that changed."""

    _esm, _css = _read("widget.js"), _read("widget.css")
    title = traitlets.Unicode().tag(sync=True)
    controls = traitlets.Dict().tag(sync=True)
    backdrop = traitlets.Unicode().tag(sync=True)  # a PNG, in base 64
    axes = traitlets.Unicode().tag(sync=True)  # an SVG of the axes whose limits can change
    frame = traitlets.Dict().tag(sync=True)  # the values, the status, and an SVG of what moves

    def show_with_still(self, picture: Image.Image, caption: str) -> None:
        """A viewer that runs no widgets picks the still picture from the first output.

        Jupyter picks the widget even when its kernel is gone, and shows an error. So a spare copy
        of the picture follows, one pixel in size, and still.css puts it in the error's place.
        """
        caption = f"{caption}\n{RESUME}"
        still = _with_caption(picture, caption)
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
        show(still, f"{self.title} {caption}", {WIDGET_VIEW: view})
        note = f'<div class="lab-note" style="{UNSEEN}">{escape(self.title)}</div>'
        display({"text/html": f"{note}<style>{_read('still.css')}</style>"}, raw=True)
        display({"image/png": to_png(still)}, metadata=SPARE, raw=True)


def _with_caption(picture: Image.Image, caption: str) -> Image.Image:
    lines = [line for part in caption.splitlines() for line in textwrap.wrap(part, 108)]
    font, pitch = ImageFont.truetype(findfont("DejaVu Sans"), 13 * SHARPNESS), 19 * SHARPNESS
    page = Image.new("RGB", (picture.width, picture.height + pitch * (len(lines) + 1)), "white")
    page.paste(picture)
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((pitch, picture.height + pitch * (number + 0.5)), line, INK, font)
    return page
