"""The figures of the lessons. Each function draws one and shows it."""

from helpers.plots.functions import curves, side_by_side, surfaces, tangents, valley
from helpers.plots.pictures import channels, evidence, gallery, neuron, weights
from helpers.plots.samples import bell, classes, intervals, labels, plane, points, predictions

__all__ = [
    "bell",
    "channels",
    "classes",
    "curves",
    "evidence",
    "gallery",
    "intervals",
    "labels",
    "neuron",
    "plane",
    "points",
    "predictions",
    "side_by_side",
    "surfaces",
    "tangents",
    "valley",
    "weights",
]
