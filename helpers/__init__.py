"""Everything the lessons import. __init__.pyi lists the names, and docs/names.md describes them.

A module is loaded when one of its names is first used. So `import helpers` is quick, and a lesson
never loads a library that only another lesson needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
