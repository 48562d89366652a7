"""The other waits that a learner meets: the import, each lesson, and each lab's cell."""

import subprocess
import sys
from functools import partial

import nbformat
from refresh import NOTEBOOKS, run

import helpers
from benchmarks.peers import ours
from benchmarks.timing import best_of

if __name__ == "__main__":
    imports = ["import numpy", "import numpy, helpers", "from helpers import LogisticRegression"]
    starts = [partial(subprocess.run, [sys.executable, "-c", line]) for line in imports]
    for line, ms in zip(imports, best_of(*starts, repeats=9), strict=True):
        print(f"{line}: {ms:.0f} ms")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        print(f"{path.name}: {best_of(partial(run, nbformat.read(path, 4)), repeats=2)[0]:.0f} ms")
    for name in (name for name in helpers.__all__ if name.endswith("_lab")):
        usual, tenfold = best_of(partial(ours, name), partial(ours, name, 10), repeats=2)
        print(f"building {name}: {usual:.0f} ms, and {tenfold:.0f} ms on 10× the data")
