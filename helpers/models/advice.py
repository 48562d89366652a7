"""Say how a run of gradient descent ended and, if it ended badly, what would help."""

import numpy as np

from helpers.models.curvature import FEW_FEATURES, curvature_ratio
from helpers.models.inputs import Array
from helpers.models.model import Model, Run
from helpers.models.standardising import standardise

# The loss that is still to be removed, as a share of the loss of the best constant prediction.
NEAR, FAR = 1e-6, 0.005

DIVERGED = "Diverged by epoch {epoch}: a learning rate of {rate:.3g} is too large for this data."
DIVERGED_TRY_LESS = (
    "Diverged by epoch {epoch}: a learning rate of {rate:.3g} is too large for this data. "
    "Try {safe:.2g}."
)
DIVERGED_RAW_UNITS = (
    "Diverged by epoch {epoch}: a learning rate of {rate:.3g} is too large for features of this "
    "size, and a safe one would crawl. Standardise them, or leave out learning_rate and epochs."
)
RAW_UNITS = (
    "Far from the bottom at epoch {epoch}: descent crawls on features of this size. "
    "Standardise them, or leave out learning_rate and epochs."
)
COLLINEAR = (
    "Far from the bottom at epoch {epoch}: descent crawls on features that are nearly collinear. "
    "Leave out learning_rate and epochs to get the best fit."
)
WRONG_RATE = (
    "Far from the bottom at epoch {epoch}. Try a learning rate of {safe:.2g}, or leave out "
    "learning_rate and epochs."
)
TOO_SOON = (
    "Far from the bottom at epoch {epoch}. Train for longer, or leave out learning_rate and "
    "epochs to get the best fit."
)


@np.errstate(all="ignore")
def judge(model: Model, X: Array, y: Array, run: Run, rate: float) -> Run:
    """Fill in the run's `converged`, `diverged` and `remark`."""
    losses, run.rate = run.losses, rate
    before = losses.min() if model.has_constant_curvature else losses[0]
    went_up = run.overflowed or losses[-1] > before * (1 + 1e-9)
    safe = model.safe_rate(X) if went_up and model.has_linear_scores else 0.0
    run.diverged = bool(went_up and rate > 2 * safe)  # below the limit, a rise is only rounding
    if run.diverged:
        message = DIVERGED_RAW_UNITS if needs_standardising(X) else DIVERGED_TRY_LESS
        message = message if safe else DIVERGED
    else:
        left = loss_left(model, X, y, run) / (constant_loss(model, y) or losses[0] or 1)
        run.converged = bool(left < NEAR)
        if left < FAR or _has_separated(model, y, run):
            return run
        message, safe = _why_slow(model, X, rate)
    run.remark = message.format(epoch=len(losses) - 1, rate=rate, safe=safe)
    return run


def constant_loss(model: Model, y: Array) -> float:
    """The loss of the best prediction that ignores the features."""
    if model.has_constant_curvature:
        return float((y - y[0]).var())  # exactly 0 if y is constant
    shares = y.mean(axis=0) if y.ndim == 2 else [share := y.sum() / len(y), 1 - share]
    return -sum(float(share * np.log(share)) for share in shares if share)


def loss_left(model: Model, X: Array, y: Array, run: Run) -> float:
    """About how much lower the loss could go: what one step of Newton's method would gain."""
    if not model.has_linear_scores or run.scores is None:
        # Go by the last quarter of the run, unless the units make even a steep valley look level.
        lately = abs(run.losses[len(run.losses) * 3 // 4] - run.losses[-1])
        return float(run.losses[-1] if needs_standardising(X) else lately)
    dw, db = model.loss_gradient(X, y, run.scores, *run.parameters)
    X = X.reshape(len(X), -1)
    dw = np.asarray(dw).reshape(X.shape[1], -1)
    some = slice(None, None, 1 + len(X) // 4000)  # enough examples to measure the curvature on
    X, h = X[some], model.score_curvatures(run.scores[some])
    if X.shape[1] > FEW_FEATURES:  # then look only in the direction of the gradient
        direction = dw[:, :1] / (np.linalg.norm(dw[:, :1]) or 1)
        X, dw = X @ direction, direction.T @ dw
    h = (h if h.ndim == 1 else h.sum(axis=1)) / len(h)
    total = h.sum() + 1e-300
    mean = h @ X / total
    X, dw = X - mean, dw - np.multiply.outer(mean, db).reshape(dw.shape)  # the bias stands apart
    H = (X.T * h) @ X
    diagonal = H.reshape(-1)[:: len(H) + 1]
    diagonal += 1e-13 * diagonal + 1e-20 * total * mean**2 + (2 * model.penalty + 1e-300)
    gain = float(np.vdot(dw, np.linalg.solve(H, dw)) + np.vdot(db, db) / total) / 2
    return gain if gain < run.losses[-1] else float(run.losses[-1])


def needs_standardising(X: Array) -> bool:
    """Is descent slow on these features, and far quicker once they are standardised?"""
    raw, standardised = _curvature_ratios(X)
    return raw > 1000 and raw > 20 * standardised


def _curvature_ratios(X: Array) -> tuple[float, float]:
    """Before and after standardising. Of many features or examples, a sample is enough."""
    X = X.reshape(len(X), -1)[:: 1 + len(X) // 4000]
    if (n := X.shape[1]) > FEW_FEATURES:
        X = X[:200, np.unique([*range(0, n, n // 10), np.abs(X[0]).argmax()])]
    X = X[:, (X[0] != X).any(axis=0)]
    return (curvature_ratio(X), curvature_ratio(standardise(X)[0])) if X.size else (1, 1)


def _has_separated(model: Model, y: Array, run: Run) -> bool:
    """With every label right and no penalty, there is no bottom to be far from."""
    if model.has_constant_curvature or model.penalty or run.scores is None:
        return False
    return all_right(run.scores, y)


def all_right(scores: Array, y: Array) -> bool:
    """Does every example get its own label? `y` holds labels 0 and 1, or one-hot rows."""
    if y.ndim == 1:
        return bool(((scores >= 0) == y).all())
    return bool((scores.argmax(axis=1) == y.argmax(axis=1)).all())


def _why_slow(model: Model, X: Array, rate: float) -> tuple[str, float]:
    """The message, and the rate that it may name."""
    if needs_standardising(X):
        return RAW_UNITS, 0
    if not model.has_linear_scores or X.size > FEW_FEATURES * len(X):
        return TOO_SOON, 0
    if _curvature_ratios(X)[1] > 1000:
        return COLLINEAR, 0
    safe = model.safe_rate(X)
    return (TOO_SOON if safe / 3 < rate < 1.9 * safe else WRONG_RATE), safe
