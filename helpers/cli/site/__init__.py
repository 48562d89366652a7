"""The course as a website: pages to read, and JupyterLite to run the lessons in.

The builder is loaded late, because only the extra "site" installs its libraries.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"builder": ["build"]})
