"""MobileNetV3-Small, a convolutional network that was trained on ImageNet (lesson 10).

Everywhere, `x` has the shape (images, rows, columns, channels). The network's own last layers,
which name ImageNet's 1,000 classes, are left off.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Maps = NDArray[np.float32]

# The network was trained on colours that were standardised with these.
MEAN = 255 * np.array([0.485, 0.456, 0.406], np.float32)
STD = 255 * np.array([0.229, 0.224, 0.225], np.float32)


def relu(x: Maps) -> Maps:
    return x.clip(0, np.inf)


def hard_sigmoid(x: Maps) -> Maps:
    """The sigmoid's shape, made of three straight lines."""
    line = x * (1 / 6) + 0.5
    return line.clip(0, 1, out=line)  # `out` reuses the memory


def hard_swish(x: Maps) -> Maps:
    """Like relu, with a rounded corner."""
    return x * hard_sigmoid(x)


def windows(x: Maps, side: int, stride: int) -> Maps:
    """The square around every pixel, or around every second one if the stride is 2.

    The shape is (images, rows, columns, channels, side, side). Beyond the edge are zeros.
    """
    edge = (side // 2, side // 2)
    padded = np.pad(x, [(0, 0), edge, edge, (0, 0)])
    return sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]


def convolve(x: Maps, filters: Maps, stride: int) -> Maps:
    """Each filter looks at all the channels of a window, and gives one new channel."""
    return np.tensordot(windows(x, filters.shape[-1], stride), filters, ([3, 4, 5], [1, 2, 3]))


def depthwise(x: Maps, filters: Maps, stride: int) -> Maps:
    """Each channel has a filter of its own, which looks at that channel alone."""
    return np.einsum("mrckij,kij->mrck", windows(x, filters.shape[-1], stride), filters[:, 0])


# Each block's name in the file of weights, its stride, and its activation.
BLOCKS = [
    ("blocks.1.0", 2, relu),
    ("blocks.1.1", 1, relu),
    ("blocks.2.0", 2, hard_swish),
    ("blocks.2.1", 1, hard_swish),
    ("blocks.2.2", 1, hard_swish),
    ("blocks.3.0", 1, hard_swish),
    ("blocks.3.1", 1, hard_swish),
    ("blocks.4.0", 2, hard_swish),
    ("blocks.4.1", 1, hard_swish),
    ("blocks.4.2", 1, hard_swish),
]


class MobileNet:
    def __init__(self, weights: dict[str, Maps]) -> None:
        self.weights = weights

    def maps(self, images: NDArray[np.uint8]) -> Iterator[Maps]:
        """The feature maps after each stage, from shallow to deep."""
        x = (images.astype(np.float32) - MEAN) / STD
        yield (x := hard_swish(self.layer(x, "conv_stem", "bn1", stride=2)))
        x = relu(self.layer(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1", stride=2))
        x = self.reweigh(x, "blocks.0.0.se")
        yield (x := self.layer(x, "blocks.0.0.conv_pw", "blocks.0.0.bn2"))
        for name, stride, activation in BLOCKS:
            yield (x := self.block(x, name, stride, activation))
        yield hard_swish(self.layer(x, "blocks.5.0.conv", "blocks.5.0.bn1"))

    def features(self, images: NDArray[np.uint8]) -> Maps:
        """576 numbers for each image: the deepest maps, pooled."""
        *_, deepest = self.maps(images)
        return self.average_pool(deepest)[:, 0, 0]

    def block(self, x: Maps, name: str, stride: int, activation: Callable[[Maps], Maps]) -> Maps:
        """Mix the channels into many, filter each of those, and mix them into a few again."""
        h = activation(self.layer(x, f"{name}.conv_pw", f"{name}.bn1"))
        h = activation(self.layer(h, f"{name}.conv_dw", f"{name}.bn2", stride))
        if f"{name}.se.conv_reduce.bias" in self.weights:
            h = self.reweigh(h, f"{name}.se")
        h = self.layer(h, f"{name}.conv_pwl", f"{name}.bn3")
        return x + h if h.shape == x.shape else h  # where it can, a block adds to its input

    def reweigh(self, x: Maps, name: str) -> Maps:
        """Squeeze and excitation: a network with one hidden layer turns each channel up or down."""
        hidden = relu(self.layer(self.average_pool(x), f"{name}.conv_reduce"))
        return x * hard_sigmoid(self.layer(hidden, f"{name}.conv_expand"))

    def average_pool(self, x: Maps) -> Maps:
        """One number for each channel: its mean over the whole image."""
        return x.mean(axis=(1, 2), keepdims=True)

    def layer(self, x: Maps, name: str, norm: str = "", stride: int = 1) -> Maps:
        """A convolution, plus a bias."""
        filters, bias = self.parameters(name, norm)
        return (depthwise if filters.shape[1] == 1 else convolve)(x, filters, stride) + bias

    def parameters(self, name: str, norm: str) -> tuple[Maps, Maps]:
        """A layer's filters, of shape (new channels, channels, side, side), and its bias.

        Batch normalisation standardises each new channel, scales it and shifts it. Once training
        is over, that is the same as scaling the filter and adding a bias.
        """
        filters = self.weights[f"{name}.weight"]
        if not norm:
            return filters, self.weights[f"{name}.bias"]
        parts = ("running_mean", "running_var", "weight", "bias")
        mean, variance, scale, shift = (self.weights[f"{norm}.{part}"] for part in parts)
        scale = scale / np.sqrt(variance + 1e-5)
        return filters * scale[:, None, None, None], shift - mean * scale
