"""Two ways to write down the weights. Descent visits the same models in either."""

import numpy as np

from helpers.inputs import Array


class Weights:
    """The plain way, as in the lessons: theta is the n weights, then the bias."""

    def __init__(self, X: Array) -> None:
        self.X = X
        self.size = X.shape[1] + 1

    def scores(self, theta: Array) -> Array:
        return self.X @ theta[:-1] + theta[-1]

    def gradient(self, slopes: Array) -> Array:
        """The chain rule: from the slope of each example's loss to the gradient of the mean."""
        return np.concatenate((slopes @ self.X, [slopes.sum()])) / len(slopes)

    def weights(self, theta: Array) -> Array:
        return theta[:-1]

    def squared_length(self, thetas: Array, scores: Array) -> Array:
        """w·w, for each row of thetas."""
        return (thetas[:, :-1] ** 2).sum(axis=1)


class Mixture(Weights):
    """The quick way for few examples with many features, such as images.

    Every update adds some multiple of each row of X to w. So if w starts at zero, it is always
    a mixture of the m rows: w = Xᵀa / m. Here theta is the m amounts a, then the bias. The
    scores are Xw + b = (XXᵀ / m) a + b, and XXᵀ is only m by m, however large the images are.
    """

    def __init__(self, X: Array) -> None:
        m = len(X)
        self.X = X
        self.size = m + 1
        self.overlaps = np.ones((m, m + 1))  # the last column of ones adds the bias
        np.matmul(X, X.T, out=self.overlaps[:, :m])
        self.overlaps[:, :m] /= m
        self.shares = np.full(m, 1 / m)

    def scores(self, theta: Array) -> Array:
        return self.overlaps.dot(theta)

    def gradient(self, slopes: Array) -> Array:
        """The gradient for w is Xᵀ slopes / m: the mixture whose amounts are the slopes."""
        gradient = np.empty(self.size)
        gradient[:-1] = slopes
        gradient[-1] = slopes.dot(self.shares)  # their mean
        return gradient

    def weights(self, theta: Array) -> Array:
        # The same as a @ X. But @ would wake threads that then compete with a lab's browser.
        return np.einsum("i,ij", theta[:-1], self.X) / len(self.X)

    def squared_length(self, thetas: Array, scores: Array) -> Array:
        return (thetas[:, :-1] * (scores - thetas[:, -1:])).mean(axis=1)  # w·w = a·Xw / m


def quicker_space(X: Array, epochs: int) -> Weights:
    """Working out XXᵀ pays only when X is wide and there are enough epochs to use it."""
    m, n = X.shape
    return Mixture(X) if m <= n and epochs >= 20 + m / 4 else Weights(X)
