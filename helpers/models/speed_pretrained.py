"""A speed trick: the same network, with every convolution as one large matrix product.

An array keeps the shape (images, rows, columns, channels), but its numbers are stored in the order
channels, rows, columns, images. Then a few neighbouring rows of one channel form a matrix without
being copied, and filtering them is multiplying by another matrix.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from helpers.models.pretrained import Maps, MobileNet

SWAP = (3, 1, 2, 0)  # from the shape to the order of storage, and back


class FastMobileNet(MobileNet):
    def __init__(self, weights: dict[str, Maps]) -> None:
        super().__init__(weights)
        self.parameters = cache(self.parameters)  # type: ignore[method-assign]
        self.bands = cache(self._bands)

    def features(self, images: NDArray[np.uint8]) -> Maps:
        return super().features(images.transpose(SWAP).copy().transpose(SWAP))

    def average_pool(self, x: Maps) -> Maps:
        m, rows, columns, channels = x.shape
        shares = np.full(rows * columns, 1 / (rows * columns), np.float32)
        return (shares @ x.transpose(SWAP).reshape(channels, -1, m)).T[:, None, None]

    def layer(self, x: Maps, name: str, norm: str = "", stride: int = 1) -> Maps:
        filters, bias = self.parameters(name, norm)
        x, side = np.ascontiguousarray(x.transpose(SWAP)), filters.shape[-1]
        if filters.shape[1] == 1:
            h = self.bands(name, norm, stride, x.shape[2]) @ _neighbouring_rows(x, side, stride)
        else:
            x = x if side == 1 else _all_windows(x, side, stride)
            h = filters.reshape(len(filters), -1) @ x.reshape(len(x), -1)
            h = h.reshape(-1, *x.shape[1:])
        h += bias[:, None, None, None]
        return h.transpose(SWAP)

    def _bands(self, name: str, norm: str, stride: int, columns: int) -> Maps:
        """For each channel, the matrix that turns neighbouring rows into one filtered row."""
        filters = self.parameters(name, norm)[0][:, 0]
        side, starts = filters.shape[-1], range(0, columns, stride)
        bands = np.zeros((len(filters), len(starts), side, columns + side - 1), np.float32)
        for k, start in enumerate(starts):
            bands[:, k, :, start : start + side] = filters
        return bands[..., side // 2 : -(side // 2)].reshape(len(filters), 1, len(starts), -1)


def _padded(x: Maps, rows: int, columns: int) -> Maps:
    channels, height, width, m = x.shape
    padded = np.empty((channels, height + 2 * rows, width + 2 * columns, m), np.float32)
    padded[:, :rows] = padded[:, -rows:] = 0
    padded[:, :, :columns] = padded[:, :, width + columns :] = 0
    padded[:, rows : rows + height, columns : columns + width] = x
    return padded


def _neighbouring_rows(x: Maps, side: int, stride: int) -> Maps:
    """For each channel and each new row, a matrix: the `side` rows that the filter covers."""
    channels, rows, columns, m = x.shape
    x = _padded(x, side // 2, 0)
    return as_strided(x, (channels, rows, side * columns, m), x.strides)[:, ::stride]


def _all_windows(x: Maps, side: int, stride: int) -> Maps:
    """A copy of each channel for each place in the window."""
    _, rows, columns, _ = x.shape
    x = _padded(x, side // 2, side // 2)
    places = np.ndindex(len(x), side, side)
    return np.array([x[k, i : i + rows : stride, j : j + columns : stride] for k, i, j in places])
