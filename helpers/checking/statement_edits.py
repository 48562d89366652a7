"""Edits that reword, move or repeat the learner's own statements."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from helpers.checking import expression_edits as expressions
from helpers.checking.edits import Edit, blocks, statement_at
from helpers.checking.expression_edits import OTHER_SIGNS, SIGNS, Rewrites, Vocabulary, text
from helpers.checking.source import heading, is_idle, read_names, replaced, walk

LOOPS = (ast.For, ast.While)


def statement_edits(tree: ast.FunctionDef, words: Vocabulary) -> Iterator[Edit]:
    for path, block in blocks(tree):
        for j, statement in enumerate(block):
            for says, code in _rewordings(statement, words):
                with suppress(SyntaxError):
                    yield Edit(says, (((*path, j), statement_at(code, statement)),))
        for says, new in _rearrangements(block):
            yield Edit(says, ((path, new),))
    if not isinstance(tree.body[-1], ast.Return):
        last = [each.targets[0] for each in ast.walk(tree) if isinstance(each, ast.Assign)]
        names = [*dict.fromkeys(map(ast.unparse, last))]
        for value in [*names[::-1], *map(", ".join, combinations(names, 2))]:
            says = f"The result is not returned. End the function with `return {value}`."
            new = [*tree.body, statement_at(f"return {value}", tree)]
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
            match value:
                case ast.Compare(left, [ast.Eq()], [stored]):
                    says = "`==` only compares, and its result is thrown away. `=` stores a value."
                    yield says, f"{text(left)} = {text(stored)}"
            for name in words.names:
                yield "A result is worked out but not stored.", f"{name} = {text(value)}"
        case ast.Assign([ast.Tuple(targets)], value):
            swapped = ", ".join(map(ast.unparse, targets[::-1]))
            yield "The names before `=` are in the wrong order.", f"{swapped} = {text(value)}"
        case ast.Assign([target], value):
            old, new = ast.unparse(target), text(value)
            for sign in "+-":
                says = f"`=` replaces the old value, where `{sign}=` is needed to change it."
                yield says, f"{old} {sign}= {ast.unparse(value).removeprefix(sign)}"  # =+ too
            yield "Each value replaces the one before. Append it instead.", f"{old}.append({new})"
            if isinstance(target, ast.Subscript):
                for says, place in expressions.corrections(target, words):
                    yield says, f"{place} = {new}"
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


def needless_conditions(tree: ast.FunctionDef) -> Iterator[Edit]:
    for path, block in blocks(tree):
        for j, line in enumerate(block):
            if isinstance(line, ast.If):
                says = f"The lines under `{heading(line)}` must always run. Remove the `if`."
                yield Edit(says, ((path, [*block[:j], *line.body, *block[j + 1 :]]),))


def missing_updates(tree: ast.FunctionDef) -> Iterator[Edit]:
    """A variable that a condition reads, and that nothing brings up to date."""
    for path, node in walk(tree):
        match node:
            case ast.While(test):
                steps = [f"{name} {sign}= 1" for name in read_names(test) for sign in "+-"]
            case ast.If(ast.Compare(ast.Name(a), [_], [ast.Name(b)])):
                steps = [f"{a} = {b}", f"{b} = {a}"]
            case _:
                continue
        for step in steps:
            says = f"A value is never updated. End the lines under `{heading(node)}` with `{step}`."
            new = [*node.body, statement_at(step, tree)]
            yield Edit(says, (((*path, "body"), new),), adds_a_line=True)


def infinite_starts(tree: ast.FunctionDef) -> Iterator[Edit]:
    """The starting value of a best-so-far. Any finite number would pass by luck alone."""
    says = "A search for the smallest or the largest value must start from infinity."
    for path, node in walk(tree):
        if isinstance(node, ast.Constant) and path[2:4] in [("value",), ("value", "elts")]:
            yield from (Edit(says, ((path, start),)) for start in ("np.inf", "-np.inf"))


def stale_values(tree: ast.FunctionDef) -> Iterator[Edit]:
    """A line above a loop that must run in the loop as well."""
    for j, loop in enumerate(tree.body):
        if isinstance(loop, LOOPS):
            for line in [each for each in tree.body[:j] if isinstance(each, ast.Assign)]:
                for k, below in enumerate(loop.body):
                    says = (
                        f"Line {_quoted(line)} runs only before the loop, so its value gets out "
                        f"of date. Write it again inside the loop, above line {below.lineno}."
                    )
                    new = [*loop.body[:k], statement_at(heading(line), tree), *loop.body[k:]]
                    yield Edit(says, ((("body", j, "body"), new),), adds_a_line=True)


def _quoted(statement: ast.stmt) -> str:
    return f"{statement.lineno}, `{heading(statement)}`,"
