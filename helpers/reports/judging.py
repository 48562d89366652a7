"""The one report on an image classifier, from `report` and from `fit_photos`."""

from os import PathLike

import numpy as np

from helpers import plots
from helpers.datasets.copies import first_copies, is_first
from helpers.datasets.images import ImageSet
from helpers.errors import InputError
from helpers.models import metrics
from helpers.models.inputs import Array
from helpers.models.model import Model
from helpers.reports.classifier import Classifier, Guess, Guesses, from_scores
from helpers.reports.verdicts import against_baseline, against_chance

LEFT_OUT = "{count} test image(s) are copies of training images, and are left out."
KEPT = "{count} test image(s) are copies of training images. They count, as in published scores."
REPEATED = "{count} test image(s) are copies of other test images. Each photo counts once."


class Split:
    """A training set, and a test in which each photo is new and counts once."""

    def __init__(self, train: ImageSet, test: ImageSet) -> None:
        if train.class_names != test.class_names:
            raise InputError(f"The classes differ: {train.class_names} and {test.class_names}.")
        if np.ptp(train.labels) == 0:
            raise InputError("Every training image has the same label. Two classes are needed.")
        first, m = first_copies(train.images, test.images), len(train)
        is_leak, counts = first[m:] < m, is_first(first)[m:]
        if is_leak.all():
            raise InputError(
                "Every image in test is also in train, so there is nothing to test on."
            )
        self.train, self.is_distinct = train, is_first(first)[:m]
        if len(
            absent := np.setdiff1d(range(len(train.class_names)), train.labels[self.is_distinct])
        ):
            name = train.class_names[absent[0]]
            raise InputError(f"The class {name!r} has no training image of its own.")
        self.leaked, repeated = int(is_leak.sum()), int(np.sum(~is_leak & ~counts))
        if test.is_published_test:
            counts[np.unique(first[m:], return_index=True)[1]] = True
        self.test = test if counts.all() else test.take(counts)
        notes = {KEPT if test.is_published_test else LEFT_OUT: self.leaked, REPEATED: repeated}
        self.notes = [note.format(count=count) for note, count in notes.items() if count]


class Report:
    """Shows as text and a figure. `beats_baseline` and `learned` are its two verdicts."""

    def __init__(
        self, split: Split, model: Classifier, fitted: Model, X: Array, X_test: Array
    ) -> None:
        """`fitted` is the regression inside `model`. X and X_test are the rows that it takes."""
        self.train, self.test, self.leaked = split.train, split.test, split.leaked
        self.model, self.class_names = model, model.class_names
        y, classes, once = self.test.labels, len(self.class_names), split.is_distinct
        is_right = metrics.likeliest(from_scores(X @ fitted.w + fitted.b)) == self.train.labels
        self.train_accuracy = float(is_right.mean())
        self.probabilities = P = from_scores(X_test @ fitted.w + fitted.b)
        self.p = P[:, 1] if classes == 2 else P.max(axis=1)
        self.confusion = counts = metrics.confusion_matrix(metrics.likeliest(P), y, classes)
        self.right = int(counts.trace())
        self.accuracy = self.right / len(y)
        self.interval = metrics.wilson_interval(self.right, len(y))
        self.baseline = metrics.constant_accuracy(y)
        self.precision, self.recall = metrics.precisions(counts), metrics.recalls(counts)
        self.balanced_accuracy = metrics.balanced_accuracy(counts)
        self.auc = float(np.mean([metrics.auc(P[:, k], y == k) for k in np.unique(y)]))
        self.p_value = metrics.p_value(counts)
        self.beats_baseline, on_baseline = against_baseline(counts)
        self.learned, on_chance = against_chance(
            counts, X[once], self.train.labels[once], X_test, y, fitted.penalty
        )
        self._closing = [on_baseline, on_chance, *split.notes]
        if self.train.makers is not None:
            model.caveat = "emoji"
        elif not (self.learned and self.beats_baseline):
            model.caveat = "unproven"

    def predict(self, path: str | PathLike[str]) -> Guess | Guesses:
        """What the model makes of one photo, or of each photo in a folder."""
        return self.model.predict(path)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to a small file, which holds no photos. `load_model` reads it."""
        self.model.save(path)

    def __repr__(self) -> str:
        (low, high), names = self.interval, self.class_names
        commonest = names[self.confusion.sum(axis=1).argmax()]
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        lines = [
            f"Test accuracy     {self.accuracy:6.1%}  ({self.right} of {len(self.test)}; "
            f"95% interval {low:.1%} to {high:.1%})",
            f"Baseline          {self.baseline:6.1%}  (always answering {commonest!r})",
            f"Balanced accuracy {self.balanced_accuracy:6.1%}  "
            f"(AUC {_number(self.auc, '.2f')}; against chance, {p})",
            f"Train accuracy    {self.train_accuracy:6.1%}  (on {len(self.train)} images)",
        ]
        for k in [1] if len(names) == 2 else range(len(names)):
            precision, recall = _number(self.precision[k], ".1%"), _number(self.recall[k], ".1%")
            lines.append(f"For {names[k]!r}: precision {precision}, recall {recall}.")
        if len(names) == 2:
            (tn, fp), (fn, tp) = self.confusion
            lines.append(
                f"True positives {tp}, false negatives {fn}, "
                f"false positives {fp}, true negatives {tn}."
            )
        return "\n".join(lines + self._closing)

    def _ipython_display_(self) -> None:
        print(self)
        plots.evidence(self.test, self.probabilities, self.model.pixel_weights())


def _number(value: float, style: str) -> str:
    return "undefined" if np.isnan(value) else format(value, style)
