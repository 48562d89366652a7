"""LogisticRegression.fit, set-up included, against the plain loop and scikit-learn."""

import tracemalloc
import warnings

import numpy as np
from sklearn import linear_model

from benchmarks.peers import plain_loop
from benchmarks.timing import best_of
from helpers import LogisticRegression
from helpers.plots.words import plain as short

SHAPES = [  # examples, features, epochs
    (209, 12288, 2000),
    (2000, 12288, 2000),
    (209, 12288, 10),
    (209, 12288, 10, True),  # centred noise: the worst case for finding the largest curvature
    (2000, 12288, 10),
    (1000, 1000, 300),
    (1000, 1000, 10),
    (100_000, 20, 200),
    (100_000, 20, 10),
    (200, 2, 1000),
    (200, 2, 10),
]


def row(m, n, epochs, centred=False):
    rng = np.random.default_rng(11)
    X, y = rng.random((m, n)) - centred / 2, rng.integers(0, 2, m)
    tracemalloc.start()
    model = LogisticRegression().fit(X, y, epochs, quiet=True)
    memory = tracemalloc.get_traced_memory()[1] / X.nbytes
    tracemalloc.stop()
    rate = model.rate_used
    gap = np.abs(model.losses[:-1] - plain_loop(X, y, rate, epochs)[2]).max()
    plain, given, picked = best_of(
        lambda: plain_loop(X, y, rate, epochs),
        lambda: LogisticRegression(rate).fit(X, y, epochs, quiet=True),
        lambda: LogisticRegression().fit(X, y, epochs, quiet=True),
        repeats=1 if m * n * epochs > 1e10 else 9,
    )
    with warnings.catch_warnings(action="ignore"):
        (lbfgs,) = best_of(lambda: linear_model.LogisticRegression().fit(X, y), repeats=2)
    ours = " | ".join(f"{short(ms)} ({plain / ms:.2f}×)" for ms in (given, picked))
    shape = f"{m:,} × {n:,}{', centred' * centred} | {epochs:,}"
    print(f"| {shape} | {short(plain)} | {ours} | {short(lbfgs)} | {gap:.0e} | {memory:.2f}× |")


if __name__ == "__main__":
    print("| X | Epochs | Plain | Rate given | Rate picked | scikit-learn | Loss gap | Memory |")
    for shape in SHAPES:
        row(*shape)
