"""Find one or two small edits that make a wrong function right, and say what they are.

An edit is reported only after the edited function has passed the exercise's cases and as many
new ones. The search is bounded by work counted, so a slow machine finds the same edit.
"""

import ast
import linecache
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from helpers.checking.attempts import SIZES, Attempt, Trial, alike, attempt, close
from helpers.checking.edits import Edit
from helpers.checking.failure import Failure
from helpers.checking.merit import Merit, without_one_part
from helpers.checking.renaming import in_learners_names
from helpers.checking.rounds import rounds
from helpers.checking.source import build, heading, outside_names, scope_of, statements
from helpers.errors import InputError
from helpers.exercises.exercise import Function
from helpers.guard import guarded

WORK = 700_000  # lines and calls that one search may run
WORK_TO_COMPILE = 200


@dataclass(frozen=True)
class Repair:
    kinds: list[str]  # sentences that name the mistakes
    changes: list[str]  # sentences that say what to write
    lines: set[int]  # the lines that are reworded


@dataclass(frozen=True)
class Candidate:
    edits: tuple[Edit, ...]
    tree: ast.FunctionDef


class Search:
    def __init__(
        self, trial: Trial, function: Function, tree: ast.FunctionDef, given: list[Attempt]
    ):
        self.trial, self.scope = trial, scope_of(function)
        self.file = function.__code__.co_filename
        self.start = Candidate((), tree)
        # Most edits are rejected by one case: the first on which the learner's function fails.
        self.given, self.wanted = next(
            pair for pair in zip(given, trial.expected, strict=True) if not alike(*pair)
        )
        inputs = self.wanted.inputs
        self.cost = WORK_TO_COMPILE + inputs.size // 50 + guarded(inputs.fresh).calls
        finished = 0 if self.given.error else self.given.outcome.lines
        self.most_lines = 1000 + 3 * max(finished, self.wanted.outcome.calls)
        self.solution = in_learners_names(trial, tree, self.scope, 10 * self.most_lines)
        self.merit = Merit(tree, self.solution)
        self.failure = Failure(self.given.error) if self.given.error else None
        self.work = 0
        self.steps: list[tuple[int, Candidate]] = []  # first edits, and the parts they make right

    @cached_property
    def new_cases(self) -> Trial:
        return Trial(self.trial.exercise, first=len(SIZES))

    def run(self, simple_only: bool) -> Repair | None:
        """With `simple_only`, nothing is added to the function, and there is no second edit."""
        if self.is_right(self.start):  # so the source is not that of the function
            return None
        unedited = attempt(
            self.trial.exercise,
            build(self.start.tree, self.scope),
            self.wanted.inputs,
            self.most_lines,
        )
        if isinstance(unedited.error, InputError) and not self.given.error:
            return None  # its values are too large to experiment with
        simple, additions, loose = rounds(self.start.tree, self.solution)
        found = self.best(self.start, simple, 0.4)
        if found or simple_only:
            return self.describe(found) if found else None
        firsts = self.first_edits()  # simple ones only: two additions would rewrite the answer
        if not (found := self.best(self.start, additions, 0.25)):
            found = self.best(self.start, loose, 0.15, hurry=True)
            for first in [] if found and self.given.error else firsts:
                simple, additions, _ = rounds(first.tree, self.solution)
                second = self.best(first, chain(simple, additions), 0.12, hurry=True)
                # Two exact edits say more than "this value is not the one needed".
                if second:
                    return self.describe(second)
                if found:
                    break
        return self.describe(found) if found else None

    def best(
        self, base: Candidate, edits: Iterator[Edit], share: float, hurry: bool = False
    ) -> Candidate | None:
        """Of the edits that work, the one with most merit. `hurry` takes the first."""
        end, best = min(WORK, self.work + share * WORK), None
        to_beat = self.merit.of(base.tree)  # a second edit must lead nearer to the solution
        for edit in edits:
            if self.work >= end or (best and hurry):
                break
            try:
                candidate = Candidate((*base.edits, edit), edit.apply(base.tree))
            except SyntaxError:
                continue
            is_no_nearer = base.edits and (
                self.merit.of(candidate.tree) <= to_beat or _deletes(base.tree, candidate.tree)
            )
            if is_no_nearer or self.fails_as_before(candidate.tree):
                self.work += WORK_TO_COMPILE // 2
            elif self.is_right(candidate, rival=best):
                best, end = candidate, min(end, self.work + WORK / 5)
        return best

    def fails_as_before(self, edited: ast.FunctionDef) -> bool:
        """Known without a run: the unknown name is still there, or the edit comes too late."""
        if not (failure := self.failure) or not failure.node:
            return False
        if isinstance(failure.error, NameError) and failure.error.name in outside_names(edited):
            return True
        before = [each for each in self.start.tree.body if each.lineno <= failure.line]
        return failure.tree.name == edited.name and before == edited.body[: len(before)]

    def first_edits(self) -> list[Candidate]:
        """The edits that are most likely to be one of two."""
        before = self.parts_right(self.given)
        ranked = [(right - before, self.merit.of(c.tree), c) for right, c in self.steps[:600]]
        ranked.sort(key=lambda row: row[:2], reverse=True)
        return [each for gain, merit, each in ranked[:4] if gain > 0 or merit > 0]

    def parts_right(self, tried: Attempt) -> int:
        return sum(map(close, tried.parts or [], self.wanted.parts or []))

    def is_right(self, candidate: Candidate, rival: Candidate | None = None) -> bool:
        """Does it pass every case, and have more merit than its rival?"""
        function = build(candidate.tree, self.scope)
        tried = attempt(self.trial.exercise, function, self.wanted.inputs, self.most_lines)
        work = self.cost + tried.outcome.lines + tried.outcome.calls
        self.work += work
        if not alike(tried, self.wanted):
            # A second edit could change an added line, which the learner has never seen.
            is_new = not tried.error or str(tried.error) != str(self.given.error or tried.error)
            deletes = _deletes(self.start.tree, candidate.tree)
            if is_new and not deletes and [e.adds_a_line for e in candidate.edits] == [False]:
                self.steps.append((self.parts_right(tried), candidate))
            return False
        if self.merit.is_contrived(candidate.tree):
            return False
        if rival and self.merit.of(candidate.tree) <= self.merit.of(rival.tree):
            return False
        self.work += 2 * work
        passes = self.trial.passes(function) and self.new_cases.passes(function)
        return passes and not self.leaves_idle_parts(candidate.tree)

    def leaves_idle_parts(self, edited: ast.FunctionDef) -> bool:
        """An edit that works by luck leaves something with no effect, as in `a / 1`.

        Only what had no effect before the edit, or has none in the solution, is excused.
        """
        start, expected = self.start.tree, [self.wanted, *self.trial.expected]  # a short run first
        idle = self.idle(without_one_part(edited, start), self.scope, expected)
        if idle.keys() & {"For", "While"}:
            return True
        if self.given.error:  # so it is not known what had an effect
            idle -= Counter(kind for kind, _ in without_one_part(start, edited))
        elif idle:
            idle -= self.idle(without_one_part(start, edited), self.scope, [self.given])
        if idle and self.solution:
            scope = scope_of(self.trial.exercise.solution)
            idle -= self.idle(without_one_part(self.solution), scope, expected)
        return bool(idle)

    def idle(
        self,
        copies: Iterator[tuple[str, ast.FunctionDef]],
        scope: dict[str, Any],
        results: list[Attempt],
    ) -> Counter[str]:
        """The kinds of part without which a function still gives these results."""

        def gives(tree: ast.FunctionDef, result: Attempt) -> bool:
            lines = self.most_lines if result.inputs is self.wanted.inputs else 0
            tried = attempt(self.trial.exercise, build(tree, scope), result.inputs, lines)
            return alike(tried, result) and tried.changed == result.changed

        return Counter(kind for kind, tree in copies if all(gives(tree, r) for r in results))

    def describe(self, found: Candidate) -> Repair:
        after, changes, lines = statements(found.tree), [], set()
        for place, old in sorted(statements(self.start.tree).items()):
            if place in after and (new := heading(after[place])) != heading(old):
                changes.append(f"Change line {old.lineno}, `{self.as_typed(old)}`, to `{new}`.")
                lines.add(old.lineno)
        return Repair([edit.says for edit in found.edits], changes, lines)

    def as_typed(self, statement: ast.stmt) -> str:
        line = linecache.getline(self.file, statement.lineno).encode()
        if statement.end_lineno != statement.lineno:
            return heading(statement)
        return line[statement.col_offset : statement.end_col_offset].decode()


def _deletes(tree: ast.AST, edited: ast.AST) -> bool:
    """Two edits of which one deletes code, or empties a block, would rewrite the answer."""
    old, new = (
        sum(isinstance(node, ast.stmt | ast.Call | ast.BinOp) for node in ast.walk(each))
        for each in (tree, edited)
    )
    return new < old or not all(getattr(node, "body", True) for node in ast.walk(edited))
