"""Define an answer as a notebook's cell would, among names that the lessons leave behind."""

import inspect
import linecache
import math
import textwrap
from itertools import count

import numpy as np

from helpers import sigmoid
from helpers.checking.catalogue import CATALOGUE

CELLS = count()
EARLIER_CELLS = """
leftover, noise, t = np.ones(9), np.ones(200), np.ones(201)
def signal_of(X, w, b): return X @ w + b
def loss(x, y, w, b): return np.mean((w * x + b - y) ** 2)
def record(self, x, y): self.record(x, y)
def logit_loss(t, y): return np.mean(np.logaddexp(0, t) - y * t)
def rmse(y_pred, y): return np.sqrt(np.mean((y_pred - y) ** 2))
def count(answers, y, answer, label): return np.sum((answers == answer) & (y == label))
"""


class Notebook:
    def __init__(self):
        self.scope = {"np": np, "math": math, "sigma": sigmoid, "sigmoid": sigmoid}
        self.scope["gradient"] = CATALOGUE["mse_gradient"].solution
        self.scope["probabilities"] = CATALOGUE["softmax"].solution
        self.run(EARLIER_CELLS)

    def run(self, source):
        name = f"<cell {next(CELLS)}>"
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
        exec(compile(source, name, "exec"), self.scope)

    def define(self, name, body):
        arguments = ", ".join(inspect.signature(CATALOGUE[name].solution).parameters)
        self.run(f"def {name}({arguments}):\n{textwrap.indent(body, '    ')}\n")
        return self.scope[name]
