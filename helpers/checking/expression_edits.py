"""Small changes to one expression. Each is a sentence that names the mistake, and the new code."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from helpers.checking.source import read_names

Rewrites = Iterator[tuple[str, str]]

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"},
    **{ast.FloorDiv: "//", ast.Mod: "%", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.And: "and", ast.Or: "or"},
}
OTHER_SIGNS = {
    **{"+": "- * &", "-": "+", "*": "@ / + - **", "/": "* // -", "@": "*", "**": "*"},
    **{"//": "/", "%": "/ //", "^": "**", "&": "| ==", "|": "&", "and": "& or", "or": "| & and"},
    **dict.fromkeys(["<", "<=", ">", ">=", "==", "!=", "is", "is not"], "< <= > >= == !="),
}
SIBLINGS = [
    "sum mean max min std var median",
    "max min argmax argmin maximum minimum",
    "exp log log2 log10 sqrt square abs sign tanh",
    "zeros ones zeros_like ones_like",
    "dot multiply outer",
    "hstack vstack column_stack concatenate stack array",
    "append extend",
    "flatten ravel reshape",
    "split array_split",
    "round floor ceil",
    "any all",
    "len sum",
    "logical_and logical_or",
    "plot scatter",
    "set_xlabel set_ylabel set_title",
]
REDUCTIONS = {"sum", "mean", "std", "var", "max", "min", "argmax", "argmin", "concatenate", "stack"}
MODULES = {"np", "numpy", "math"}
BRACKETS = "Brackets are missing or in the wrong place, so the steps happen in the wrong order."


@dataclass(frozen=True)
class Vocabulary:
    """What an edit may put in."""

    arguments: list[str]
    names: list[str]  # the function's own, and attributes such as self.w
    indices: list[str]  # the variables of its loops
    fixed: list[str]  # those that can take the place of a number: never a worked-out array
    unmade: set[str]  # variables of the solution that the learner has not made
    numbers: list[float]  # those in the solution
    functions: list[str]  # those of NumPy that the solution calls
    comparisons: list[ast.Compare]  # those that the learner wrote


def text(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"


def corrections(node: ast.expr, words: Vocabulary) -> Rewrites:
    """Something is written wrongly."""
    yield from _operators(node)
    yield from ((BRACKETS, new) for new in _regrouped(node))
    if isinstance(node, ast.Call):
        yield from _calls(node, words)
    if isinstance(node, ast.Tuple | ast.List):
        for order in _swaps([*map(ast.unparse, node.elts)]):
            yield "Two values are in the wrong order.", ", ".join(order)
    if isinstance(node, ast.List) and len(node.elts) == 1:
        yield "Square brackets make a list. Round ones group arithmetic.", text(node.elts[0])
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), count):
            says = "`*` repeats the same list, so a change to one row changes every row."
            if isinstance(row, ast.List | ast.ListComp | ast.BinOp | ast.Call):
                yield says, f"[{text(row)} for _ in range({text(count)})]"
    if isinstance(node, ast.Subscript):
        yield "An index is there that should not be.", text(node.value)
        index = ast.unparse(node.slice)
        if isinstance(rows := node.value, ast.Subscript) and isinstance(rows.slice, ast.Slice):
            says = "Both pairs of square brackets pick rows. Write one pair, with a comma."
            yield says, f"{text(rows.value)}[{ast.unparse(rows.slice)}, {index}]"
        elif not isinstance(node.slice, ast.Tuple):
            says = "One index picks a row. A column needs `:` before its index."
            yield says, f"{text(node.value)}[:, {index}]"
        if isinstance(node.slice, ast.Name):
            says = "An index picks one entry. To take all those before it, put `:` in front."
            yield says, f"{text(node.value)}[:{index}]"
        yield "A call takes round brackets.", f"{text(node.value)}({index})"
    if isinstance(node, ast.Attribute):
        yield "A function is named but not called. Put () after it.", f"{text(node)}()"
        yield "A shape holds every size. One of them is needed.", f"{text(node)}[0]"
    if isinstance(node, ast.Tuple) and len(node.elts) == 2 and text(node.elts[1]) == "(1)":
        yield "A shape of (n, 1) makes a column. A flat array is needed.", text(node.elts[0])
    if isinstance(node, ast.Attribute) and node.attr == "T":
        yield "A transpose is there that should not be.", text(node.value)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "range" and len(node.args) == 2:
        says = "Positions run from 0 to the length minus 1."
        yield from (
            (says, f"range({text(end)})")
            for end in ast.iter_child_nodes(node.args[1])
            if isinstance(end, ast.expr)
        )
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "True and False are confused.", str(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        for number in dict.fromkeys([0, 1, 2, *words.numbers]):
            if number != node.value:
                yield f"It has the number {node.value} where {number} is needed.", str(number)


def substitutions(node: ast.expr, words: Vocabulary) -> Rewrites:
    """Another variable is needed."""
    old = ast.unparse(node)
    if old in words.unmade:  # the line that makes it is missing, and no other name will do
        return
    if isinstance(node, ast.Name) and old not in {*MODULES, "self"} or old in words.names:
        for name in words.names:
            if name != old:
                yield f"It uses `{old}` where `{name}` is needed.", name
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        for name in words.fixed:
            yield f"It has the fixed number {old} where `{name}` is needed.", name
    is_unknown = isinstance(node, ast.Name) and old not in {*MODULES, *words.names}
    if is_unknown:
        yield "Text needs quotation marks.", repr(old)
    if is_unknown or isinstance(node, ast.Constant) and node.value not in (0, 1, None):
        for name in words.arguments:
            yield f"It has `{old}` where the length of `{name}` is needed.", f"len({name})"
    if old in words.indices:
        for name in words.arguments:
            yield f"`{old}` is a position. The entry at that position is needed.", f"{name}[{old}]"
        for test in words.comparisons:
            if old in read_names(test):
                yield f"`{old}` picks one entry. A comparison selects all those needed.", text(test)


def additions(node: ast.expr, words: Vocabulary) -> Rewrites:
    """Something is left out."""
    it = text(node)
    yield "A minus sign is missing.", f"-{it}"
    if isinstance(node, ast.Constant):
        return
    yield "A transpose is missing.", f"{it}.T"
    yield "The values need to be a column, so that each meets its own row.", f"{it}[:, None]"
    yield "The mean is not taken.", f"np.mean({it})"
    yield "The values are not added up.", f"np.sum({it})"
    if isinstance(node, ast.Name):
        yield "The number of entries is needed here, which len gives.", f"len({it})"
        yield "The other rows are needed here. `~` turns True into False.", f"~{it}"
        for index in words.indices:
            yield "One entry is needed here, and not the whole array.", f"{it}[{index}]"
    if isinstance(node, ast.Call):
        yield "A list is needed here, so put square brackets around its first value.", f"[{it}]"
    if isinstance(node, ast.List | ast.ListComp | ast.Call):
        yield "An array is needed here.", f"np.array({it})"
    for name in words.arguments[:2]:
        yield "The division by the number of examples is missing.", f"{it} / len({name})"


def counts(node: ast.expr) -> Rewrites:
    yield "A count or an index is too small by 1.", f"{text(node)} + 1"
    yield "A count or an index is too large by 1.", f"{text(node)} - 1"


def _operators(node: ast.expr) -> Rewrites:
    if isinstance(node, ast.UnaryOp):
        yield "A sign is there that should not be.", text(node.operand)
        if isinstance(node.op, ast.Not):
            yield "For an array, `not` is written `~`.", f"~{text(node.operand)}"
    if not (found := _two_sides(node)):
        return
    left, sign, right = found
    a, b = text(left), text(right)
    for other in OTHER_SIGNS.get(sign, "").split():
        # A power of unknown size could take for ever.
        if other != sign and (other != "**" or sign == "^" or b in ("(2)", "(3)")):
            yield f"It has `{sign}` where `{other}` is needed.", f"{a} {other} {b}"
    if sign in ("-", "/", "@"):
        yield f"The two sides of `{sign}` are in the wrong order.", f"{b} {sign} {a}"
    if sign in ("*", "@"):
        for new in f"{a}.T @ {b}", f"{a} @ {b}.T", f"{b}.T @ {a}", f"{b} @ {a}.T", f"{b} @ {a}":
            yield "The matrix product needs its sides arranged so that their shapes fit.", new
    yield f"`{sign} {ast.unparse(right)}` should not be there.", a
    if isinstance(node, ast.BinOp):
        if isinstance(left, ast.BinOp) and type(left.op) is type(node.op):
            extra = f"{sign} {ast.unparse(left.right)} {sign} {b}"
            yield f"`{extra}` should not be there.", text(left.left)
        yield f"`{ast.unparse(left)} {sign}` should not be there.", b
        if sign == "-":
            yield f"`{ast.unparse(left)}` should not be there.", f"-{b}"


def _two_sides(node: ast.expr) -> tuple[ast.expr, str, ast.expr] | None:
    match node:
        case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]) | ast.BoolOp(op, [a, b]):
            return (a, SIGNS[type(op)], b) if type(op) in SIGNS else None
    return None


def _regrouped(node: ast.expr) -> Iterator[str]:
    """The same symbols in the same order, with other brackets."""
    chain = next((c for depth in (4, 3, 2) if len(c := _chain(node, depth)) <= 9), [])
    if len(chain) > 3:
        yield from _groupings(chain)
    match node:
        case ast.BinOp(ast.UnaryOp(ast.USub(), a), op, b):
            yield f"-{text(ast.BinOp(a, op, b))}"
        case ast.BinOp(ast.BinOp(ast.UnaryOp(ast.USub(), a), inner, b), op, last):
            yield f"-{text(ast.BinOp(ast.BinOp(a, inner, b), op, last))}"
        case ast.UnaryOp(ast.USub(), ast.BinOp(a, op, b)):
            yield text(ast.BinOp(ast.UnaryOp(ast.USub(), a), op, b))
    if found := _two_sides(node):  # take one side into the call on the other side
        left, sign, right = found
        if inside := subject_of(left):
            yield _with_subject(left, f"{text(inside)} {sign} {text(right)}")
        if inside := subject_of(right):
            yield _with_subject(right, f"{text(left)} {sign} {text(inside)}")
    if (inside := subject_of(node)) and (found := _two_sides(inside)):  # or out of a call
        left, sign, right = found
        yield f"{_with_subject(node, text(left))} {sign} {text(right)}"
        yield f"{text(left)} {sign} {_with_subject(node, text(right))}"
    if inside and (innermost := subject_of(inside)):  # or change the order of two calls
        yield _with_subject(inside, _with_subject(node, text(innermost)))


def _chain(node: ast.expr, depth: int) -> list[str]:
    """Operands with the operators between them: ["a", "+", "b"]."""
    match node:
        case ast.BinOp(left, ast.Pow(), ast.Constant(2)) if depth:
            return [*_chain(left, depth - 1), "**", "2"]
        case ast.BinOp(left, op, right) if depth and not isinstance(op, ast.Pow):
            return [*_chain(left, depth - 1), SIGNS.get(type(op), "?"), *_chain(right, depth - 1)]
        case ast.Compare(left, ops, sides) if depth:
            chain = _chain(left, depth - 1)
            for comparison, side in zip(ops, sides, strict=True):
                chain += [SIGNS.get(type(comparison), "?"), *_chain(side, depth - 1)]
            return chain
    return [text(node)]


def _groupings(chain: list[str]) -> list[str]:
    return [
        f"({left} {chain[j]} {right})"
        for j in range(1, len(chain), 2)
        for left in _groupings(chain[:j])
        for right in _groupings(chain[j + 1 :])
        if chain[j] != "**" or right == "2"
    ] or chain[: len(chain) == 1]


def is_method(node: ast.Call) -> bool:
    return isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) not in MODULES


def subject_of(node: ast.expr) -> ast.expr | None:
    """The r of np.mean(r), and of r.mean()."""
    if not isinstance(node, ast.Call):
        return None
    if isinstance(node.func, ast.Attribute) and is_method(node):
        return node.func.value
    return node.args[0] if node.args else None


def _with_subject(node: ast.expr, subject: str) -> str:
    assert isinstance(node, ast.Call)
    given = [*map(ast.unparse, [*node.args, *node.keywords])]
    if isinstance(node.func, ast.Attribute) and is_method(node):
        return f"({subject}).{node.func.attr}({', '.join(given)})"
    return f"{text(node.func)}({', '.join([subject, *given[1:]])})"


def _calls(node: ast.Call, words: Vocabulary) -> Rewrites:
    owner, _, name = ast.unparse(node.func).rpartition(".")
    plain, named = [*map(ast.unparse, node.args)], [*map(ast.unparse, node.keywords)]

    def call(function: str = text(node.func), given: list[str] = plain + named) -> str:
        return f"{function}({', '.join(given)})"

    siblings = [other for family in map(str.split, SIBLINGS) if name in family for other in family]
    for other in dict.fromkeys(siblings + ([] if is_method(node) else words.functions)):
        if other != name:
            yield f"It uses `{name}` where `{other}` is needed.", call(f"{owner or 'np'}.{other}")
    if owner in ("", "math"):
        yield f"It needs NumPy's `np.{name}`, which works on whole arrays.", call(f"np.{name}")
    if name in REDUCTIONS and (subject := subject_of(node)):
        function = f"{text(subject)}.{name}" if is_method(node) else f"np.{name}"
        first = [] if is_method(node) else plain[:1]
        yield f"`{name}` must cover all the values, with no axis.", call(function, first)
        for axis in "0", "1", "(1, 2)", "(1, 3)":
            yield f"`{name}` needs `axis={axis}`.", call(function, [*first, f"axis={axis}"])
        for axis in "1", "0":
            says = f"`{name}` needs `axis={axis}, keepdims=True`, so that the shapes line up."
            yield says, call(function, [*first, f"axis={axis}", "keepdims=True"])
    for order in _swaps(plain):
        yield f"The arguments of `{name}` are in the wrong order.", call(given=order + named)
    for j, extra in enumerate(given := plain + named):
        if len(given) > 1:
            yield f"`{extra}` should not be passed.", call(given=given[:j] + given[j + 1 :])
    for missing in words.arguments if owner not in MODULES else []:
        yield f"`{name}` also needs `{missing}`.", call(given=[*plain, missing, *named])
    if len(plain) > 1:
        together = f"({', '.join(plain)})"
        yield f"`{name}` takes these values as one, in brackets.", call(given=[together, *named])
    if len(plain) == 1:
        yield "Python needs `*` to multiply.", f"{text(node.func)} * ({plain[0]})"
    if not given:
        yield f"`{name}` is a value, and takes no round brackets.", text(node.func)
    if plain:
        yield "An index goes in square brackets.", f"{text(node.func)}[{', '.join(plain)}]"
    if subject := subject_of(node):
        yield f"`{name}` should not be applied here.", text(subject)


def _swaps(items: list[str]) -> Iterator[list[str]]:
    for j in range(len(items)):
        for k in range(j + 1, len(items)):
            yield [*items[:j], items[k], *items[j + 1 : k], items[j], *items[k + 1 :]]
