"""Many edits can make a function pass. Judge which of them correct the learner's real mistake."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from helpers.checking.expression_edits import subject_of
from helpers.checking.source import heading, read_names, replaced, set_names, statements, walk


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


def without_one_part(
    tree: ast.FunctionDef, other: ast.FunctionDef | None = None
) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Copies that each leave out one operation, update, loop or condition, with its kind.

    Arithmetic that is the same in the `other` tree is left alone.
    """
    same = {ast.dump(node) for node in ast.walk(other)} if other else set()
    for path, node in walk(tree.body, ("body",)):
        match node:
            case ast.BinOp() | ast.UnaryOp() if ast.dump(node) in same:
                continue
            case ast.For() | ast.While() | ast.AugAssign() | ast.Assign([ast.Subscript()]):
                yield type(node).__name__, replaced(tree, path, ast.copy_location(ast.Pass(), node))
            case ast.If():
                for truth in True, False:
                    always = ast.copy_location(ast.Constant(truth), node)
                    yield f"If {truth}", replaced(tree, (*path, "test"), always)
            case ast.BinOp(left, _, right):
                yield from ((_label(node), replaced(tree, path, side)) for side in (left, right))
            case ast.UnaryOp(operand=operand):
                yield _label(node), replaced(tree, path, operand)
            case ast.Call(function) if given := subject_of(node):
                for value in getattr(given, "elts", []) + [given]:
                    yield _label(function), replaced(tree, path, value)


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
