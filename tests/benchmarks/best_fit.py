"""`fit` with neither a rate nor epochs, on raw units, against scikit-learn on standardised data."""

import numpy as np
from sklearn import linear_model

from benchmarks.timing import best_of
from helpers import LinearRegression, LogisticRegression, sigmoid

SHAPES = [(200, 2), (2000, 5), (10_000, 20), (100_000, 2), (100_000, 20)]


def row(m, n):
    rng = np.random.default_rng(m + n)
    Z = rng.normal(size=(m, n)) + 0.5 * rng.normal(size=(m, 1))
    Z = (Z - Z.mean(axis=0)) / Z.std(axis=0)
    X, t = (Z + 50) * 10.0 ** rng.integers(-2, 6, n), Z @ rng.normal(size=n) * 2 / n**0.5
    logistic = LogisticRegression, linear_model.LogisticRegression
    tasks = [
        (t + rng.normal(size=m), LinearRegression, linear_model.LinearRegression),
        (rng.random(m) < sigmoid(t), *logistic),
        (rng.random(m) < sigmoid(t - 5), *logistic),
        (t > 0, *logistic),
    ]
    cells = []
    for y, ours, peer in tasks:
        a, b = best_of(
            lambda y=y, ours=ours: ours().fit(X, y, quiet=True),
            lambda y=y, peer=peer: peer().fit(Z, y),
            repeats=9,
            pause=0.15 * (m > 5000),
        )
        cells.append(f"{a:.3g} / {b:.3g} ({a / b:.2f})")
    print(f"| {m:,} × {n} |", " | ".join(cells), "|")


if __name__ == "__main__":
    print("Our ms / scikit-learn's ms (their ratio).")
    print("| X | Linear | Logistic | A rare class | Separable |")
    for shape in SHAPES:
        row(*shape)
