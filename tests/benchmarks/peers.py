"""What the course is timed against: the usual ways to draw a lab, and the plain training loop."""

from io import BytesIO

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib_inline.backend_inline import set_matplotlib_formats
from PIL import Image

import helpers
from helpers.plots.canvas import course_style


def plain_loop(X, y, rate, epochs):
    """Vectorised float64 logistic regression, as most courses write it."""
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _ in range(epochs):
        p = 1 / (1 + np.exp(-(X @ w + b)))
        losses.append(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
        w -= rate * (X.T @ (p - y)) / len(y)
        b -= rate * np.mean(p - y)
    return w, b, np.array(losses)


def arguments(name, times=1):
    """A lab's data at `times` the lesson's size. No lesson uses this seed."""
    rng = np.random.default_rng(7)
    if name in ("data_lab", "line_lab", "descent_lab"):
        return helpers.make_line(200 * times, seed=7)
    if name == "sigmoid_lab":
        return helpers.make_labels(m=100 * times, seed=7)
    if name == "boundary_lab":
        return helpers.make_labels((2, -1), m=200 * times, seed=7)
    if name == "scaling_lab":
        X = rng.normal([200, 44, 17], [14, 5, 2], (342 * times, 3))
        return X, X @ [50, 4, 20] + rng.normal(0, 400, len(X))
    if name == "threshold_lab":
        return rng.random(60 * times), rng.integers(0, 2, 60 * times)
    train, _ = helpers.load_cats()
    shifted = [np.roll(train.images, k, axis=2) for k in range(times)]
    return np.concatenate(shifted), np.tile(train.labels, times)


def ours(name, times=1):
    return getattr(helpers, name)(*arguments(name, times))


def _one_slider(name):
    """The lab, a free copy of its first slider, and a function that moves a scene to a value."""
    lab = ours(name)
    values = lab.values()
    on, (first, control) = values.pop("switch", False), next(iter(lab.controls.items()))
    traits = {trait: getattr(control, trait) for trait in ("value", "min", "max", "step")}
    return lab, on, type(control)(**traits), lambda scene, v: scene.move(**{**values, first: v})


def with_interact(name, sharp=False):
    """A new inline figure of the same panels at each move. Unless sharp, it has ¼ of our pixels."""
    get_ipython().run_line_magic("matplotlib", "inline")  # noqa: F821
    lab, on, slider, move = _one_slider(name)
    if name == "image_lab":
        images, y = arguments(name)
        X = helpers.flatten(images) - helpers.flatten(images).mean(axis=0)

    def draw(value):
        if name == "image_lab":
            plain_loop(X, y, value, 2000)
        with course_style():
            scene = lab.build(on)
            print(move(scene, value))
            set_matplotlib_formats("retina" if sharp else "png")
            display(scene.figure)

    widgets.interact(draw, value=slider)


def with_ipympl(name):
    """One figure, with its artists updated in place and its layout fixed."""
    from ipympl.backend_nbagg import Canvas, FigureManager

    lab, _, slider, move = _one_slider(name)
    for artist in lab.scene.moving:
        artist.set_animated(False)
    canvas, sentence = Canvas(lab.scene.figure), widgets.HTML()
    FigureManager(canvas, 0)

    def draw(change):
        sentence.value = move(lab.scene, change.new)
        canvas.draw_idle()

    slider.observe(draw, "value")
    return widgets.VBox([slider, canvas, sentence])


def round_trip():
    """A slider that sends back an 8×8 picture."""
    slider, picture = widgets.IntSlider(50), widgets.Image()

    def draw(change):
        file = BytesIO()
        Image.new("L", (8, 8), change.new).save(file, "png")
        picture.value = file.getvalue()

    slider.observe(draw, "value")
    return widgets.VBox([slider, picture])
