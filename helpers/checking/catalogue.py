"""Every exercise, by name. A file exercises/lesson….py is found without being listed."""

from importlib import import_module
from pkgutil import iter_modules

from helpers import exercises
from helpers.errors import InputError
from helpers.exercises.exercise import Exercise, Prediction

CATALOGUE: dict[str, Exercise | Prediction] = {
    entry.name: entry
    for module in iter_modules(exercises.__path__)
    if module.name.startswith("lesson")
    for entry in import_module(f"helpers.exercises.{module.name}").EXERCISES
}


def look_up(which: object) -> Exercise | Prediction:
    """Find an exercise from the learner's function, or from its name."""
    name = which if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise InputError("Pass the function itself, with no brackets after it: check(mse).")
    if name not in CATALOGUE:
        raise InputError(
            f"No exercise is called {name!r}. Keep the name that the lesson gives it. "
            f"The exercises are: {', '.join(CATALOGUE)}."
        )
    return CATALOGUE[name]
