"""A speed trick: the backward pass needs the activations that the forward pass has just made."""

from helpers.models.inputs import Array
from helpers.models.network import NeuralNetwork


class RememberingNetwork(NeuralNetwork):
    """Keeps its last activations. It must not be given arrays that are then changed in place."""

    _last: tuple[Array, Array, Array, Array] | None = None

    def activations(self, X: Array, U: Array, d: Array) -> Array:
        last = self._last
        if not (last and last[0] is X and last[1] is U and last[2] is d):
            last = self._last = X, U, d, super().activations(X, U, d)
        return last[3]
