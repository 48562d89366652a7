"""Every small edit of a learner's function, in rounds from the likeliest to the loosest."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations
from typing import Any

from helpers.checking import expression_edits as expressions
from helpers.checking.expression_edits import OTHER_SIGNS, SIGNS, Rewrites, Vocabulary, text
from helpers.checking.source import Path, heading, is_idle, own_names, read_names, replaced, walk

LOOPS = (ast.For, ast.While)


@dataclass(frozen=True)
class Edit:
    says: str
    changes: tuple[tuple[Path, Any], ...]  # where, and an expression as text or new statements
    adds_a_line: bool = False  # if so, no second edit follows: it might change the new line

    def apply(self, tree: ast.FunctionDef) -> ast.FunctionDef:
        for path, new in self.changes:
            tree = replaced(tree, path, _expression(new) if isinstance(new, str) else new)
        return tree


def _expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def rounds(tree: ast.FunctionDef, solution: ast.FunctionDef | None) -> list[Iterator[Edit]]:
    """Edits that change what is there, edits that add to it, and edits that replace a value."""
    both = [*ast.walk(tree), *(ast.walk(solution) if solution else [])]
    attributes = [
        ast.unparse(n) for n in both if isinstance(n, ast.Attribute) and _is_self(n.value)
    ]
    constants = [n.value for n in both if isinstance(n, ast.Constant)]
    words = Vocabulary(
        arguments=[each.arg for each in tree.args.args if each.arg != "self"],
        names=[name for name in dict.fromkeys(own_names(tree) + attributes) if name != "self"],
        indices=[
            name
            for loop in ast.walk(tree)
            if isinstance(loop, ast.For | ast.comprehension)
            for name in _stored(loop.target)
        ],
        numbers=[value for value in constants if isinstance(value, int | float)],
    )
    pieces = _pieces(solution) if solution else []

    def rewritten(rule: Callable[[ast.expr], Rewrites], *within: str) -> Iterator[Edit]:
        return _with_repeats(
            Edit(says, ((path, new),))
            for path, node in _values(tree)
            if not within or {*within} & {*path}
            for says, new in rule(node)
        )

    simple = chain(
        _missing_counts(tree),
        rewritten(partial(expressions.corrections, words=words)),
        _with_repeats(_statement_edits(tree, words)),
        rewritten(partial(expressions.substitutions, words=words)),
    )
    additions = chain(
        rewritten(expressions.counts, "slice", "iter", "test"),
        rewritten(partial(_unfinished_values, contexts=_contexts(pieces))),
        _missing_statements(tree, solution.body if solution else []),
        rewritten(partial(_missing_steps, steps=dict(_steps(pieces)))),
        rewritten(partial(expressions.additions, words=words)),
    )
    whole = [heading(statement) for statement in solution.body[-1:]] if solution else []
    parts = [piece for piece in pieces if f"return {ast.unparse(piece)}" not in whole]
    return [simple, additions, _wrong_pieces(tree, sorted(parts, key=lambda p: len(text(p))))]


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _values(tree: ast.FunctionDef) -> Iterator[tuple[Path, ast.expr]]:
    """The expressions that are read. Later lines come first: an edit there alters the least."""
    found = [
        (path, node)
        for path, node in walk(tree.body, ("body",))
        if isinstance(node, ast.expr)
        and not isinstance(getattr(node, "ctx", None), ast.Store)
        and not isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr | ast.FormattedValue)
        and not isinstance(getattr(node, "value", None), str)
        and path[-1] != "func"
        and not (isinstance(node, ast.Name) and node.id in {*expressions.MODULES, "self"})
    ]
    statements = {path: n for path, n in walk(tree.body, ("body",)) if isinstance(n, ast.stmt)}

    def line(path: Path) -> int:
        return statements[path].lineno if path in statements else line(path[:-1])

    return iter(sorted(found, key=lambda each: -line(each[0])))


def _with_repeats(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Each edit alone. Then the same edit in several places, as when dw and db share a mistake."""
    places: dict[str, list[tuple[Path, Any]]] = defaultdict(list)
    for edit in edits:
        yield edit
        places[edit.says] += edit.changes if len(edit.changes) == 1 else []
    for says, changes in places.items():
        pairs = [
            (a, b)
            for a, b in combinations(changes, 2)
            if len(changes) <= 4 or _is_parallel(a[0], b[0])
        ]
        for group in [*pairs, tuple(changes)] if 2 < len(changes) <= 6 else pairs:
            if not any(a[: len(b)] == b[: len(a)] for (a, _), (b, _) in combinations(group, 2)):
                yield Edit(says, group)


def _is_parallel(a: Path, b: Path) -> bool:
    """The same place in two neighbouring statements, or in two neighbouring values."""
    differences = [(j, k) for j, k in zip(a, b, strict=False) if j != k]
    match differences:
        case [(int(j), int(k))]:
            return len(a) == len(b) and abs(j - k) == 1
    return False


def _blocks(tree: ast.FunctionDef) -> Iterator[tuple[Path, list[ast.stmt]]]:
    for path, block in walk(tree):
        if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
            yield path, block


def _statement(code: str, place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.parse(code).body[0], place)


def _statement_edits(tree: ast.FunctionDef, words: Vocabulary) -> Iterator[Edit]:
    for path, block in _blocks(tree):
        for j, statement in enumerate(block):
            for says, code in _rewordings(statement, words):
                yield Edit(says, (((*path, j), _statement(code, statement)),))
        for says, new in _rearrangements(block):
            yield Edit(says, ((path, new),))
    if not isinstance(tree.body[-1], ast.Return):
        last = [each.targets[0] for each in ast.walk(tree) if isinstance(each, ast.Assign)]
        names = [*dict.fromkeys(map(ast.unparse, last))]
        for value in [*names[::-1], *map(", ".join, combinations(names, 2))]:
            says = f"The result is not returned. End the function with `return {value}`."
            new = [*tree.body, _statement(f"return {value}", tree)]
            yield Edit(says, ((("body",), new),), adds_a_line=True)


def _rewordings(statement: ast.stmt, words: Vocabulary) -> Rewrites:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
            yield (
                "It prints but does not return. print only shows a value.",
                f"return {text(value)}",
            )
        case ast.Expr(value) if not is_idle(statement):
            yield "It returns nothing. A result needs `return`.", f"return {text(value)}"
            for name in words.names:
                yield "A result is worked out but not stored.", f"{name} = {text(value)}"
        case ast.Assign([ast.Tuple(targets)], value):
            swapped = ", ".join(map(ast.unparse, targets[::-1]))
            yield "The names before `=` are in the wrong order.", f"{swapped} = {text(value)}"
        case ast.Assign([target], value):
            old, new = ast.unparse(target), text(value)
            for sign in "+-":
                says = f"`=` replaces the old value, where `{sign}=` is needed to change it."
                yield says, f"{old} {sign}= {new}"
            yield "Each value replaces the one before. Append it instead.", f"{old}.append({new})"
            if isinstance(target, ast.Subscript):
                yield "A list grows with append.", f"{text(target.value)}.append({new})"
            if isinstance(value, ast.Call):
                yield "This call gives nothing back, so do not store its result.", new
            yield from _other_targets(old, f"= {new}", words)
        case ast.AugAssign(target, op, value):
            old, sign, new = ast.unparse(target), SIGNS.get(type(op), "+"), text(value)
            for other in "", *OTHER_SIGNS[sign].split()[:2]:
                yield f"It has `{sign}=` where `{other}=` is needed.", f"{old} {other}= {new}"
            says = f"`{sign}=` changes the array in place. A new array is needed."
            yield says, f"{old} = {old} {sign} {new}"
            yield "A value is added to a list with append.", f"{old}.append({new})"
            yield from _other_targets(old, f"{sign}= {new}", words)


def _other_targets(old: str, rest: str, words: Vocabulary) -> Rewrites:
    if f"self.{old}" in words.names:
        yield "`self.` is missing, so the model does not keep the value.", f"self.{old} {rest}"
    for name in words.names:
        if name not in (old, f"self.{old}"):
            yield f"The result is stored in `{old}`, and belongs in `{name}`.", f"{name} {rest}"


def _rearrangements(block: list[ast.stmt]) -> Iterator[tuple[str, list[ast.stmt]]]:
    for j, statement in enumerate(block):
        before, after = block[:j], block[j + 1 :]
        if isinstance(statement, (*LOOPS, ast.If)):
            body = statement.body

            def holding(lines: list[ast.stmt], statement: ast.stmt = statement) -> ast.stmt:
                return replaced(statement, ("body",), lines)

            outer = f"`{heading(statement)}`"
            for k, inner in enumerate(body):
                rest = holding(body[:k] + body[k + 1 :])
                says = f"Line {_quoted(inner)} is inside {outer}, and belongs after it."
                yield says, [*before, rest, inner, *after]
                says = f"Line {_quoted(inner)} is inside {outer}, and belongs before it."
                yield says, [*before, inner, rest, *after]
            for k in range(1, len(body) - 1):
                says = f"Lines {body[k].lineno} to {body[-1].lineno} belong outside {outer}."
                yield says, [*before, holding(body[:k]), *body[k:], *after]
                says = f"Lines {body[0].lineno} to {body[k].lineno} belong before {outer}."
                yield says, [*before, *body[: k + 1], holding(body[k + 1 :]), *after]
            for k, last in enumerate(after, 1):
                says = (
                    f"Line {_quoted(after[0])} is outside {outer}, and belongs inside. Indent it."
                )
                if k > 1:
                    says = f"Lines {after[0].lineno} to {last.lineno} belong inside {outer}."
                yield says, [*before, holding(body + after[:k]), *after[k:]]
            for k, first in enumerate(before):
                says = f"Line {_quoted(first)} runs only once. It belongs inside {outer}."
                yield says, [*before[:k], *before[k + 1 :], holding([first, *body]), *after]
                if k < j - 1:
                    says = f"Lines {first.lineno} to {before[-1].lineno} belong inside {outer}."
                    yield says, [*before[:k], holding(before[k:] + body), *after]
        yield f"Line {_quoted(statement)} should not be there.", before + after
        for k, other in enumerate(after, 1):
            says = (
                f"Line {_quoted(statement)} runs too early. Move it below line {other.end_lineno}."
            )
            yield says, [*before, *after[:k], statement, *after[k:]]
        for k, other in enumerate(before[:-1]):
            says = f"Line {_quoted(statement)} runs too late. Move it above line {other.lineno}."
            yield says, [*before[:k], statement, *before[k:], *after]
        for k, other in enumerate(before if after else []):
            says = (
                f"Lines {statement.lineno} to {after[-1].lineno} belong above line {other.lineno}."
            )
            yield says, [*before[:k], statement, *after, *before[k:]]


def _missing_counts(tree: ast.FunctionDef) -> Iterator[Edit]:
    for path, loop in walk(tree):
        if isinstance(loop, ast.While):
            for name in {n.id: 0 for n in ast.walk(loop.test) if isinstance(n, ast.Name)}:
                for step in f"{name} += 1", f"{name} -= 1":
                    says = f"The loop does not count its steps. End it with `{step}`."
                    new = [*loop.body, _statement(step, tree)]
                    yield Edit(says, (((*path, "body"), new),), adds_a_line=True)


def _quoted(statement: ast.stmt) -> str:
    return f"{statement.lineno}, `{heading(statement)}`,"


def _missing_statements(tree: ast.FunctionDef, solution: list[ast.stmt]) -> Iterator[Edit]:
    written = {heading(node) for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    assigned = {each for node in ast.walk(tree) for each in _assignments(node)}
    for _, wanted in walk(solution):
        if _assignments(wanted) & assigned:
            continue  # it would only overwrite the learner's own faulty line
        is_simple = isinstance(wanted, ast.Assign | ast.AugAssign | ast.Expr)
        if is_simple and (code := heading(wanted)) not in written:
            for path, block in _blocks(tree):
                for j in range(len(block), -1, -1):
                    if j < len(block):
                        says = f"A step is missing. Add `{code}` above line {block[j].lineno}."
                    else:
                        says = f"A step is missing. Add `{code}` below line {block[-1].end_lineno}."
                    new = [*block[:j], _statement(code, tree), *block[j:]]
                    yield Edit(says, ((path, new),), adds_a_line=True)


def _assignments(node: object) -> set[tuple[str, bool]]:
    """What a statement sets, and whether that is an update of the value it had."""
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return set()
    read = {ast.unparse(each) for each in ast.walk(node.value)}
    return {(name, isinstance(node, ast.AugAssign) or name in read) for name in _stored(node)}


def _stored(tree: ast.AST) -> list[str]:
    """What is assigned to, once for each assignment."""
    nodes = [n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Store)]
    return [*map(ast.unparse, nodes)]


def _pieces(solution: ast.FunctionDef) -> list[ast.expr]:
    """The solution's expressions, as written and with its own variables spelled out."""
    stored = _stored(solution)
    once = {name for name in stored if stored.count(name) == 1} - {
        a.arg for a in solution.args.args
    }
    spelled = solution
    for where, _ in [(p, n) for p, n in walk(solution) if isinstance(n, ast.Assign)]:
        match dict(walk(spelled))[where]:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() as value) if name in once:
                for path, node in _values(spelled):
                    if isinstance(node, ast.Name) and node.id == name:
                        spelled = replaced(spelled, path, value)
    found = {text(node): node for tree in (solution, spelled) for _, node in _values(tree)}
    return [node for code, node in found.items() if len(code) <= 70]


def _steps(pieces: list[ast.expr]) -> Iterator[tuple[str, str]]:
    """Each operation of the solution, with □ for the value that it works on, and its sentence."""
    hole = ast.Name("□")
    for piece in pieces:
        places: list[Path] = []
        match piece:
            case ast.BinOp():
                places = [("left",), ("right",)]
            case ast.Compare():
                places = [("left",)]
            case ast.Call(args=[_, *_]):
                places = [("args", 0)]
        if isinstance(piece, ast.Call) and expressions.is_method(piece):
            places = [("func", "value")]
        for place in places:
            step = ast.unparse(replaced(piece, place, hole))
            if len(step) <= 42:
                yield step, f"The step `{step.replace('□', '…')}` is missing."


def _contexts(pieces: list[ast.expr]) -> dict[str, list[tuple[ast.expr, Path]]]:
    """For each expression of the solution, the larger ones that it is part of."""
    contexts = defaultdict(list)
    for piece in pieces:
        for path, node in walk(piece):
            if path and isinstance(node, ast.BinOp | ast.Call | ast.Compare):
                contexts[text(node)].append((piece, path))
    return contexts


def _unfinished_values(
    node: ast.expr, contexts: dict[str, list[tuple[ast.expr, Path]]]
) -> Rewrites:
    for piece, path in contexts.get(text(node), []):
        step = ast.unparse(replaced(piece, path, ast.Name("…")))
        yield f"The step `{step}` is missing.", text(piece)


def _missing_steps(node: ast.expr, steps: dict[str, str]) -> Rewrites:
    it = text(node)
    if not isinstance(node, ast.Constant | ast.Tuple):
        yield from ((says, step.replace("□", it)) for step, says in steps.items())


def _wrong_pieces(tree: ast.FunctionDef, pieces: list[ast.expr]) -> Iterator[Edit]:
    """The smallest expression that is wrong, if it is not most of the function."""
    own = own_names(tree)  # a variable is corrected in the line that sets it
    size = len(ast.unparse(tree)) - len(heading(tree))
    worked_out = {name for node in ast.walk(tree) for name, _ in _assignments(node)}

    def nearest_the_cause(value: tuple[Path, ast.expr]) -> tuple[bool, int]:
        return not worked_out.isdisjoint(read_names(value[1])), len(text(value[1]))

    for path, node in sorted(_values(tree), key=nearest_the_cause):
        is_detail = isinstance(node, ast.Constant) and path[-1] != "value"
        if len(old := ast.unparse(node)) < 0.6 * size and not is_detail and old not in own:
            for piece in pieces:
                if not isinstance(piece, ast.Name | ast.Constant | ast.Tuple):
                    says = f"`{old}` is not the value that is needed here."
                    yield Edit(says, ((path, text(piece)),))
