"""From a file to a cross-validated fit, in a fresh process, against pandas and scikit-learn.

The memory figure needs Linux.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.timing import best_of

OURS = """
import sys
from helpers import fit_table
print(fit_table(*sys.argv[1:]))
"""
USUAL = """
import sys
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

path, target = sys.argv[1:]
X = (pd.read_csv if path.endswith("csv") else pd.read_excel)(path).drop(columns="id").dropna()
y = X.pop(target)
numbers = X.select_dtypes("number").columns
prepare = ColumnTransformer([
    ("numbers", StandardScaler(), numbers),
    ("text", OneHotEncoder(drop="first"), X.columns.difference(numbers)),
])
model = make_pipeline(prepare, LinearRegression() if y.dtype == float else LogisticRegression())
print(cross_val_score(model, X, y).mean(), model.fit(X, y)[-1].coef_)
"""
PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"


def houses(m):
    """Ten columns, with gaps. The targets are a number, a yes or no, and one of three classes."""
    rng = np.random.default_rng(m)
    z, town = rng.normal(size=(m, 7)), rng.integers(6, size=m)
    columns = {
        "id": np.arange(m),
        "area": (100 * np.exp(z[:, 0] / 3)).round(1),
        "year": (1980 + 15 * z[:, 1]).astype(int),
        "rooms": rng.poisson(3, m),
        "distance": np.where(rng.random(m) < 0.02, np.nan, np.exp(z[:, 2]).round(3)),
        "tax": (900 + 100 * (z[:, 0] + z[:, 3])).round(2),
        "town": np.array(["Ulm", "Bonn", "Kiel", "Jena", "Trier", "Hof"])[town],
        "price": (3e5 + 4e4 * (z[:, 0] - z[:, 2] + z[:, 4]) + 1e4 * town).round(2),
        "sold": np.where(z[:, 0] + z[:, 1] + 2 * z[:, 5] > 1, "yes", "no"),
        "grade": np.array([*"ABC"])[np.digitize(z[:, 1] + z[:, 3] + 2 * z[:, 6], [-1, 1])],
    }
    return pd.DataFrame(columns)


def write(frame, path):
    if path.suffix == ".csv":
        return frame.to_csv(path, index=False)
    sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
    for row in [[*frame], *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]:
        sheet.append(row)
    book.save(path)


def run(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments], encoding="utf-8")


def compare(path, m, targets, repeats):
    write(houses(m), path)
    for target in targets:
        both = [partial(run, code, path, target) for code in (OURS, USUAL)]
        a, b = best_of(*both, repeats=repeats)
        print(f"| {m:,} | {path.suffix[1:]} | {target} | {a:.0f} | {b:.0f} | {b / a:.1f}× |")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        csv, xlsx, targets = Path(name, "a.csv"), Path(name, "a.xlsx"), ["price", "sold", "grade"]
        print("| Rows | File | Target | Our ms | The usual ms | Ratio |")
        compare(csv, 1000, targets, 2)
        compare(xlsx, 1000, targets[:1], 2)
        compare(csv, 100_000, targets, 2)
        compare(xlsx, 100_000, targets[:1], 1)
        write(houses(1_000_000), csv)
        for target in targets[:2]:
            peak = int(run(OURS + PEAK, csv, target).split()[-1]) / 1024
            print(f"A million rows of CSV, for {target}: {peak:.0f} MB at most")
