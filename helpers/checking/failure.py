"""Find the expression of the learner's that raised an error, and the values in it."""

import ast
import traceback
from typing import Any

from helpers.checking.example import kind_of
from helpers.checking.source import parse
from helpers.errors import LIBRARIES
from helpers.guard import guarded

UNKNOWN = object()  # the value of an expression that cannot be worked out


class Failure:
    """Where in the learner's code an error was raised, and what the variables held."""

    def __init__(self, error: BaseException) -> None:
        self.error, self.line = error, 0
        self.node: ast.AST | None = None
        self.scope: dict[str, Any] = {}
        frames = traceback.walk_tb(error.__traceback__)
        places = traceback.extract_tb(error.__traceback__)
        for (frame, _), place in zip(frames, places, strict=False):
            if not place.filename.startswith(LIBRARIES):
                if tree := parse(frame.f_code):
                    self.tree, self.scope = tree, {**frame.f_globals}
                self.scope.update(frame.f_locals)  # a comprehension can have a frame of its own
                self.line = place.lineno or 0
                self.node = self._node_at(place) if hasattr(self, "tree") else None

    def _node_at(self, place: traceback.FrameSummary) -> ast.AST | None:
        start, end = (place.lineno, place.colno), (place.end_lineno, place.end_colno)
        nodes = [n for n in ast.walk(self.tree) if isinstance(n, ast.expr | ast.stmt)]
        ending = [n for n in nodes if (n.end_lineno, n.end_col_offset) == end]
        exact = [n for n in ending if (n.lineno, n.col_offset) == start]
        return next(reversed(exact or ending), None)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return next((n for n in ast.walk(self.tree) if node in ast.iter_child_nodes(n)), None)

    def value(self, node: ast.AST) -> Any:
        outcome = guarded(eval, ast.unparse(node), dict(self.scope), lines=10_000)
        return UNKNOWN if outcome.error else outcome.value

    def facts(self, *nodes: ast.AST) -> list[str]:
        known = [
            (n, self.value(n))
            for n in nodes
            if any(isinstance(each, ast.Name) for each in ast.walk(n))
        ]
        return [f"`{ast.unparse(n)}` is {kind_of(v)}." for n, v in known if v is not UNKNOWN]
