"""Rewrite the solution in the learner's names, by finding variables that hold the same values."""

import ast
from copy import deepcopy
from typing import Any

import numpy as np

from helpers.checking.attempts import Trial, attempt, close
from helpers.checking.source import build, own_names, parse, replaced, scope_of, set_names
from helpers.models.inputs import Array


def in_learners_names(
    trial: Trial, tree: ast.FunctionDef, scope: dict[str, Any], most_lines: int
) -> ast.FunctionDef | None:
    if not (solution := deepcopy(parse(trial.exercise.solution))):
        return None
    wanted = _variables(trial, solution, scope_of(trial.exercise.solution), 0)
    given = _variables(trial, tree, scope, most_lines)
    taken, names = own_names(solution), {}
    for old, values in wanted.items():
        same = [new for new in given if new not in taken and all(map(close, given[new], values))]
        if len(same) == 1 and old not in given:
            names[old] = same[0]
            taken.append(same[0])
    for node in ast.walk(solution):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return solution


def _variables(
    trial: Trial, tree: ast.FunctionDef, scope: dict[str, Any], most_lines: int
) -> dict[str, list[Array]]:
    """The numeric variables, as they are when the function returns or fails, in three cases."""
    ends: list[dict[str, Any]] = []
    keep = ast.parse("__keep__(locals())").body
    body = [ast.copy_location(ast.Try(tree.body, [], [], keep), tree)]
    function = build(replaced(tree, ("body",), body), scope | {"__keep__": ends.append})
    for inputs in trial.cases[:3]:
        attempt(trial.exercise, function, inputs, most_lines)
    return {
        name: [np.asarray(end[name], dtype=float) for end in ends]
        for name in set_names(tree)
        if ends and all(_is_numeric(end.get(name)) for end in ends)
    }


def _is_numeric(value: object) -> bool:
    is_array = isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf"
    return is_array or isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e300)
