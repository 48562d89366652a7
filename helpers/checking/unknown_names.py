"""Explain a name or an attribute that Python could not find."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from types import ModuleType

import numpy as np

from helpers.checking.catalogue import CATALOGUE
from helpers.checking.example import kind_of
from helpers.checking.failure import Failure
from helpers.checking.source import own_names

IMPORTS = {
    "np": "import numpy as np",
    "math": "import math",
    "plt": "import matplotlib.pyplot as plt",
    "pd": "import pandas as pd",
}
LIST_METHODS = {"count": "np.sum({} == value)", "index": "np.argmax({} == value)"}
NUMPY_NAMES = {"ln": "log", "avg": "mean", "average": "mean", "stdev": "std", "length": "size"}


def unknown_name(failure: Failure, name: str) -> Iterator[str]:
    own = own_names(failure.tree) if failure.node else []
    parent = failure.node and failure.parent(failure.node)
    is_called = getattr(parent, "func", None) is failure.node is not None
    if hasattr(failure.scope.get("self"), name) and "self" in own:
        yield f"`{name}` belongs to the model, so write `self.{name}`."
    if isinstance(failure.error, UnboundLocalError):
        yield f"`{name}` is used before it has a value. Give it one in an earlier line."
    if name in IMPORTS:
        yield f"`{name}` is not imported. Run `{IMPORTS[name]}` first."
    if name == "numpy":
        yield "NumPy is imported under a short name. Write `np` in place of `numpy`."
    if name == "e":
        yield "Python has no name `e`. For e to the power t, write `np.exp(t)`."
    if name in CATALOGUE and is_called:
        yield (
            f"`{name}` is not defined in this notebook yet. If an earlier cell defines it, run "
            "that cell. If it is from another lesson, copy it into this cell."
        )
    if is_called and hasattr(np, NUMPY_NAMES.get(name, name)):
        yield f"Python has no `{name}` of its own. Write `np.{NUMPY_NAMES.get(name, name)}`."
    for other in [*own, "True", "False", "None"]:
        if other.lower() == name.lower():
            yield f"`{name}` is not defined. Capital letters matter: did you mean `{other}`?"
    if name in ("m", "n"):
        yield f"{name} has no value inside your function. Count it first, with len(…) or .shape."
    for j in range(1, len(name)):
        if name[:j] in own and name[j:] in own and name[0] != "d":
            yield f"`{name}` is read as one name. Python needs * to multiply."
    functions = [k for k, v in (vars(builtins) | failure.scope).items() if callable(v)]
    for nearest in get_close_matches(name, functions if is_called else own, 1, 0.7):
        yield f"`{name}` is not defined. The nearest name is `{nearest}`."
    if own and not is_called:
        yield f"`{name}` is not defined. Give it a value, or use one of these: {', '.join(own)}."
    yield f"`{name}` is not defined. Check its spelling, and run the cell that defines it."


def unknown_attribute(failure: Failure, node: ast.Attribute) -> Iterator[str]:
    owner, code, name = failure.value(node.value), ast.unparse(node.value), node.attr
    usual = NUMPY_NAMES.get(name, name)
    if owner is None:
        yield holds_none(code)
    for other in usual, f"set_{name}", name.lower(), name.upper():
        if hasattr(owner, other):
            yield f"`{code}` has no `{name}`. Write `{code}.{other}`."
    if isinstance(owner, np.ndarray | np.generic) and name == "len":
        yield f"An array has no `.len`. Write `len({code})`."
    if name in ("append", "extend"):
        yield f"`{code}` is {kind_of(owner)}, and only a list has `{name}`. Start it as a list."
    if isinstance(owner, np.ndarray) and name in LIST_METHODS:
        yield f"Only a list has `{name}`. For an array, write `{LIST_METHODS[name].format(code)}`."
    if isinstance(owner, np.ndarray | np.generic | ModuleType) and hasattr(np, usual):
        yield f"`{code}` has no `{name}`. Use the function `np.{usual}(…)`."
    if isinstance(owner, list | tuple | range) and hasattr(np.ndarray, name):
        yield f"Only an array has `.{name}`, and `{code}` is not one. Convert it with np.array(…)."
    public = [each for each in dir(owner) if not each.startswith("_")]
    if code == "self":
        yield f"The model has no `{name}`. It has only these: {', '.join(public)}."
    for nearest in get_close_matches(name, public, 1, 0.75):
        yield f"`{code}` has no `{name}`. The nearest name is `{nearest}`."
    yield f"`{code}` is {kind_of(owner)}, which has no `{name}`."


def holds_none(code: str) -> str:
    return (
        f"`{code}` is None. That comes from a function with no return, or from a method such as "
        "append, sort or shuffle, which changes its object and gives nothing back."
    )
