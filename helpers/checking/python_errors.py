"""Explain an error from the expression that raised it, and the real values in that expression."""

import ast
import builtins
import inspect
import traceback
from collections.abc import Iterator
from difflib import get_close_matches
from types import ModuleType
from typing import Any

import numpy as np

from helpers.checking.catalogue import CATALOGUE
from helpers.checking.example import kind_of
from helpers.checking.source import own_names, parse
from helpers.errors import LIBRARIES
from helpers.guard import EndlessLoop, guarded

IMPORTS = {
    "np": "import numpy as np",
    "math": "import math",
    "plt": "import matplotlib.pyplot as plt",
    "pd": "import pandas as pd",
}
NUMPY_NAMES = {"ln": "log", "avg": "mean", "average": "mean", "stdev": "std", "length": "size"}
ONE_TRUTH = (
    "Python needed a single True or False, and got a whole array. if, and, or and chained "
    "comparisons take one value at a time. For arrays, put brackets around each comparison, "
    "join them with &, and choose with np.where."
)
UNKNOWN = object()  # the value of an expression that cannot be worked out


class Failure:
    """Where in the learner's code an error was raised, and what the variables held."""

    def __init__(self, error: BaseException) -> None:
        self.error, self.line = error, 0
        self.node: ast.AST | None = None
        self.scope: dict[str, Any] = {}
        frames = traceback.walk_tb(error.__traceback__)
        places = traceback.extract_tb(error.__traceback__)
        for (frame, _), place in zip(frames, places, strict=False):
            if not place.filename.startswith(LIBRARIES):
                if tree := parse(frame.f_code):
                    self.tree, self.scope = tree, {**frame.f_globals}
                self.scope.update(frame.f_locals)  # a comprehension can have a frame of its own
                self.line = place.lineno or 0
                self.node = self._node_at(place) if hasattr(self, "tree") else None

    def _node_at(self, place: traceback.FrameSummary) -> ast.AST | None:
        start, end = (place.lineno, place.colno), (place.end_lineno, place.end_colno)
        nodes = [n for n in ast.walk(self.tree) if isinstance(n, ast.expr | ast.stmt)]
        ending = [n for n in nodes if (n.end_lineno, n.end_col_offset) == end]
        exact = [n for n in ending if (n.lineno, n.col_offset) == start]
        return next(reversed(exact or ending), None)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return next((n for n in ast.walk(self.tree) if node in ast.iter_child_nodes(n)), None)

    def value(self, node: ast.AST) -> Any:
        outcome = guarded(eval, ast.unparse(node), dict(self.scope), lines=10_000)
        return UNKNOWN if outcome.error else outcome.value

    def facts(self, *nodes: ast.AST) -> list[str]:
        known = [
            (n, self.value(n))
            for n in nodes
            if any(isinstance(each, ast.Name) for each in ast.walk(n))
        ]
        return [f"`{ast.unparse(n)}` is {kind_of(v)}." for n, v in known if v is not UNKNOWN]


def explain(failure: Failure) -> list[str]:
    """Sentences about the error, or none if it is not understood."""
    error, node = failure.error, failure.node
    if isinstance(error, EndlessLoop):
        return [
            "A loop in it does not end, so it was stopped. Something inside a while loop must "
            "make its condition false, and a list must not grow while a for loop runs over it."
        ]
    if isinstance(error, RecursionError):
        return ["It calls itself again and again. Work the answer out from its arguments."]
    if isinstance(error, NameError) and (name := getattr(node, "id", error.name)):
        return [next(_unknown_name(failure, name))]
    if isinstance(error, AttributeError) and isinstance(node, ast.Attribute):
        return [next(_unknown_attribute(failure, node))]
    if node is None:
        return []
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
    if isinstance(node, ast.expr) and (is_stored or failure.value(node) is not UNKNOWN):
        # The expression has a value, so the trouble is in the use that is made of it.
        if isinstance(error, ValueError) and _is_tested(failure.parent(node), node):
            return [ONE_TRUTH]
        if (
            not isinstance(node, ast.Subscript)
            or not is_stored
            or failure.value(node) is not UNKNOWN
        ):
            node = failure.parent(node)
    return next(_causes(failure, node), [])


def _is_tested(parent: ast.AST | None, node: ast.AST) -> bool:
    return isinstance(parent, ast.BoolOp) or getattr(parent, "test", None) is node


def _unknown_name(failure: Failure, name: str) -> Iterator[str]:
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
        yield f"`{name}` is not defined yet. Run the earlier cell that defines it."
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
        yield f"`{name}` is not defined. The function's own names are: {', '.join(own)}."
    yield f"`{name}` is not defined. Check its spelling, and run the cell that defines it."


def _unknown_attribute(failure: Failure, node: ast.Attribute) -> Iterator[str]:
    owner, code, name = failure.value(node.value), ast.unparse(node.value), node.attr
    usual = NUMPY_NAMES.get(name, name)
    if owner is None:
        yield _holds_none(code)
    for other in usual, f"set_{name}", name.lower(), name.upper():
        if hasattr(owner, other):
            yield f"`{code}` has no `{name}`. Write `{code}.{other}`."
    if isinstance(owner, np.ndarray | np.generic) and name == "len":
        yield f"An array has no `.len`. Write `len({code})`."
    if isinstance(owner, np.ndarray) and name == "append":
        yield f"`{code}` is an array, and only a list has `append`. Start with an empty list, []."
    if isinstance(owner, np.ndarray | np.generic | ModuleType) and hasattr(np, usual):
        yield f"`{code}` has no `{name}`. Use the function `np.{usual}(…)`."
    if isinstance(owner, list | tuple | range) and hasattr(np.ndarray, name):
        yield f"Only an array has `.{name}`, and `{code}` is not one. Convert it with np.array(…)."
    public = [each for each in dir(owner) if not each.startswith("_")]
    for nearest in get_close_matches(name, public, 1, 0.75):
        yield f"`{code}` has no `{name}`. The nearest name is `{nearest}`."
    yield f"`{code}` is {kind_of(owner)}, which has no `{name}`."


def _holds_none(code: str) -> str:
    return (
        f"`{code}` is None. That comes from a function with no return, or from a method such as "
        "append, sort or shuffle, which changes its object and gives nothing back."
    )


def _causes(failure: Failure, node: ast.AST | None) -> Iterator[list[str]]:
    is_value_error = isinstance(failure.error, ValueError)
    match node:
        case ast.If() | ast.While() | ast.IfExp() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
            yield [ONE_TRUTH] if is_value_error else []
        case ast.Compare(ops=[_, _, *_]) if is_value_error:
            yield [ONE_TRUTH]
        case ast.BinOp(a, op, b) | ast.AugAssign(a, op, b) | ast.Compare(a, [op], [b]):
            yield from _arithmetic(failure, node, op, a, b)
        case ast.UnaryOp(op, a):
            yield from _arithmetic(failure, node, op, a)
        case ast.Call():
            yield from _call(failure, node)
        case ast.Subscript(owner, index):
            yield [next(_index(failure, node)), *failure.facts(owner, index)]
        case ast.Assign([ast.Tuple(names)], value):
            says = f"There are {len(names)} names before `=`, so {len(names)} values are needed."
            yield [says, *failure.facts(value)]
        case ast.Assign([ast.Subscript() as place], value):
            yield [
                "The value does not fit the place it is stored in.",
                *failure.facts(place, value),
            ]
        case (
            ast.For(target, over)
            | ast.comprehension(target, over)
            | ast.ListComp(generators=[ast.comprehension(target, over)])
        ):
            if np.isscalar(failure.value(over)):
                code = ast.unparse(over)
                yield [f"A loop cannot run over one number. To count, write `range({code})`."]
            if isinstance(target, ast.Tuple):
                yield ["Each item must hold one value for each name. Pair arrays with zip(a, b)."]


def _arithmetic(
    failure: Failure, node: ast.AST, op: ast.AST, *sides: ast.expr
) -> Iterator[list[str]]:
    values, facts = [*map(failure.value, sides)], failure.facts(*sides)
    code = ast.unparse(node)
    if any(value is UNKNOWN for value in values):
        return
    if isinstance(op, ast.BitXor):
        yield [
            "In Python, `^` is not a power. Write `**` for a power, and np.exp(t) for e to the t."
        ]
    for side, value in zip(sides, values, strict=True):
        name = ast.unparse(side)
        if value is None:
            yield [_holds_none(name)]
        if callable(value):
            yield [f"`{name}` is a function. Call it, with its arguments in round brackets."]
        if isinstance(value, tuple):
            yield [
                f"`{name}` holds {len(value)} values together, so `{code}` cannot be worked out. "
                "Unpack them first, as in `a, b = …`, or pick one with an index."
            ]
        if isinstance(side, ast.List) and len(side.elts) == 1:
            yield ["Square brackets make a list in Python. Use round ones to group arithmetic."]
        if isinstance(value, list | range) and isinstance(failure.error, TypeError):
            yield [
                f"`{name}` is a list, and arithmetic needs an array. Convert it with np.array(…)."
            ]
    if isinstance(failure.error, ZeroDivisionError):
        yield [f"`{code}` divides by zero."]
    kinds = [np.asarray(value).dtype.kind for value in values if not isinstance(value, list)]
    if isinstance(failure.error, TypeError):
        if isinstance(op, ast.BitAnd | ast.BitOr | ast.Invert):
            yield ["`&`, `|` and `~` work on True and False. Put brackets around each comparison."]
        if isinstance(op, ast.Sub | ast.USub) and set(kinds) == {"b"}:
            yield ["True and False cannot be subtracted. Convert them first, with .astype(int)."]
        if isinstance(node, ast.AugAssign) and kinds[0] in "iub":
            yield [
                f"`{code}` works in place, and an array of whole numbers cannot hold fractions. "
                "Write it in the form `a = a / b`, which makes a new array."
            ]
    if isinstance(op, ast.MatMult):
        yield _product(code, facts)
    if isinstance(failure.error, ValueError) and all(map(np.ndim, values)):
        yield [
            f"The shapes in `{code}` do not fit.",
            *facts,
            "Entry by entry, the last sizes must be equal or 1. If a shape is not what you "
            "expected, look at the line that makes it.",
        ]
    yield [f"`{code}` cannot be worked out from these values.", *facts]


def _product(code: str, facts: list[str]) -> list[str]:
    return [
        f"The shapes in `{code}` do not fit.",
        *facts,
        "A matrix product needs two arrays, and the last size on the left must equal the first "
        "size on the right. If a shape is not what you expected, look at the line that makes it.",
    ]


def _call(failure: Failure, node: ast.Call) -> Iterator[list[str]]:
    function, name, code = failure.value(node.func), ast.unparse(node.func), ast.unparse(node)
    values, facts = [*map(failure.value, node.args)], failure.facts(*node.args)
    short = getattr(function, "__name__", "")
    owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
    owner = [each for each in owner if isinstance(failure.value(each), np.ndarray)]
    has_array = any(isinstance(value, np.ndarray) and value.size > 1 for value in values)
    if function is UNKNOWN or any(isinstance(each, ast.Starred) for each in node.args):
        return
    if not callable(function):
        if owner:
            yield [f"`{name}` is a value and not a function, so it takes no round brackets."]
        if name in CATALOGUE or hasattr(builtins, name):
            yield [f"A variable called `{name}` hides the function of that name. Rename it."]
        yield [
            f"`{name}` is {kind_of(function)}, but the bracket after it calls it as a function. "
            "Python needs * to multiply, and square brackets to pick an entry."
        ]
    for side, value in zip(node.args, values, strict=True):
        if value is None:
            yield [_holds_none(ast.unparse(side))]
    if getattr(function, "__module__", "") == "math" and has_array:
        yield [
            "Functions from `math` take one number at a time, and this one got a whole array. "
            "Use NumPy's: np.exp for math.exp, np.log for math.log, np.sqrt for math.sqrt."
        ]
    if function in (max, min) and has_array:
        yield [f"`{name}` takes single numbers. For arrays, use np.{name}imum or np.{name}."]
    if function in (int, float, round, bool) and has_array:
        yield [f"`{name}` takes one number. For an array, use .astype(…) or np.round.", *facts]
    if function is range:
        yield ["`range` takes whole numbers, such as `len(x)` or `a // b`.", *facts]
    if function is len:
        yield ["`len` takes one array or list.", *facts]
    if short in ("dot", "matmul") and len(owner) + len(values) == 2:
        yield _product(code, failure.facts(*owner) + facts)
    if isinstance(failure.error, np.exceptions.AxisError):
        yield [
            f"`{code}` asks for an axis that is not there. Axes count from 0.",
            *failure.facts(*owner),
            *facts,
        ]
    if short == "reshape":
        says = (
            "The sizes given to reshape do not fit this input. They must be whole numbers whose "
            "product is the number of entries."
        )
        yield [says, *failure.facts(*owner), *facts]
    if isinstance(failure.error, TypeError):
        if function in (np.max, np.min, np.mean, np.sum) and len(values) == 2:
            yield [f"`{name}` takes one array, and reads a second argument as an axis.", *facts]
        if function in (np.zeros, np.ones, np.empty):
            yield [f"`{name}` takes one shape of whole numbers, as in `{name}((m, n))`.", *facts]
        if signature := _unmet_signature(function, node):
            yield [f"`{code}` does not pass the arguments that `{name}` takes: {signature}."]
    yield [
        f"`{name}` cannot work with what it is given in `{code}`.",
        *failure.facts(*owner),
        *facts,
    ]


def _unmet_signature(function: Any, node: ast.Call) -> str | None:
    signature = guarded(inspect.signature, function).value
    named = {each.arg or "": 0 for each in node.keywords}
    if signature and guarded(lambda: signature.bind(*node.args, **named)).error:
        return ", ".join(signature.parameters) or "()"
    return None


def _index(failure: Failure, node: ast.Subscript) -> Iterator[str]:
    owner, code = failure.value(node.value), ast.unparse(node)
    indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    numbers = [
        n for i in indices for n in (ast.iter_child_nodes(i) if isinstance(i, ast.Slice) else [i])
    ]
    if callable(owner):
        yield f"In `{code}`, a function is called with square brackets. Use round ones."
    if np.isscalar(owner) or owner is None:
        yield f"`{code}` picks an entry from something that has no entries."
    if any(np.asarray(failure.value(n)).dtype.kind == "f" for n in numbers):
        yield f"The index in `{code}` must be a whole number. Divide with `//`, not `/`."
    if isinstance(owner, list) and isinstance(failure.error, TypeError):
        yield f"`{code}` needs an array, and has a list. Convert it with np.array(…)."
    if isinstance(owner, np.ndarray) and len(indices) > owner.ndim:
        yield f"`{code}` has more indices than the array has axes."
    yield f"`{code}` asks for an entry that is not there. Indices run from 0 to the length minus 1."
