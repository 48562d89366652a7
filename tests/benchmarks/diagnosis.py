"""How many unlisted wrong answers `check` names, and how long it takes over each."""

import inspect
import math
import statistics
import tempfile
import textwrap
import time
from pathlib import Path

import numpy as np
from unit.first_attempts import RAISING, RETURNING
from unit.teachers_exercises import EXERCISES

from helpers import check, sigmoid
from helpers.checking.catalogue import CATALOGUE, register
from helpers.exercises.lesson03 import mse_gradient

if __name__ == "__main__":
    register(EXERCISES)
    named, seconds = 0, []
    with tempfile.TemporaryDirectory() as folder:
        for j, (name, body, says) in enumerate(RAISING + RETURNING):
            arguments = ", ".join(inspect.signature(CATALOGUE[name].solution).parameters)
            source = f"def {name}({arguments}):\n{textwrap.indent(body, '    ')}\n"
            (path := Path(folder, f"cell{j}.py")).write_text(source, encoding="utf-8")
            scope = {"np": np, "math": math, "gradient": mse_gradient, "sigma": sigmoid}
            exec(compile(source, path, "exec"), scope)
            start = time.perf_counter()
            headline = check(scope[name]).headline
            seconds.append(time.perf_counter() - start)
            named += says in headline
            if says not in headline:
                print(f"expected {says!r} in: {headline}")
    print(f"{named} of {len(seconds)} named")
    middle, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"seconds: median {middle:.2f}, 95th percentile {high:.2f}, longest {max(seconds):.2f}")
