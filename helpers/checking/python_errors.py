"""Explain an error from the expression that raised it, and the real values in that expression."""

import ast
import builtins
import inspect
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.checking.catalogue import CATALOGUE
from helpers.checking.example import kind_of
from helpers.checking.failure import UNKNOWN, Failure
from helpers.checking.unknown_names import holds_none, unknown_attribute, unknown_name
from helpers.errors import Advice
from helpers.guard import EndlessLoop, guarded

LOOK_EARLIER = "If a shape is not what you expected, look at the line that makes it."
TAKE_ONE_LIST = (np.array, np.concatenate, np.column_stack, np.vstack, np.hstack, np.stack)
ONE_TRUTH = (
    "Python needed a single True or False, and got a whole array. `if`, `and`, `or` and `not` "
    "take one value at a time. For arrays, put brackets around each comparison, "
    "write `&` for `and` and `~` for `not`, and choose with np.where."
)


def explain(failure: Failure) -> list[str]:
    """Sentences about the error, or none if it is not understood."""
    error, node = failure.error, failure.node
    if isinstance(error, EndlessLoop):
        return [
            "A loop in it does not end, so it was stopped. Something inside a while loop must "
            "make its condition false, and a list must not grow while a for loop runs over it."
        ]
    if isinstance(error, Advice):
        return [str(error)]
    if isinstance(error, RecursionError):
        return ["It calls itself again and again. Work the answer out from its arguments."]
    if isinstance(error, NameError) and (name := getattr(node, "id", error.name)):
        return [next(unknown_name(failure, name))]
    if isinstance(error, AttributeError) and isinstance(node, ast.Attribute):
        return [next(unknown_attribute(failure, node))]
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
        case ast.Subscript(owner):
            yield [next(_index(failure, node)), *failure.facts(owner, *_indices(node))]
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
            yield [holds_none(name)]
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
        for side in sides:
            if _passes_the_edge(failure, side):
                yield [
                    f"`{ast.unparse(side)}` goes past the edge of the array, so it is too small. "
                    "The loop must stop at the last place where the whole slice fits."
                ]
        yield [
            f"The shapes in `{code}` do not fit.",
            *facts,
            "Entry by entry, the last sizes must be equal or 1.",
            LOOK_EARLIER,
        ]
    yield [f"`{code}` cannot be worked out from these values.", *facts]


def _passes_the_edge(failure: Failure, node: ast.expr) -> bool:
    if not isinstance(node, ast.Subscript):
        return False
    sizes = getattr(failure.value(node.value), "shape", ())
    ends = [i.upper if isinstance(i, ast.Slice) else None for i in _indices(node)]
    values = [end and failure.value(end) for end in ends]
    return any(isinstance(v, int) and v > size for v, size in zip(values, sizes, strict=False))


def _indices(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def _product(code: str, facts: list[str]) -> list[str]:
    return [
        f"The shapes in `{code}` do not fit.",
        *facts,
        "A matrix product needs two arrays, and the last size on the left must equal the first "
        "size on the right.",
        LOOK_EARLIER,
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
            yield [holds_none(ast.unparse(side))]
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
        if function in TAKE_ONE_LIST and len(values) > 1:
            yield [f"`{name}` takes one list, so write square brackets: `{name}([a, b])`."]
        if function in (np.zeros, np.ones, np.empty):
            yield [f"`{name}` takes one shape of whole numbers, as in `{name}((m, n))`.", *facts]
        if short == "append" and len(values) > 1:
            yield ["`append` adds one value to one list. For two kinds of value, keep two lists."]
        if signature := _unmet_signature(function, node):
            if hasattr(failure.scope.get("self"), name):
                yield [next(unknown_name(failure, name))]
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
    indices = _indices(node)
    numbers = [
        n for i in indices for n in (ast.iter_child_nodes(i) if isinstance(i, ast.Slice) else [i])
    ]
    if callable(owner):
        yield f"In `{code}`, a function is called with square brackets. Use round ones."
    if np.isscalar(owner) or owner is None:
        yield f"`{code}` picks an entry from something that has no entries."
    for number in numbers:
        value, index = np.asarray(failure.value(number)), ast.unparse(number)
        if value.dtype.kind == "U":
            yield f"`{index}` is text, not a position. To find its position, use a list's `index`."
        if value.dtype.kind == "f":
            yield f"`{index}` holds decimal numbers, and an index must be a whole number."
    if isinstance(owner, list) and isinstance(failure.error, TypeError):
        yield f"`{code}` needs an array, and has a list. Convert it with np.array(…)."
    if isinstance(owner, np.ndarray) and len(indices) > owner.ndim:
        yield f"`{code}` has more indices than the array has axes."
    yield f"`{code}` asks for an entry that is not there. Indices run from 0 to the length minus 1."
