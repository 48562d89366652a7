"""The wiring that every lab shares: controls in, picture and status out."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from threading import RLock
from typing import Any

import numpy as np

from helpers.errors import InputError, describe
from helpers.labs.controls import Control, versions
from helpers.labs.scene import Scene, Status
from helpers.labs.widget import LabWidget
from helpers.plots.canvas import course_style, render, to_png
from helpers.plots.words import plain


class Lab:
    """`draw` makes a Scene, and each change of a control calls its `move`.

    `title` describes the picture for readers who cannot see it.
    """

    def __init__(self, title: str, draw: Callable[..., Scene], **controls: Control) -> None:
        self.controls = controls
        self.values = {name: control.value for name, control in controls.items()}
        self._lock = RLock()  # a control can be moved while a cell is running
        self._frames, self._svg = count(), ""

        # Every scene is drawn now. Later, the course's style could leak into a running cell.
        self._scenes = {}
        with course_style():
            for version in versions(controls):
                scene = draw(**version)
                backdrop = b64encode(to_png(scene.backdrop())).decode()
                self._scenes[tuple(version.values())] = scene, backdrop

        described = {name: {"kind": type(c).__name__, **asdict(c)} for name, c in controls.items()}
        self.widget = LabWidget(title=title, controls=described)
        self.widget.on_msg(lambda _, values, __: self.set(**values))
        self.set()

    @np.errstate(all="ignore")  # a wild setting may overflow, and a warning would move the lab
    def set(self, **values: Any) -> Status:
        """Move some controls. The browser always gets an answer, because it waits for one."""
        with self._lock, self.widget.hold_sync():
            try:
                self.values |= {name: self.controls[name].accept(v) for name, v in values.items()}
            except InputError as error:
                self.status = Status("Nothing has changed.", str(error))
            else:
                self.status = self._move()
            frame = {"number": next(self._frames), "values": dict(self.values), "svg": self._svg}
            self.widget.frame = frame | self.status._asdict()
            return self.status

    def _move(self) -> Status:
        values = dict(self.values)
        chosen = tuple(values.pop(name) for name, c in self.controls.items() if c.redraws)
        self.scene, self.widget.backdrop = self._scenes[chosen]
        try:
            status = self.scene.move(**values)
            self.widget.axes, self._svg = self.scene.axes_layer(), self.scene.moving_layer()
        except Exception as error:  # Jupyter would hide it, and the lab would freeze
            return Status("This lab hit an error.", describe(error))
        return status

    def _ipython_display_(self) -> None:
        with self._lock, course_style():
            settings = [f"{c.label} = {_text(self.values[n])}" for n, c in self.controls.items()]
            caption = f"{self.status}\n[{', '.join(settings)}]"
            self.widget.show_with_still(render(self.scene.figure), caption)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else plain(value, 6)
