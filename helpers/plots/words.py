"""Numbers as a beginner would write them, and the room that text takes."""

import unicodedata
from decimal import Decimal


def plain(number: float, digits: int = 3) -> str:
    """To so many significant digits: 18,200 and 0.0000234, not 1.82e+04 and 2.34e-05."""
    short = f"{number:.{digits}g}"
    return f"{Decimal(short):,f}" if 1e-7 <= abs(float(short)) < 1e12 else short


def plain_beside(number: float, other: float) -> str:
    """With enough digits to show on which side of `other` the number lies."""
    for digits in range(3, 17):
        if (float(f"{number:.{digits}g}") - other) * (number - other) > 0:
            return plain(number, digits)
    return plain(number)


def width(text: str) -> int:
    """In Latin letters. Hangul and Chinese characters are twice as wide."""
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
