"""Name the mistake in a wrong answer. Say only what holds on every input that was tried."""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType

import numpy as np

from helpers.checking import factors
from helpers.checking.attempts import Attempt, Trial, alike
from helpers.checking.catalogue import CATALOGUE
from helpers.checking.failure import Failure
from helpers.checking.python_errors import LOOK_EARLIER, explain
from helpers.checking.repair import Repair, Search
from helpers.checking.source import outside_names, own_names, parse, read_names, scope_of
from helpers.errors import LIBRARIES
from helpers.exercises.exercise import Exercise, Function, Mistake
from helpers.guard import EndlessLoop

SYMPTOMS = (ValueError, IndexError, EndlessLoop)  # to explain these does not name the mistake


def diagnose(trial: Trial, function: Function, given: list[Attempt]) -> Mistake | None:
    """The idea that is wrong or the cause of the error, and then the edit that makes it right."""
    tree = parse(function)
    if earlier := _earlier_exercise(trial, function):
        return earlier
    if tree and (idle := _uncalled(tree)):
        return idle
    error = next((each.error for each in given if each.error), None)
    idea = None if error else _idea(trial, function, given)
    repair = Search(trial, function, tree, given).run(simple_only=bool(idea)) if tree else None
    failure = Failure(error) if error else None
    leftovers = _leftovers(trial, function, tree) if tree and not idea else []
    sentences = [idea.says] if idea else leftovers or (explain(failure) if failure else [])
    if repair:
        sentences = _with_repair(sentences, repair, None if leftovers else failure)
    elif leftovers and failure:
        sentences = leftovers + explain(failure)
    if sentences:
        return Mistake(" ".join(dict.fromkeys(sentences)), see=idea.see if idea else None)
    if failure:
        return _same_error(trial, given) if failure.node else None
    return _scaled_mistake(trial, given) or (_unused(trial, tree) if tree else None)


def _with_repair(cause: list[str], repair: Repair, failure: Failure | None) -> list[str]:
    """The cause, the kind of mistake unless the cause names it already, and what to write."""
    error = failure and failure.error
    cause = [sentence for sentence in cause if sentence != LOOK_EARLIER]
    if failure and repair.lines and failure.line not in repair.lines:
        if not isinstance(error, NameError | AttributeError | EndlessLoop):
            cause = [f"The error appears in line {failure.line}, but it starts elsewhere."]
    elif cause and len(repair.kinds) == 1 and not isinstance(error, SYMPTOMS):
        return cause + (repair.changes or repair.kinds)
    return cause + repair.kinds + repair.changes


def _only(mistakes: list[Mistake]) -> Mistake | None:
    """If two explanations fit, one of them is false, and it is not known which."""
    return mistakes[0] if len({mistake.says for mistake in mistakes}) == 1 else None


def _likenesses(trial: Trial) -> Iterator[tuple[Mistake, Function]]:
    return ((mistake, like) for mistake in trial.exercise.mistakes for like in mistake.like)


def _idea(trial: Trial, function: Function, given: list[Attempt]) -> Mistake | None:
    """A mistake that the exercise lists, or a wrong factor."""
    exercise, fitting = trial.exercise, []
    for mistake, like in _likenesses(trial):
        cases = Trial(exercise, mistake.case) if mistake.case else trial
        if all(map(alike, cases.run(function) if mistake.case else given, cases.run(like))):
            fitting.append(mistake)
    if fitting:
        return _only(fitting)
    if found := factors.find(exercise, given, trial.expected):
        says = " ".join(factors.describe(exercise, found))
        return Mistake(says) if says else None
    answers = [(a.parts, b.parts) for a, b in zip(given, trial.expected, strict=True)]
    tests = [(mistake, mistake.when) for mistake in exercise.mistakes if mistake.when]
    return _only([m for m, when in tests if all(a and b and when(a[0], b[0]) for a, b in answers)])


def _scaled_mistake(trial: Trial, given: list[Attempt]) -> Mistake | None:
    """A listed mistake, and a wrong factor as well."""
    mistake = _only(
        [
            m
            for m, like in _likenesses(trial)
            if factors.find(trial.exercise, given, [*trial.run(like)])
        ]
    )
    also = "After that, check the sign and the constant factors."
    return mistake and Mistake(f"{mistake.says} {also}", see=mistake.see)


def _same_error(trial: Trial, given: list[Attempt]) -> Mistake | None:
    def errors(tried: Iterator[Attempt] | list[Attempt]) -> list[str]:
        return [repr(each.error) for each in tried]

    return _only([m for m, like in _likenesses(trial) if errors(trial.run(like)) == errors(given)])


def _earlier_exercise(trial: Trial, function: Function) -> Mistake | None:
    """Is the fault in another of the learner's answers, which this one calls?"""
    if not isinstance(function, FunctionType):
        return None
    scope, tree, faulty = scope_of(function), parse(function), {}
    for name in outside_names(tree) if tree else []:
        called = scope.get(name)
        entry = CATALOGUE.get(getattr(called, "__name__", ""))
        if isinstance(called, FunctionType) and isinstance(entry, Exercise):
            is_own = not called.__code__.co_filename.startswith(LIBRARIES)
            if is_own and called is not function and not Trial(entry).passes(called):
                faulty[name] = entry
    if not faulty:
        return None
    name = next(iter(faulty.values())).name
    scope |= {alias: entry.solution for alias, entry in faulty.items()}
    helped = FunctionType(
        function.__code__, scope, None, function.__defaults__, function.__closure__
    )
    says = f"It calls your `{name}`, which is not right yet. Get check({name}) to pass first."
    if trial.passes(helped):
        return Mistake(f"{says} Nothing else in this function needs to change.")
    return Mistake(says)


def _uncalled(tree: ast.FunctionDef) -> Mistake | None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute):
            return Mistake(
                f"Line {node.lineno}, `{ast.unparse(node)}`, does nothing. To call a method, put "
                "its arguments in round brackets after its name."
            )
    return None


def _unused(trial: Trial, tree: ast.FunctionDef) -> Mistake | None:
    """A value that is thrown away, or an argument that only the solution reads."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare | ast.BinOp):
            return Mistake(
                f"The value of line {node.lineno}, `{ast.unparse(node)}`, is thrown away."
            )
    if not (solution := parse(trial.exercise.solution)):
        return None
    for given, wanted in zip(tree.args.args, solution.args.args, strict=False):
        if wanted.arg in read_names(solution) and given.arg not in read_names(tree):
            return Mistake(f"It never uses `{given.arg}`, but the answer depends on it.")
    return None


def _leftovers(trial: Trial, function: Function, tree: ast.FunctionDef) -> list[str]:
    """A notebook's variables stay alive, so a function can use one by accident."""
    scope, own = scope_of(function), ", ".join(inspect.signature(function).parameters)
    solution = parse(trial.exercise.solution)
    variables = {"m", "n", "w", "b", *(own_names(solution) if solution else [])}  # not constants
    return [
        f"It uses `{name}`, left over from another cell. Use only the function's own arguments: "
        f"{own}."
        for name in outside_names(tree)
        if isinstance(scope.get(name), np.ndarray)
        or (name in variables and isinstance(scope.get(name), np.number | int | float))
    ][:1]
