'''Pictures that follow sliders.

The mechanism is lab.py, controls.py, scene.py and widget.py. The other modules are the labs, and
training.py and verdict.py are what the labs with a learning rate share.

To write a lab, draw what stands still, and return a function that moves the rest:

    def power_lab() -> Lab:
        """Raise x to a power."""
        x = np.linspace(0, 1, 100)

        def draw() -> Scene:
            figure = new_figure(WIDTH, 300)
            axes = figure.subplots()
            axes.set(xlabel="x", ylabel="y", xlim=(0, 1), ylim=(0, 1))
            curve = moving_line(axes, RED)

            def move(power: int) -> Status:
                curve.set_data(x, x**power)
                return Status(f"The power is {power}.", "The curve still ends at 1.")

            return Scene(figure, move)

        return Lab("Lab: a power of x.", draw, power=Slider("power", 2, 1, 9, step=1))

- A control is a `Slider`, a `Switch` or a `Choice`. Its value goes to `move`, by name. With
  `redraws=True` it goes to `draw` instead, which is called in advance for each of its values.
- Any artist made with `animated=True` can move, images included. So can a y axis: `moving_axis`.
- For gradient descent, call `learning_rate_lab`. `scaling_lab` is a short example.
- In a test, call `lab.set(power=3)` and read `lab.status`.
'''
