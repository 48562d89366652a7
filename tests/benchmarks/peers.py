"""What the course is timed against: bare round trips to the kernel, and the plain training loop."""

from io import BytesIO

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from PIL import Image

import helpers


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
    if name == "softmax_lab":
        y = np.arange(342 * times) % 3
        return rng.normal(np.array([[-1, -1], [1, -0.5], [0.5, 1]])[y], 0.5), y
    if name == "degree_lab":
        return *helpers.make_wave(20 * times, seed=7), *helpers.make_wave(200 * times, seed=8)
    if name == "network_lab":
        return helpers.make_rings(200 * times, seed=7)
    if name == "examples_lab":
        y = np.arange(180 * times) % 2
        return {name: rng.normal(y[:, None] / 9, 1, (len(y), 576)) for name in "ab"}, y
    train, _ = helpers.load_cats()
    if name == "filter_lab":
        return (train.images[7].repeat(round(times**0.5), 0).repeat(round(times**0.5), 1),)
    shifted = [np.roll(train.images, k, axis=2) for k in range(times)]
    return np.concatenate(shifted), np.tile(train.labels, times)


def ours(name, times=1):
    return getattr(helpers, name)(*arguments(name, times))


def round_trip():
    """An ipywidgets slider that sends back an 8×8 picture."""
    slider, picture = widgets.IntSlider(50), widgets.Image()

    def draw(change):
        file = BytesIO()
        Image.new("L", (8, 8), change.new).save(file, "png")
        picture.value = file.getvalue()

    slider.observe(draw, "value")
    return widgets.VBox([slider, picture])


class BareWidget(anywidget.AnyWidget):
    """The labs' own mechanism with nothing to do: a slider that sends back its value as text."""

    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<input type="range"><div role="status">50</div>';
        const [range, status] = el.children;
        range.oninput = () => model.send(range.value);
        range.onkeydown = (key) => key.stopPropagation();
        model.on("change:text", () => (status.firstChild.data = model.get("text")));
    } };"""
    text = traitlets.Unicode().tag(sync=True)

    def __init__(self):
        super().__init__()
        self.on_msg(lambda _, value, __: setattr(self, "text", value))
