"""Exercises of lesson 05: logistic regression on images."""

import numpy as np

from helpers.datasets.images import Pixels
from helpers.exercises.common_mistakes import BROADCAST, FLOOR
from helpers.exercises.exercise import (
    Exercise,
    Function,
    Mistake,
    Prediction,
    labels,
)
from helpers.models.inputs import Array


def flatten(images: Pixels) -> Array:
    return images.reshape(len(images), -1) / 255


def constant_accuracy(y: Array) -> float:
    return max(np.mean(y == 1), np.mean(y == 0))


def accuracy(p: Array, y: Array) -> float:
    return np.mean((p >= 0.5) == y)


def _same_in_each_row(got: Array, want: Array) -> bool:
    return got.shape == want.shape and np.allclose(np.sort(got), np.sort(want))


def _mixed(got: Array, want: Array) -> bool:
    same_overall = got.shape == want.shape and _same_in_each_row(got.ravel(), want.ravel())
    return same_overall and not _same_in_each_row(got, want)


def _wrapped(got: Array, want: Array) -> bool:
    """Did every pixel move by the same amount, except for those that went past 0 or 255?"""
    if got.shape != want.shape:
        return False
    moves = np.unique(np.round(255 * (got - want), 2))
    return len(moves) == 2 and bool(np.isclose(np.ptp(moves), 256))


def _mostly_right(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array]:
    """Some inputs are all right, so that rounding down differs from always giving 0."""
    y = labels(rng, m)
    return np.abs(y - np.append(np.full(m - 1, 0.2), 0.2 + 0.6 * (m % 2))), y


def _rows(images: Pixels) -> Pixels:
    return images.reshape(len(images), -1)


def augment(images: Pixels, labels: Array, shifts: list[int]) -> tuple[Pixels, Array]:
    shifted = [np.roll(images, shift, axis=(1, 2)) for shift in shifts]
    return np.concatenate(shifted), np.concatenate([labels] * len(shifts))


def _rolled_along(axis: int | tuple[int, int] | None) -> Function:
    return lambda images, labels, shifts: (
        np.concatenate([np.roll(images, shift, axis) for shift in shifts]),
        np.tile(labels, len(shifts)),
    )


EXERCISES = [
    Exercise(
        flatten,
        case=lambda rng, m, n: (rng.integers(n, 256 - m, (2 + m % 3, 64, 64, 3), dtype=np.uint8),),
        see="05: Flattening",
        hints=[
            "The axis that counts the images must stay first: `images.reshape(len(images), …)`.",
            "A `-1` in `reshape` means “whatever is left”. Then divide by 255, with `/`.",
        ],
        why="`reshape` reads the numbers in order and refills them in order. Each image is one "
        "unbroken stretch of 12,288 numbers, so rows of that length keep the images apart. "
        "Dividing with `/` makes floats.",
        factors={255: "The division by 255 is missing.", 255 / 256: "Divide by 255, not 256."},
        mistakes=[
            Mistake(
                "The shape is right, but the images are mixed: each row has pixels from several of "
                "them. Reshape to (m, -1) directly, with no transpose.",
                lambda images: images.reshape(-1, len(images)).T / 255,
                when=_mixed,
            ),
            Mistake(
                "Each row holds its own image, but in another order. Keep the order that a plain "
                "reshape gives, so that reshape(64, 64, 3) brings the picture back.",
                lambda images: images.reshape(len(images), -1, order="F") / 255,
                when=_same_in_each_row,
            ),
            Mistake(
                "The division by 255 is missing, so the values are not between 0 and 1.",
                _rows,
            ),
            Mistake(
                "Everything is rounded down to a whole number. That is integer division, or a "
                "result stored in a uint8 array. Divide with / and keep the floats.",
                lambda images: _rows(images) // 255,
                case=lambda rng, m, n: (rng.integers(250, 256, (2, 64, 64, 3), dtype=np.uint8),),
            ),
            Mistake(
                "8-bit arithmetic wrapped around: in uint8, 255 + 1 is 0, and int8 stops at 127. "
                "Divide by 255 first, which makes floats. Nothing else is needed.",
                lambda images: _rows(images) * 255,
                lambda images: _rows(images) * 2 / 510,
                lambda images: _rows(images) * 100 / 25500,
                lambda images: (_rows(images) - 128) / 128,
                when=_wrapped,
            ),
            Mistake(
                "This scales by the pixels that happen to be there. Always divide by 255, so that "
                "a colour becomes the same number in every set of images.",
                lambda images: _rows(images) / images.max(),
                lambda images: (_rows(images) - images.min()) / np.ptp(images),
            ),
            Mistake(
                "The images are mixed, and a transpose will not unmix them. The number of images "
                "comes first in reshape.",
                lambda images: images.reshape(-1, len(images)) / 255,
            ),
            Mistake(
                "The examples are columns here, as in some other courses. We keep them as rows.",
                lambda images: flatten(images).T,
            ),
            Mistake(
                "All the images are in one long row. Keep the first axis: one row for each image.",
                lambda images: images.ravel() / 255,
                lambda images: images.reshape(1, -1) / 255,
            ),
        ],
    ),
    Exercise(
        constant_accuracy,
        case=lambda rng, m, n: (rng.permutation(np.arange(m) < m / 3).astype(int) ^ n % 2,),
        see="05: A baseline",
        hints=[
            "The mean of an array of zeros and ones is the share of ones.",
            "That is the accuracy of always answering 1. What about always answering 0?",
        ],
        why="There are only two constant answers. Each is right exactly as often as its label "
        "occurs, so the better one has the larger share as its accuracy.",
        averages=True,
        factors={100: "Return a fraction, not a percentage."},
        mistakes=[
            Mistake("This is the commoner label. Return its share.", lambda y: round(np.mean(y))),
            Mistake("This always answers 1, even where 0 is commoner.", lambda y: np.mean(y)),
            Mistake("This always answers 0, even where 1 is commoner.", lambda y: 1 - np.mean(y)),
            Mistake(
                "This is the share of the rarer label. Take the larger one.",
                lambda y: 1 - constant_accuracy(y),
            ),
        ],
    ),
    Exercise(
        accuracy,
        case=lambda rng, m, n: (
            np.append(rng.choice([0.1, 0.3, 0.49, 0.51, 0.8], m - 1), 0.5),
            labels(rng, m),
        ),
        see="05: Accuracy",
        hints=[
            "`p >= 0.5` is an array of answers. NumPy counts `True` as 1 and `False` as 0.",
            "Compare the answers with `y` using `==`, and take the mean.",
        ],
        why="The first comparison turns probabilities into answers, and the second marks each "
        "answer right or wrong. The mean of those marks is the share that are right.",
        averages=True,
        factors={100: "Return a fraction, not a percentage."},
        mistakes=[
            Mistake("This is the share of wrong answers.", lambda p, y: 1 - accuracy(p, y)),
            Mistake(
                "A probability of exactly 0.5 should be answered with 1. Use p >= 0.5.",
                lambda p, y: np.mean((p > 0.5) == y),
            ),
            Mistake(
                "This compares the probabilities themselves with y. Turn them into answers first.",
                lambda p, y: np.mean(p == y),
                case=lambda rng, m, n: (rng.choice([0, 0.3, 0.8, 1], m), labels(rng, m)),
            ),
            Mistake(
                "This is the share of answers that are 1. Compare the answers with y.",
                lambda p, y: np.mean(p >= 0.5),
            ),
            Mistake(
                "This counts only the true positives. A true negative is a right answer too.",
                lambda p, y: np.mean((p >= 0.5) & (y == 1)),
                lambda p, y: np.mean(p[y == 1] >= 0.5),
            ),
            Mistake(FLOOR, lambda p, y: np.floor(accuracy(p, y)), case=_mostly_right),
            Mistake(BROADCAST, lambda p, y: accuracy(p[:, None], y)),
        ],
    ),
    Prediction(
        "uncentred_pixels",
        hints=["Pixels are never negative. What does a mean far from 0 do to the valley?"],
        why="Without centring, all the rows share one large common part, the average image. That "
        "makes one direction far steeper than the others, so the limit falls, and a rate that was "
        "safe is now too large: see the loss jump at the start. The run may still end low, but "
        "nothing guarantees it. For a fair comparison, set the rate just below the limit, with the "
        "box ticked and then without. The centred run gets much further.",
        answer="falls",
        choices=("rises", "falls", "stays"),
        wrong={
            "rises": "Without centring, the features are larger. Is the valley then less steep?",
            "stays": "The images are the same, but the limit depends on the numbers in X.",
        },
    ),
    Exercise(
        augment,
        case=lambda rng, m, n: (
            rng.integers(0, 256, (3 + m % 2, 8, 8, 3), dtype=np.uint8),
            np.array([0, 1, 1, 0][: 3 + m % 2]),
            [m % 2, 2, 3][: 2 + n % 2],
        ),
        see="05: Move the cat",
        hints=[
            "Make a list with one shifted copy of `images` for each shift, and join the list.",
            "A shift does not change a label. So the labels are joined once for each shift.",
        ],
        why="The model is perfect on the shifts that it was shown. It is better than before on the "
        "others, but far from perfect. Augmentation helps, but one template cannot cover every "
        "place that a cat might be in.",
        parts=("images", "labels"),
        mistakes=[
            Mistake(
                "The images are shifted along the wrong axes. Rows are axis 1, and columns axis 2.",
                *map(_rolled_along, [None, 0, 1, 2, (0, 1)]),
            ),
            Mistake(
                "There are more images than labels. Each shifted copy needs the labels again.",
                lambda images, labels, shifts: (augment(images, labels, shifts)[0], labels),
            ),
            Mistake(
                "The labels are in another order than the images. Repeat the whole array of "
                "labels, and not each label.",
                lambda images, labels, shifts: (
                    augment(images, labels, shifts)[0],
                    np.repeat(labels, len(shifts)),
                ),
            ),
            Mistake(
                "Each shift is added to the one before it. Always shift the original images.",
                lambda images, labels, shifts: augment(images, labels, [*np.cumsum(shifts)]),
            ),
            Mistake(
                "The unshifted images are added too. Return only the shifts in the list.",
                lambda images, labels, shifts: augment(images, labels, [0, *shifts]),
            ),
        ],
    ),
]
