"""Fit, judge and predict in one call, for tables and for images."""

import lazy_loader

# Tables and photos need different libraries, so each is loaded when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["photos", "table"])
