"""Call a learner's function so that it cannot hang, flood the page or damage the caller's data."""

import inspect
import math
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from helpers.errors import LIBRARIES, InputError

MOST_TEXT = 2000  # characters of printed text that are kept
MOST_MEMORY = 100e6  # bytes that a loop may gain
MOST_NUMBERS = 1e8  # in one variable
EDITED = "<edited>"  # the file name of code that `check` has changed, which gets less room
MOST_EDITED_NUMBERS = 1e6


class EndlessLoop(Exception):
    """The error of a call that had to be stopped."""


class _Stop(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@dataclass(frozen=True)
class Outcome:
    value: Any  # None if there was an error
    printed: str
    error: BaseException | None
    arguments: tuple[Any, ...]  # as the function left them
    lines: int  # how many of the learner's lines ran
    calls: int  # how many Python functions were called, in libraries too


def guarded(
    function: Callable[..., Any],
    *arguments: Any,
    seconds: float = 3,
    lines: float = math.inf,
    grace: float = 0,
) -> Outcome:
    """Call the function on copies of its arrays. Only an interrupt from outside is raised.

    A loop in the learner's code is stopped after `seconds`, once `lines` lines have run, or when
    it has gained MOST_MEMORY. With `lines`, it is also stopped as soon as a variable is huge.
    Counting memory slows a loop about fourfold, so a slider can put it off for `grace` seconds.
    """
    copies = tuple(a.copy("K") if isinstance(a, np.ndarray) else a for a in arguments)
    watch, capture, debugger = _Watch(seconds, lines, grace), _Capture(), sys.gettrace()
    value = None
    error: BaseException | None = None
    try:
        sys.stdout = capture
        with np.errstate(all="ignore"):
            sys.settrace(watch.enter)
            try:
                value = function(*copies)
            finally:
                sys.settrace(debugger)
    except _Stop as stop:
        error = (
            stop.args[0]
            if stop.args
            else EndlessLoop("A loop was stopped, because it did not end.")
        )
        error.__traceback__ = stop.__traceback__
    except (Exception, SystemExit) as raised:
        error = raised
    finally:
        capture.release()
        if watch.started_tracemalloc:
            tracemalloc.stop()
    if watch.interrupt:  # a bare `except` of the learner's caught it
        raise watch.interrupt
    return Outcome(value, capture.text, error, copies, watch.lines, watch.calls)


class _Watch:
    """Python tells this about each line of the learner's that is about to run."""

    def __init__(self, seconds: float, most_lines: float, grace: float) -> None:
        self.seconds, self.most_lines, self.grace = seconds, most_lines, grace
        self.lines = self.calls = 0
        self.start: float | None = None
        self.memory: int | None = None
        self.started_tracemalloc = False
        self.interrupt: BaseException | None = None

    def enter(self, frame: FrameType, event: str, _: Any) -> Any:
        self.calls += 1
        if frame.f_code.co_filename.startswith(LIBRARIES):
            return None
        # A generator resumes part way. The start of any other call is not a loop starting again,
        # and must not be stopped: the call may be the handler of a signal.
        previous = (frame.f_lineno or 0) if frame.f_code.co_flags & inspect.CO_GENERATOR else 0
        furthest = ticks = 0

        def step(frame: FrameType, event: str, detail: Any) -> Any:
            nonlocal previous, furthest, ticks
            try:
                if event == "exception":
                    self.remember(detail[1])
                elif event == "line":
                    self.lines += 1
                    line = frame.f_lineno or 0
                    if line <= previous and self.is_too_long():  # a loop is starting again
                        raise _Stop
                    if self.most_lines < math.inf:
                        self.measure(frame)
                    # Python 3.11 reports `while True: pass` once only, so ask for ticks.
                    if sys.version_info < (3, 12):
                        frame.f_trace_opcodes = line > furthest
                    previous, furthest, ticks = line, max(line, furthest), 0
                elif (ticks := ticks + 1) > 1000:
                    self.lines += 1
                    if self.is_too_long():
                        raise _Stop
            except BaseException as raised:
                self.remember(raised)
                raise
            return step

        return step

    def remember(self, raised: BaseException) -> None:
        if not isinstance(raised, Exception | SystemExit | GeneratorExit | _Stop):
            self.interrupt = raised

    def measure(self, frame: FrameType) -> None:
        """Nothing can stop NumPy part way, so a huge value is caught before the next line."""
        is_edited = frame.f_code.co_filename == EDITED
        most = MOST_EDITED_NUMBERS if is_edited else MOST_NUMBERS
        for name, value in frame.f_locals.items():
            # In edited code, any whole number can end up as a size or as a power.
            size = abs(value) if is_edited and type(value) is int else 1
            while type(value) in (list, tuple) and value and size <= most:
                size, value = size * max(len(value), 2), value[0]  # as NumPy finds a shape
            if type(value) is np.ndarray:
                size *= value.size
                self.lines += is_edited and size // 10_000  # so that slow lines count for more
            if size > most:
                says = f"`{name}` is far too large, or `{name}` has been put inside itself."
                raise _Stop(InputError(says))

    def is_too_long(self) -> bool:
        now = time.monotonic()
        self.start = self.start or now  # a slow import before the loop does not count
        if self.lines > self.most_lines or now - self.start > self.seconds:
            return True
        if now - self.start < self.grace:
            return False
        if not tracemalloc.is_tracing():
            self.started_tracemalloc = True
            tracemalloc.start()
        memory = tracemalloc.get_traced_memory()[0]
        self.memory = memory if self.memory is None else self.memory
        return memory - self.memory > MOST_MEMORY


class _Capture:
    """Stands in for sys.stdout. It keeps what this thread prints, and passes on the rest."""

    def __init__(self) -> None:
        self.stream, self.text = sys.stdout, ""
        self.thread: int | None = threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:
            return self.stream.write(text)
        self.text += text[: MOST_TEXT - len(self.text)]
        return len(text)

    def release(self) -> None:
        self.thread = None
        # Calls on two threads can end in either order.
        while isinstance(top := sys.stdout, _Capture) and top.thread is None:
            sys.stdout = top.stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
