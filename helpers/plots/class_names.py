"""Class names that fit in a figure, and can still be told apart."""

from collections.abc import Sequence

from matplotlib import rcParams
from matplotlib.font_manager import FontProperties, findfont, get_font

from helpers.plots.words import width


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Each name within `room` letters. If names then look the same, they get their numbers too."""
    names = [" ".join(name.split()) for name in names]
    short = [_shorten(name, [n for n in names if n != name], room) for name in names]
    if len({*map(_as_drawn, short)}) == len(short):
        return short
    return [f"{k}: {_cut(name, room - 3)}" for k, name in enumerate(short)]


def _shorten(name: str, others: list[str], room: int) -> str:
    """Keep the start of the name, unless it differs from another only after that."""
    starts = (name[:end] for end in range(len(name), 0, -1))
    shared = next((s for s in starts if any(other.startswith(s) for other in others)), "")
    if width(name) <= room or width(shared) < room - 4:
        return _cut(name, room)
    start = max(shared.rfind(" ") + 1, len(shared) - room // 4)
    while width(name[start - 1 :]) < room:  # there is room for more of it
        start -= 1
    return _cut(f"…{name[start:]}", room)


def _cut(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return next(text[:end] for end in range(room, -1, -1) if width(text[:end]) < room) + "…"


def _as_drawn(text: str) -> str:
    """Signs that no font has are all drawn as the same box."""
    fonts = [
        get_font(findfont(FontProperties(family=[family]))) for family in rcParams["font.family"]
    ]
    return "".join(s if any(font.get_char_index(ord(s)) for font in fonts) else "□" for s in text)
