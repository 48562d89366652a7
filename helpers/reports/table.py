"""From a table to a model, in the file's own units, and a test of it on held-out rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import lazy_loader
import numpy as np
from numpy.typing import NDArray

from helpers.datasets.tables.columns import Table, read_table
from helpers.datasets.tables.features import feature_names
from helpers.errors import InputError
from helpers.models.cross_validation import Numbers, deal, is_clearly_lower, originals
from helpers.models.inputs import MAX_CLASSES, Array
from helpers.models.metrics import mse
from helpers.reports.table_fitting import ROUNDING, Solution, solve
from helpers.reports.table_model import TableModel
from helpers.reports.table_text import describe

load_plots = lazy_loader.attach("helpers.plots", ["tables"])[0]  # text needs no Matplotlib

MODELS = ("linear", "logistic", "softmax")
TOO_FEW, FEW = 10, 50  # rows
MAX_PROBABILITIES = 5_000_000  # rows × classes
ARRAYS = ("w", "b", "standard_errors", "b_standard_error")


@dataclass(frozen=True, eq=False, repr=False)
class TableFit(TableModel):
    """A model, with the table that it was fitted to."""

    table: Table
    folds: Numbers  # the fold of each row
    held_out_predictions: NDArray[Any]  # each by the model that had not seen that row
    penalty: float  # 0, unless the classes are separable
    converged: bool  # False if the weights are not settled: collinear columns, separable classes
    reason: str  # for the choice of model
    notes: list[str]

    def __repr__(self) -> str:
        return describe(self, self.reason, self.notes)

    def _ipython_display_(self) -> None:
        print(self)
        figures = load_plots("tables")
        if self.model == "linear":
            figures.held_out_numbers(self.held_out_predictions, self.table.y, self.target)
        else:
            figures.held_out_classes(self.held_out_predictions, self.table.y, self.target)


def fit_table(
    path: Any,
    target: str,
    features: str | Sequence[str] | None = None,
    *,
    model: str | None = None,
    **options: Any,
) -> TableFit:
    """Predict the column `target` from the columns `features`, in a file or a DataFrame.

    The target decides the `model`, unless you give one. `options` go to read_table.
    """
    if model not in (None, *MODELS):
        raise InputError(f"model must be one of {MODELS}, not {model!r}.")
    table = read_table(path, target, features, **options)
    values, positions = np.unique(table.y, return_inverse=True)
    model, reason = choose_model(table.target, values, len(table.y), model)
    X, y, classes = table.X, table.y, None
    if model != "linear":
        y, classes = positions, values.astype(int) if are_whole(values) else values
    original = originals(X, y)
    folds = deal(original, None if classes is None else y)
    fit = solve(model, X, y, folds)
    predicted = fit.held_out
    if classes is None:
        held_out, baseline, verdict = judge_numbers(predicted, y, folds, original)
    else:
        held_out, baseline, verdict = judge_classes(predicted, y, original)
    collinear = [table.features[j] for j in np.flatnonzero(fit.is_collinear)]
    if any(collinear == feature_names({name: c}) for name, c in table.columns.items()):
        collinear = []  # only a rare first category makes one column's features look so
    return TableFit(
        model=model,
        target=table.target,
        columns=table.columns,
        classes=classes,
        w=fit.w,
        b=fit.b,
        standard_errors=fit.errors[:-1],
        b_standard_error=fit.errors[-1],
        multiplier=fit.multiplier,
        held_out=held_out,
        baseline=baseline,
        verdict=verdict,
        table=table,
        folds=folds,
        held_out_predictions=predicted if classes is None else classes[predicted.argmax(axis=1)],
        penalty=fit.penalty,
        converged=not (collinear or fit.penalty),
        reason=reason,
        notes=[*cautions(table, original, collinear, fit), *table.notes],
    )


def restore(contents: dict[str, Any]) -> TableModel:
    """The model that TableModel.save wrote."""
    arrays = {name: np.array(value, float) for name, value in contents.items() if name in ARRAYS}
    classes = contents["classes"] and np.array(contents["classes"])
    others = {"columns": dict(contents["columns"]), "classes": classes}
    return TableModel(**{**contents, **{name: a[()] for name, a in arrays.items()}, **others})


def are_whole(values: NDArray[Any]) -> bool:
    return values.dtype == float and not (values % 1).any() and np.abs(values).max() < 1e9


def choose_model(name: str, values: NDArray[Any], m: int, asked: str | None) -> tuple[str, str]:
    """The model for a target with these distinct values in m rows, and the reason."""
    k, is_text = len(values), values.dtype != float
    if asked == "linear" and is_text:
        raise InputError(f"Linear regression needs numbers, but {name!r} holds text.")
    if asked == "logistic" and k != 2:
        raise InputError(f"Logistic regression needs two classes, but {name!r} has {k} values.")
    if (asked == "softmax" or is_text) and (
        k > min(MAX_CLASSES, MAX_PROBABILITIES / m) or k > max(2, m / 2)
    ):
        raise InputError(f"{name!r} has {k:,} different values in {m:,} rows: too many classes.")
    if asked:
        return asked, f"You chose this model. It was fitted to {m:,} rows."
    if k == 2 and (is_text or m > 2):
        return "logistic", f"It was chosen because the target has two values in its {m:,} rows."
    if is_text:
        return "softmax", f"It was chosen because the target has {k} classes in its {m:,} rows."
    if k <= min(10, m / 5) and are_whole(values):
        return "linear", (
            f"It was chosen because the target is a number in its {m:,} rows. If its {k} values "
            'stand for classes, add model="softmax".'
        )
    return "linear", f"It was chosen because the target is a number in its {m:,} rows."


def judge_numbers(
    predicted: Array, y: Array, folds: Numbers, original: Numbers
) -> tuple[float, float, str]:
    """The RMSE of the model, that of the baseline, and the verdict."""
    constant = np.array([y[folds != k].mean() for k in range(folds.max() + 1)])[folds]
    rmse, baseline = float(mse(predicted, y) ** 0.5), float(mse(constant, y) ** 0.5)
    rmse *= rmse > ROUNDING * baseline
    # Squares would let one large residual decide the test, so it uses the sizes.
    is_clear = is_clearly_lower(np.abs(predicted - y), np.abs(constant - y), original)
    return rmse, baseline, verdict_on(rmse < baseline, is_clear, original)


def judge_classes(P: Array, y: Numbers, original: Numbers) -> tuple[float, float, str]:
    """The accuracy of the model, that of the baseline, and the verdict."""
    # Near a tie, each fold's commonest class is the one it holds out least: too weak a baseline.
    both = P, np.broadcast_to(np.bincount(y) / len(y), P.shape)
    wrong, wrong_anyway = (1.0 * (each.argmax(axis=1) != y) for each in both)
    loss, loss_anyway = (-np.log(each[np.arange(len(y)), y] + 1e-9) for each in both)
    is_clear = is_clearly_lower(wrong, wrong_anyway, original)
    verdict = verdict_on(wrong.sum() < wrong_anyway.sum(), is_clear, original)
    if not is_clear and len(y) >= FEW and is_clearly_lower(loss, loss_anyway, original):
        verdict = (
            "Its accuracy is not clearly better than the baseline's, but its probabilities are. "
            "Use predict_proba, and choose your own threshold."
        )
    return float(1 - wrong.mean()), float(1 - wrong_anyway.mean()), verdict


def count_distinct(original: Numbers) -> int:
    return int((original == np.arange(len(original))).sum())


def verdict_on(is_ahead: bool, is_clear: bool, original: Numbers) -> str:
    distinct = count_distinct(original)
    if distinct < TOO_FEW or (is_ahead and not is_clear and distinct < FEW):
        return "There are too few rows to tell whether the model is better than the baseline."
    if not is_ahead:
        return "On held-out rows, the model is no better than the baseline. Do not rely on it."
    if not is_clear:
        return "The model may be no better than the baseline: so small a gain could be chance."
    return "On held-out rows, the model is better than the baseline."


def cautions(table: Table, original: Numbers, collinear: list[str], fit: Solution) -> Iterator[str]:
    """What a reader should know before trusting the weights."""
    (m, n), distinct = table.X.shape, count_distinct(original)
    if fit.penalty:
        yield (
            "The features separate some or all of the rows perfectly by class, so the weights "
            "could grow for ever. A small penalty keeps them finite. You can use the predictions, "
            "but the sizes of the weights depend on that penalty, so they have no intervals."
        )
    if collinear:
        yield (
            f"The columns {collinear[:12]} are collinear, or nearly so. Do not trust their "
            "separate weights: leave one of them out."
        )
    elif fit.is_vague:
        yield (
            "The features separate the classes almost perfectly, so the sizes of the weights are "
            "very uncertain, and their intervals are only rough. You can use the predictions."
        )
    if distinct < 5 * (n + 1):
        yield f"{distinct} rows are few for {n + 1} parameters. More rows could change them a lot."
    if distinct < 0.9 * m:
        yield (
            f"{m - distinct:,} rows repeat an earlier row in every column used, and share its "
            "fold. If they are copies of one example, the intervals are too narrow."
        )
    rare, start = [], 0
    for name, categories in table.columns.items():
        width = max(1, len(categories) - 1)
        counts = table.X[:, start : (start := start + width)].sum(axis=0)
        pairs = zip(categories, [m - counts.sum(), *counts], strict=False)
        rare += [f"{name}={category}" for category, count in pairs if count < 5 <= m / 4]
    if rare:
        yield f"These categories have under 5 rows, too few for a reliable weight: {rare[:12]}."
