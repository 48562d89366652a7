"""Exercises of lesson 10: a cat classifier that works."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.exercises.exercise import Exercise, Mistake, Prediction, numbers
from helpers.models.inputs import Array


def convolve(image: Array, weights: Array) -> Array:
    height, width = weights.shape
    result = np.zeros((image.shape[0] - height + 1, image.shape[1] - width + 1))
    for i in range(result.shape[0]):
        for j in range(result.shape[1]):
            result[i, j] = np.sum(image[i : i + height, j : j + width] * weights)
    return result


def max_pool(feature_map: Array, size: int) -> Array:
    result = np.zeros((feature_map.shape[0] // size, feature_map.shape[1] // size))
    for i in range(result.shape[0]):
        for j in range(result.shape[1]):
            block = feature_map[i * size : (i + 1) * size, j * size : (j + 1) * size]
            result[i, j] = np.max(block)
    return result


def most_similar(X: Array, query: Array, count: int) -> Any:
    lengths = np.sqrt(np.sum(X**2, axis=1))
    similarities = X @ query / (lengths * np.sqrt(query @ query))
    return np.argsort(-similarities)[:count]


def _image_and_filter(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array]:
    return numbers(rng, 4 + m % 3, 3 + n % 4), numbers(rng, 2 + m % 2, 2 + n % 2)


def _map_and_size(rng: np.random.Generator, m: int, n: int) -> tuple[Array, int]:
    """Some blocks are negative throughout, so that a maximum cannot start from 0."""
    size, rows = 2 + n % 2, 2 + m % 2
    values = rng.permutation(size**2 * rows * (5 - rows)) / 2
    return values.reshape(size * rows, -1) - 0.8 * values.max() // 1, size


def _embeddings(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array, int]:
    X = rng.normal(size=(m + 3, n)) * rng.choice([1, 3, 9], (m + 3, 1))
    return X.round(2), numbers(rng, n), 2 + m % 3


def _blocks(feature_map: Array, size: int) -> Array:
    return feature_map.reshape(len(feature_map) // size, size, -1, size)


EXERCISES = [
    Prediction(
        "map_size",
        hints=["The tiny image has 6 columns. In how many places does the 3×3 filter fit across?"],
        why="The top of the filter can be in any row from 0 to 59. That is 64 − 5 + 1 = 60 places. "
        "Networks often add a border of zeros first, called *padding*, to keep the size the same.",
        answer=60,
        wrong={
            64: "Near the border the filter does not fit, so some places are lost.",
            59: "Nearly. How many places would there be if the image had exactly 5 rows?",
            62: "That would be right for a 3×3 filter.",
            12: "The filter moves one pixel at a time, so its places overlap.",
            13: "The filter moves one pixel at a time, so its places overlap.",
        },
    ),
    Exercise(
        convolve,
        case=_image_and_filter,
        see="10: Convolution",
        hints=[
            "Start with `height, width = weights.shape`. Use your answer to exercise 1 for the "
            "size of the result.",
            "At row `i` and column `j`, the filter covers `image[i : i + height, j : j + width]`.",
            "Multiply that by `weights` with `*`, and add everything up with `np.sum`.",
        ],
        why="Every entry of the feature map is one neuron's weighted sum. They all have the same "
        "weights, and each looks at its own small part of the image.",
        mistakes=[
            Mistake(
                "The last row and column are left out. The filter fits in one more place each way.",
                lambda image, weights: convolve(image, weights)[:-1, :-1],
            ),
            Mistake(
                "The filter is flipped, as in a mathematician's convolution. Machine learning "
                "does not flip it.",
                lambda image, weights: convolve(image, weights[::-1, ::-1]),
            ),
            Mistake(
                "This takes the mean of the products. Take their sum.",
                lambda image, weights: convolve(image, weights) / weights.size,
            ),
            Mistake(
                "The weights are not used. Multiply each pixel by its weight before adding.",
                lambda image, weights: convolve(image, np.ones_like(weights)),
            ),
            Mistake(
                "The rows and columns of the result have changed places.",
                lambda image, weights: convolve(image, weights).T,
            ),
        ],
    ),
    Exercise(
        max_pool,
        case=_map_and_size,
        see="10: Pooling",
        hints=[
            "It has the same two loops as `convolve`. `//` divides and gives a whole number.",
            "The blocks do not overlap, so block `i` starts at row `i * size`.",
        ],
        why="A pattern can move anywhere inside a block without changing the result. Pooling has "
        "no weights, so there is nothing in it to learn.",
        mistakes=[
            Mistake(
                "This takes the mean of each block. Take its largest number.",
                lambda *given: _blocks(*given).mean(axis=(1, 3)),
            ),
            Mistake(
                "The blocks overlap, because they move one pixel at a time. Block i starts at "
                "row i * size.",
                lambda A, size: sliding_window_view(A, (size, size)).max(axis=(2, 3)),
                lambda A, size: sliding_window_view(A, (size, size)).max(axis=(2, 3))[
                    : A.shape[0] // size, : A.shape[1] // size
                ],
            ),
            Mistake(
                "This takes the first number of each block. Take its largest.",
                lambda A, size: A[::size, ::size],
            ),
            Mistake(
                "A block whose numbers are all negative gives 0 here. Its largest is below 0.",
                lambda *given: np.maximum(max_pool(*given), 0),
            ),
        ],
    ),
    Prediction(
        "five_examples",
        hints=["Two cats have very different pixels. Do they have very different embeddings?"],
        why="The embeddings do better: a little on the emoji, and far better on photographs. Two "
        "photographs of cats share hardly any pixels, but they have similar embeddings, so a few "
        "examples show the direction.",
        answer="embeddings",
        choices=("embeddings", "pixels"),
        wrong={
            "pixels": "More examples help only if similar things have similar numbers. Do they?",
        },
    ),
    Exercise(
        most_similar,
        case=_embeddings,
        see="10: Your turn: search by picture",
        hints=[
            "`X @ query` multiplies and adds for every row. Each result must then be divided by "
            "the length of its own row.",
            "`np.argsort` lists positions from the smallest value up. You want the largest first.",
        ],
        why="Without the division, a long row would win every search. Search engines for images "
        "and for text work in just this way, on the embeddings of a pretrained network.",
        mistakes=[
            Mistake(
                "These are the least similar rows. np.argsort puts the smallest value first.",
                lambda X, query, count: most_similar(X, -query, count),
            ),
            Mistake(
                "The rows are not divided by their own lengths, so long rows win. The length of "
                "a row is the square root of the sum of its squares.",
                lambda X, query, count: np.argsort(-X @ query)[:count],
            ),
            Mistake(
                "These are the right rows, in the opposite order. The most similar comes first.",
                lambda *given: most_similar(*given)[::-1],
            ),
            Mistake(
                "These are the rows themselves. Return their positions.",
                lambda X, query, count: X[most_similar(X, query, count)],
            ),
            Mistake(
                "These are the positions of all the rows. Keep only the first count of them.",
                lambda X, query, count: most_similar(X, query, len(X)),
            ),
        ],
    ),
]
