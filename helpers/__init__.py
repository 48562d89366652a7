"""Everything the lessons import. docs/names.md describes each name."""

from importlib import import_module
from typing import Any

# A module is loaded when one of its names is first used. So `import helpers` is quick, and a
# lesson never loads a library that only another lesson needs.
_MODULES = {
    "paths": ["DATA"],
    "synthetic": ["make_line", "make_labels"],
    "linear": ["SimpleLinear", "LinearRegression"],
    "logistic": ["LogisticRegression", "sigmoid"],
    "evaluation": ["wilson_interval"],
    "images": ["ImageSet", "flatten", "hold_out"],
    "sources": ["load_cats"],
    "photos": ["load_image"],
    "reporting": ["report"],
    "tables": ["read_table", "fit_table"],
    "exercises": ["check", "hint", "solution"],
    "labs.by_hand": ["data_lab", "line_lab", "sigmoid_lab"],
    "labs.regression": ["descent_lab", "scaling_lab"],
    "labs.classification": ["boundary_lab", "image_lab"],
    "labs.threshold": ["threshold_lab"],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}
__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"helpers has no {name!r}")
    return getattr(import_module(f"helpers.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "plots"]
