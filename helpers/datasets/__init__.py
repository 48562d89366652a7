"""Made-up data, tables, images and photos."""

import lazy_loader

# These need libraries that the first lessons do not, so each is loaded when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["catvnoncat", "folders", "photos"])
