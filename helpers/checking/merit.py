"""Many edits can make a function pass. Judge which of them correct the learner's real mistake."""

import ast
from collections import Counter
from itertools import chain
from typing import Any

from helpers.checking.source import Path, heading, read_names, replaced, set_names, statements, walk


class Merit:
    def __init__(self, tree: ast.FunctionDef, solution: ast.FunctionDef | None) -> None:
        self.tree, self.old = tree, _features(tree)
        self.good = _features(solution) if solution else Counter()
        right = {heading(each) for each in statements(solution).values()} if solution else set()
        self.right_lines = {
            place: heading(each)
            for place, each in statements(tree).items()
            if heading(each) in right and not isinstance(each, ast.Return)
        }

    def of(self, edited: ast.FunctionDef) -> float:
        """The truest edit is small, and leads towards the solution."""
        new, old, good = _features(edited), self.old, self.good
        foreign = (new - good).total() - (old - good).total()
        shared = (new & good).total() - (old & good).total()
        return shared - 0.5 * foreign - 0.35 * ((new - old) + (old - new)).total()

    def is_contrived(self, edited: ast.FunctionDef) -> bool:
        """Does it spoil a right line, do a step twice, or leave the faulty line unused?"""
        lines = {place: heading(each) for place, each in statements(edited).items()}
        if any(lines.get(place, line) != line for place, line in self.right_lines.items()):
            return True
        if _nested_calls(edited) > _nested_calls(self.tree):
            return True
        no_longer_read = {*read_names(self.tree)} - {*read_names(edited)}
        return bool(no_longer_read & {*set_names(edited)})


def without_one_part(tree: ast.FunctionDef) -> dict[object, ast.FunctionDef]:
    """Copies in which one `if` always goes one way, or one function or update is never applied."""
    copies: dict[object, ast.FunctionDef] = {}
    for path, node in reversed([*walk(tree)]):  # the innermost first, so that paths stay valid
        if isinstance(node, ast.Call) and node.args:
            name = ast.unparse(node.func)
            copies[name] = replaced(copies.get(name, tree), path, node.args[0])
        match node:
            case ast.AugAssign() | ast.Assign([ast.Subscript()]):
                copies[node.lineno] = _without(tree, path)
        if isinstance(node, ast.If):
            for truth in True, False:
                always = ast.copy_location(ast.Constant(truth), node)
                copies[node.lineno, truth] = replaced(tree, (*path, "test"), always)
    return copies


def without_one_loop(tree: ast.FunctionDef) -> list[ast.FunctionDef]:
    return [_without(tree, path) for path, n in walk(tree) if isinstance(n, ast.For | ast.While)]


def _without(tree: ast.FunctionDef, path: Path) -> Any:
    return replaced(tree, path, ast.copy_location(ast.Pass(), tree))


def _nested_calls(tree: ast.FunctionDef) -> int:
    """How often a function is given a result of its own."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return sum(
        ast.unparse(inner.func) == ast.unparse(call.func)
        for call in calls
        for argument in call.args
        for inner in ast.walk(argument)
        if isinstance(inner, ast.Call)
    )


def _features(tree: ast.FunctionDef) -> Counter[tuple[str, ...]]:
    """Each operation, alone and with each of its operands. `w -= a` counts as `w - a`."""
    features: Counter[tuple[str, ...]] = Counter()
    for node in chain.from_iterable(map(ast.walk, tree.body)):
        if isinstance(node, ast.expr | ast.AugAssign) and not isinstance(node, ast.Name):
            label = _label(node)
            features[label,] += 1
            operands = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
            features.update((label, str(j), _label(n)) for j, n in enumerate(operands))
    return features


def _label(node: ast.AST) -> str:
    match node:
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) | ast.AugAssign(op=op) | ast.Compare(ops=[op]):
            return type(op).__name__
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Constant(value):
            return "text" if isinstance(value, str) else repr(value)
    return type(node).__name__
