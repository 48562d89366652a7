"""Gradient descent: the one loop behind every model and every lab.

`theta` holds all of a model's parameters in one array, with the bias last. A score is the
model's raw output for one example, w·x + b.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from helpers.inputs import Array

BLOWN_UP = 1000  # a run stops once its loss is this many times what it started at


@dataclass(frozen=True)
class Problem:
    start: Array
    scores: Callable[[Array], Array]  # theta -> one score per example
    gradient: Callable[[Array, Array], Array]  # theta, its scores -> the gradient of the loss
    losses: Callable[[Array, Array], Array]  # thetas, their scores (a row each) -> their losses


@dataclass(frozen=True)
class Run:
    theta: Array  # where it ended
    losses: Array  # entry k is the loss after k updates
    path: Array  # row k is theta after k updates; empty unless asked for
    blew_up: bool


def steps(problem: Problem, learning_rate: float) -> Iterator[tuple[Array, Array]]:
    """Walk downhill for ever, reporting each position and its scores."""
    theta = problem.start
    while True:
        scores = problem.scores(theta)
        yield theta, scores
        theta = theta - learning_rate * problem.gradient(theta, scores)


def _as_rows(arrays: tuple[Array, ...]) -> Array:
    return np.array(arrays) if len(arrays) > 1 else arrays[0][None]  # one needs no copy


def descend(problem: Problem, learning_rate: float, epochs: int, keep_path: bool = False) -> Run:
    """Take `epochs` steps and record the losses. Stop early if the run blows up."""
    walk = islice(steps(problem, learning_rate), epochs + 1)
    theta, blew_up = problem.start, False
    losses: list[float] = []
    path: list[Array] = []
    at_once = 1
    with np.errstate(all="ignore"):  # overflow shows in the loss, and is dealt with below
        while not blew_up and (stretch := list(islice(walk, at_once))):
            thetas, scores = map(_as_rows, zip(*stretch, strict=True))
            new = problem.losses(thetas, scores)
            sane = new <= BLOWN_UP * (losses[0] if losses else new[0])
            if not sane.all():
                blew_up, first = True, sane.argmin()
                keep = first + 1 if np.isfinite(new[first]) else first
                thetas, new = thetas[:keep], new[:keep]
            losses.extend(new.tolist())
            path.extend(thetas if keep_path else ())
            theta = thetas[-1] if len(thetas) else theta
            # On small arrays, calling NumPy costs more than the arithmetic does. So the
            # losses of several epochs are worked out in one call.
            at_once = 1 + 30_000 // (scores.shape[1] + len(theta))
    return Run(theta, np.array(losses), np.array(path), blew_up)
