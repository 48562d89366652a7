"""Every small edit of a learner's function, in rounds from the likeliest to the loosest."""

import ast
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from helpers.checking import expression_edits as expressions
from helpers.checking.edits import Edit, stored_in, values_in, with_repeats
from helpers.checking.expression_edits import Rewrites, Vocabulary, text
from helpers.checking.solution_edits import (
    LONGEST,
    contexts_of,
    missing_statements,
    missing_steps,
    pieces_of,
    steps_of,
    unfinished_values,
    wrong_pieces,
)
from helpers.checking.source import heading, own_names, set_names
from helpers.checking.statement_edits import (
    infinite_starts,
    missing_updates,
    needless_conditions,
    stale_values,
    statement_edits,
)


def rounds(tree: ast.FunctionDef, solution: ast.FunctionDef | None) -> list[Iterator[Edit]]:
    """Edits that change what is there, edits that add to it, and edits that replace a value."""
    both = [*ast.walk(tree), *(ast.walk(solution) if solution else [])]
    attributes = [
        ast.unparse(n) for n in both if isinstance(n, ast.Attribute) and _is_self(n.value)
    ]
    constants = [n.value for n in both if isinstance(n, ast.Constant)]
    stored = stored_in(tree)
    lines = [n for n in ast.walk(tree) if isinstance(n, ast.Assign) and not _is_a_size(n.value)]
    results = {name for line in lines for name in set_names(line)}
    words = Vocabulary(
        arguments=[each.arg for each in tree.args.args if each.arg != "self"],
        names=[name for name in dict.fromkeys(own_names(tree) + attributes) if name != "self"],
        indices=[
            name
            for loop in ast.walk(tree)
            if isinstance(loop, ast.For | ast.comprehension)
            for name in stored_in(loop.target)
        ],
        fixed=[n for n in own_names(tree) + attributes if stored.count(n) < 2 and n not in results],
        unmade={*set_names(solution)} - {*own_names(tree)} if solution else set(),
        functions=[
            n.attr
            for n in (ast.walk(solution) if solution else [])
            if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "np"
        ],
        comparisons=[n for n in ast.walk(tree) if isinstance(n, ast.Compare)],
        numbers=[value for value in constants if isinstance(value, int | float)],
    )
    pieces = pieces_of(solution) if solution else []

    def rewritten(rule: Callable[[ast.expr], Rewrites], *within: str) -> Iterator[Edit]:
        return with_repeats(
            Edit(says, ((path, new),))
            for path, node in values_in(tree)
            if not within or {*within} & {*path}
            for says, new in rule(node)
        )

    simple = chain(
        missing_updates(tree),
        infinite_starts(tree),
        rewritten(partial(expressions.corrections, words=words)),
        with_repeats(statement_edits(tree, words)),
        rewritten(partial(expressions.substitutions, words=words)),
    )
    additions = chain(
        stale_values(tree),
        rewritten(expressions.counts, "slice", "iter", "test"),
        rewritten(partial(unfinished_values, contexts=contexts_of(pieces))),
        missing_statements(tree, solution.body if solution else []),
        rewritten(partial(missing_steps, steps=dict(steps_of(pieces)))),
        rewritten(partial(expressions.additions, words=words)),
    )
    whole = [heading(statement) for statement in solution.body[-1:]] if solution else []
    parts = [piece for piece in pieces if f"return {ast.unparse(piece)}" not in whole]
    parts = sorted((p for p in parts if len(ast.unparse(p)) <= LONGEST), key=lambda p: len(text(p)))
    return [simple, additions, chain(needless_conditions(tree), wrong_pieces(tree, pieces, parts))]


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _is_a_size(value: ast.expr) -> bool:
    names = {getattr(n, "id", getattr(n, "attr", "")) for n in ast.walk(value)}
    return bool(names & {"len", "shape", "size"})
