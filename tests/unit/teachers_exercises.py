"""A teacher's file of exercises: loops, objects, plots and answers with several axes."""

import numpy as np
from matplotlib.figure import Figure

from helpers.exercises.exercise import Exercise, Prediction, labels, numbers


class Line:
    def __init__(self, learning_rate):
        self.learning_rate, self.w, self.b, self.losses = learning_rate, 0.0, 0.0, []

    def predict(self, x):
        return self.w * x + self.b

    def gradient(self, x, y):
        r = self.predict(x) - y
        return 2 * np.mean(r * x), 2 * np.mean(r)

    def __repr__(self):
        return f"Line({self.learning_rate})"


def t_fit(self, x, y, epochs):
    for _ in range(epochs):
        dw, db = self.gradient(x, y)
        self.w -= self.learning_rate * dw
        self.b -= self.learning_rate * db
        self.losses.append(np.mean((self.predict(x) - y) ** 2))


def t_train(X, y, rate, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        p = 1 / (1 + np.exp(-(X @ w + b)))
        w = w - rate * X.T @ (p - y) / len(y)
        b = b - rate * np.mean(p - y)
    return w, b


def t_plot(axes, losses):
    axes.plot(losses)
    axes.set_xlabel("epoch")
    axes.set_ylabel("loss")


def t_convolve(image, kernel):
    k = len(kernel)
    out = np.zeros((image.shape[0] - k + 1, image.shape[1] - k + 1))
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            out[i, j] = np.sum(image[i : i + k, j : j + k] * kernel)
    return out


def t_softmax(logits):
    e = np.exp(logits - logits.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def t_r2(y_pred, y):
    return 1 - np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2)


def t_huber(r, delta):
    return np.where(np.abs(r) <= delta, r, delta * np.sign(r))


def t_backward(X, H, v, p, y):
    d = (p - y) / len(y)
    D = np.outer(d, v) * (1 - H**2)
    return X.T @ D, H.T @ d


def t_folds(m, k):
    return np.array_split(np.arange(m), k)


def t_bug(x: np.ndarray, w: dict[str, int] = 2) -> np.ndarray:
    # The weight multiplies.
    return w * x


def drawn(_, axes, losses):
    return axes.lines[0].get_ydata(), bool(axes.get_xlabel()), bool(axes.get_ylabel())


EXERCISES = [
    Exercise(
        t_fit,
        case=lambda rng, m, n: (Line(n / 100), *numbers(rng, 2, m), min(m, 30)),
        parts=("w", "b", "losses"),
        result=lambda _, model, *rest: (model.w, model.b, model.losses),
    ),
    Exercise(
        t_train,
        case=lambda rng, m, n: (numbers(rng, m, n), labels(rng, m), n / 10, min(m + 5, 30)),
        parts=("w", "b"),
        see="My notes",
    ),
    Exercise(
        t_plot,
        case=lambda rng, m, n: (Figure().add_subplot(), numbers(rng, m)),
        parts=("heights", "xlabel", "ylabel"),
        result=drawn,
    ),
    Exercise(t_convolve, lambda rng, m, n: (numbers(rng, m % 4 + 3, n + 3), numbers(rng, 3, 3))),
    Exercise(t_softmax, lambda rng, m, n: (numbers(rng, m, n),)),
    Exercise(t_r2, lambda rng, m, n: (numbers(rng, m), numbers(rng, m) + np.arange(m) / 10)),
    Exercise(t_huber, lambda rng, m, n: (numbers(rng, m + 3), n / 4 + 0.1)),
    Exercise(
        t_backward,
        case=lambda rng, m, n: (
            numbers(rng, m, n),
            numbers(rng, m, 8) / 4,
            numbers(rng, 8),
            rng.uniform(size=m),
            labels(rng, m),
        ),
        parts=("dW", "dv"),
    ),
    Exercise(t_folds, lambda rng, m, n: (m + 10, n)),
    Exercise(t_bug, lambda rng, m, n: (numbers(rng, m), n), unfinished=lambda x, w: w + x),
    Prediction("t_number", [], "", answer=0.574, tolerance=0.01, wrong={0.287: "That is half."}),
    Prediction(
        "t_choice",
        [],
        "",
        answer="to the left",
        choices=("to the left", "to the right", "nowhere"),
        wrong={"to the right": "Every logit rises."},
    ),
]
