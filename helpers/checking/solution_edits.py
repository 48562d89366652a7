"""Edits that borrow a statement, a step or a value from the solution."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from helpers.checking import expression_edits as expressions
from helpers.checking.edits import Edit, blocks, statement_at, stored_in, values_in
from helpers.checking.expression_edits import Rewrites, text
from helpers.checking.source import (
    Path,
    heading,
    own_names,
    read_names,
    replaced,
    statements,
    walk,
)

LONGEST = 42  # characters. To borrow more is to give the solution, and names no mistake.


def missing_statements(tree: ast.FunctionDef, solution: list[ast.stmt]) -> Iterator[Edit]:
    missing = Counter(heading(n) for _, n in walk(solution) if isinstance(n, ast.stmt))
    missing -= Counter(map(heading, statements(tree).values()))
    assigned = {each for node in ast.walk(tree) for each in _assignments(node)}
    for _, wanted in walk(solution):
        if _assignments(wanted) & assigned:
            continue  # it would only overwrite the learner's own faulty line
        is_simple = isinstance(wanted, ast.Assign | ast.AugAssign | ast.Expr)
        if is_simple and missing.pop(code := heading(wanted), 0):
            for path, block in blocks(tree):
                for j in range(len(block), -1, -1):
                    if j < len(block):
                        says = f"A step is missing. Add `{code}` above line {block[j].lineno}."
                    else:
                        says = f"A step is missing. Add `{code}` below line {block[-1].end_lineno}."
                    new = [*block[:j], statement_at(code, tree), *block[j:]]
                    yield Edit(says, ((path, new),), adds_a_line=True)


def _assignments(node: object) -> set[tuple[str, bool]]:
    """What a statement sets, and whether that is an update of the value it had."""
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return set()
    read = {ast.unparse(each) for each in ast.walk(node.value)}
    return {(name, isinstance(node, ast.AugAssign) or name in read) for name in stored_in(node)}


def pieces_of(solution: ast.FunctionDef) -> list[ast.expr]:
    """The solution's expressions, as written and with its own variables spelled out."""
    stored = stored_in(solution)
    stored += [
        ast.unparse(n.value)
        for n in ast.walk(solution)
        if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)
    ]
    once = {name for name in stored if stored.count(name) == 1} - {
        a.arg for a in solution.args.args
    }
    spelled = solution
    for where, _ in [(p, n) for p, n in walk(solution) if isinstance(n, ast.Assign)]:
        match dict(walk(spelled))[where]:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() as value) if name in once:
                for path, node in values_in(spelled):
                    if isinstance(node, ast.Name) and node.id == name:
                        spelled = replaced(spelled, path, value)
    found = {text(node): node for tree in (solution, spelled) for _, node in values_in(tree)}
    return [node for code, node in found.items() if len(code) <= 70]


def steps_of(pieces: list[ast.expr]) -> Iterator[tuple[str, str]]:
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
            if len(step) <= LONGEST:
                yield step, f"The step `{step.replace('□', '…')}` is missing."


def contexts_of(pieces: list[ast.expr]) -> dict[str, list[tuple[ast.expr, Path]]]:
    """For each expression of the solution, the larger ones that it is part of."""
    contexts = defaultdict(list)
    for piece in pieces:
        for path, node in walk(piece):
            if path and isinstance(node, ast.BinOp | ast.Call | ast.Compare):
                contexts[text(node)].append((piece, path))
    return contexts


def unfinished_values(node: ast.expr, contexts: dict[str, list[tuple[ast.expr, Path]]]) -> Rewrites:
    for piece, path in contexts.get(text(node), []):
        step = ast.unparse(replaced(piece, path, ast.Name("…")))
        yield f"The step `{step}` is missing.", text(piece)


def missing_steps(node: ast.expr, steps: dict[str, str]) -> Rewrites:
    it = text(node)
    if not isinstance(node, ast.Constant | ast.Tuple):
        yield from ((says, step.replace("□", it)) for step, says in steps.items())


def _operators(tree: ast.AST) -> set[tuple[str, type]]:
    """Each operand, with the operator that is applied to it."""
    operations = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp)]
    return {(text(side), type(n.op)) for n in operations for side in (n.left, n.right)}


def wrong_pieces(
    tree: ast.FunctionDef, pieces: list[ast.expr], parts: list[ast.expr]
) -> Iterator[Edit]:
    """The smallest expression that is wrong, if it is not most of the function.

    An operand is replaced only by a part to which the solution applies the same operator.
    """
    nodes, roles = dict(walk(tree)), {role for piece in pieces for role in _operators(piece)}
    own = own_names(tree)  # a variable is corrected in the line that sets it
    size = len(ast.unparse(tree)) - len(heading(tree))
    worked_out = {name for node in ast.walk(tree) for name, _ in _assignments(node)}

    def nearest_the_cause(value: tuple[Path, ast.expr]) -> tuple[bool, int]:
        return not worked_out.isdisjoint(read_names(value[1])), len(text(value[1]))

    for path, node in sorted(values_in(tree), key=nearest_the_cause):
        is_detail = isinstance(node, ast.Constant) and path[-1] != "value"
        if len(old := ast.unparse(node)) < 0.6 * size and not is_detail and old not in own:
            user = nodes[path[:-1]]
            for piece in parts:
                fits = not isinstance(user, ast.BinOp) or (text(piece), type(user.op)) in roles
                if fits and not isinstance(piece, ast.Name | ast.Constant | ast.Tuple):
                    says = f"`{old}` is not the value that is needed here."
                    yield Edit(says, ((path, text(piece)),))
