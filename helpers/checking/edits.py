"""An edit of a learner's function, and the places where one can be made."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from helpers.checking import expression_edits as expressions
from helpers.checking.source import Path, replaced, walk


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


def values_in(tree: ast.FunctionDef) -> Iterator[tuple[Path, ast.expr]]:
    """The expressions that are read. Later lines come first: an edit there alters the least."""
    found = [
        (path, node)
        for path, node in walk(tree.body, ("body",))
        if isinstance(node, ast.expr)
        and ("slice" in path or not {"target", "targets"} & {*path})  # not what is assigned to
        and not isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr | ast.FormattedValue)
        and not isinstance(getattr(node, "value", None), str)
        and path[-1] != "func"
        and not (isinstance(node, ast.Name) and node.id in {*expressions.MODULES, "self"})
    ]
    statements = {path: n for path, n in walk(tree.body, ("body",)) if isinstance(n, ast.stmt)}

    def line(path: Path) -> int:
        return statements[path].lineno if path in statements else line(path[:-1])

    return iter(sorted(found, key=lambda each: -line(each[0])))


def with_repeats(edits: Iterable[Edit]) -> Iterator[Edit]:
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
    """The same place in two nearby statements, or in two nearby values."""
    differences = [(j, k) for j, k in zip(a, b, strict=False) if j != k]
    match differences:
        case [(int(j), int(k))]:
            return len(a) == len(b) and abs(j - k) <= 2
    return False


def blocks(tree: ast.FunctionDef) -> Iterator[tuple[Path, list[ast.stmt]]]:
    for path, block in walk(tree):
        if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
            yield path, block


def statement_at(code: str, place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.parse(code).body[0], place)


def stored_in(tree: ast.AST) -> list[str]:
    """What is assigned to, once for each assignment."""
    nodes = [n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Store)]
    return [*map(ast.unparse, nodes)]
