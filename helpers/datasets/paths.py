"""Where the files that come with the course are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# An installed copy carries them inside the package. In a checkout they sit beside it.
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"
