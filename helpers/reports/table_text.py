"""The printed report of a table model."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.plots.words import plain, width

MAX_WEIGHTS, MAX_CLASSES = 30, 5  # that are printed
HEADINGS = {
    "linear": "Linear regression for {target}",
    "logistic": "Logistic regression for the probability that {target} is {last}",
    "softmax": "Softmax regression for {target}",
}


def describe(fit: Any, reason: str = "", notes: Sequence[str] = ()) -> str:
    """`fit` is a TableModel."""
    last = None if fit.classes is None else fit.classes[-1]
    heading = HEADINGS[fit.model].format(target=fit.target, last=last)
    parts = [[heading, *wrap(reason)], weights(fit), scores(fit) + wrap(fit.verdict)]
    parts.append([line for note in notes for line in wrap(note, "- ")])
    return "\n\n".join("\n".join(part) for part in parts if part)


def wrap(text: str, bullet: str = "") -> list[str]:
    indent = " " * len(bullet)
    return textwrap.wrap(text, 88, initial_indent=bullet, subsequent_indent=indent)


def aligned(rows: list[list[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:
        gaps = [" " * (full - width(c)) for full, c in zip(widths, [name, *cells], strict=True)]
        right = [gap + cell for gap, cell in zip(gaps[1:], cells, strict=True)]
        lines.append("   ".join([name + gaps[0], *right]).rstrip())
    return lines


def weights(fit: Any) -> list[str]:
    if fit.model == "softmax" and len(fit.classes) > MAX_CLASSES:
        return [f"The weights for the {len(fit.classes)} classes are in .w and .b."]
    shown = slice(MAX_WEIGHTS)
    w = np.concatenate((fit.w[shown], [fit.b]))
    reach = fit.multiplier * np.concatenate((fit.standard_errors[shown], [fit.b_standard_error]))
    table = {"softmax": by_class, "logistic": with_odds, "linear": with_intervals}[fit.model]
    columns, legend = table(fit, w, reach)
    columns = [["", *fit.features[shown], "intercept"], *(c for c in columns if any(c[1:]))]
    lines = aligned([[*row] for row in zip(*columns, strict=True)])
    if len(fit.w) > MAX_WEIGHTS:
        lines.insert(-1, f"(The other {len(fit.w) - MAX_WEIGHTS} weights are in .w.)")
    if firsts := [f"{name}={values[0]}" for name, values in fit.columns.items() if values]:
        legend += wrap(f"Each category is compared with its column's first: {', '.join(firsts)}.")
    return lines + legend


def span(low: float, high: float) -> str:
    """With enough digits to tell the ends apart."""
    if np.isnan(low):
        return ""
    with np.errstate(all="ignore"):
        digits = int(np.clip(np.nan_to_num(np.log10(abs(high) / (high - low))) + 2.5, 3, 6))
    return f"{plain(low, digits)} to {plain(high, digits)}"


def with_intervals(fit: Any, w: Any, reach: Any) -> tuple[list[list[str]], list[str]]:
    spans = map(span, w - reach, w + reach)
    return [["weight", *(plain(each, 4) for each in w)], ["95% interval", *spans]], []


@np.errstate(over="ignore", under="ignore")
def with_odds(fit: Any, w: Any, reach: Any) -> tuple[list[list[str]], list[str]]:
    columns, _ = with_intervals(fit, w, reach)
    w, reach = w[:-1], reach[:-1]  # the intercept has no odds ratio
    ratios = [
        plain(np.exp(each), 3 + int(np.clip(-np.log10(abs(each) + 1e-9), 0, 4))) for each in w
    ]
    columns.append(["odds ratio", *ratios, ""])
    columns.append(["95% interval", *map(span, np.exp(w - reach), np.exp(w + reach)), ""])
    return columns, ["One more unit of a feature multiplies the odds by its odds ratio."]


def by_class(fit: Any, w: Any, reach: Any) -> tuple[list[list[str]], list[str]]:
    def cell(weight: float, half: float) -> str:
        return plain(weight) if np.isnan(half) else f"{plain(weight)} ± {plain(half, 2)}"

    columns = [[str(name), *map(cell, w[:, k], reach[:, k])] for k, name in enumerate(fit.classes)]
    legend = ["Each column holds the weights of one class's score. The highest score wins."]
    return columns, legend + ["± gives the 95% interval."] * bool(np.isfinite(reach).any())


def scores(fit: Any) -> list[str]:
    if fit.model == "linear":
        r_squared = 1 - (fit.held_out / fit.baseline) ** 2
        rows = [
            ["Cross-validated", "RMSE", "R²"],
            ["this model", plain(fit.held_out, 4), f"{r_squared:z.2f}"],
            ["baseline (always the mean)", plain(fit.baseline, 4), "0.00"],
        ]
    else:
        rows = [
            ["Cross-validated", "accuracy"],
            ["this model", f"{fit.held_out:.1%}"],
            ["baseline (always the commonest class)", f"{fit.baseline:.1%}"],
        ]
    return aligned(rows)
