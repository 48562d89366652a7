"""How often ordinary tables are taken to hold a summary row, and real summaries go unnoticed."""

from collections import Counter

import numpy as np
import pandas as pd
from sklearn import datasets

from helpers import DATA, read_table

REAL = [getattr(datasets, f"load_{name}") for name in ("iris", "wine", "diabetes", "breast_cancer")]


def random_table(rng, m):
    """Related columns of several kinds. Some tables are sorted, and half have a column of names."""
    shared, columns = rng.normal(size=m), {}
    for j in range(rng.integers(2, min(m, 7))):
        z = shared * rng.choice([0, 1, 3]) + rng.normal(size=m)
        z /= z.std()
        kinds = [50 + 10 * z, np.exp(z) * 10.0 ** rng.integers(0, 5), z, 1000 + 200 * z]
        kinds = [kind.round(rng.integers(0, 3)) for kind in kinds]
        kinds += [rng.poisson(np.exp(1 + z / 2)), 1 * (z > 0.5), (3 + z).round().clip(1, 5)]
        columns[f"x{j}"] = kinds[rng.integers(len(kinds) if j else 4)]
    return dressed(rng, pd.DataFrame(columns))


def real_table(rng, m, frames):
    frame = frames[rng.integers(len(frames))]
    frame = frame.sample(min(m, len(frame)), random_state=rng)
    frame = frame.sample(min(rng.integers(2, min(m, 9)), frame.shape[1]), axis=1, random_state=rng)
    return dressed(rng, frame.set_axis([f"x{j}" for j in range(frame.shape[1])], axis=1))


def dressed(rng, frame):
    frame = frame.sort_values("x0") if rng.random() < 0.3 else frame
    frame = frame.reset_index(drop=True)
    return frame.assign(name=[f"row {i}" for i in frame.index]) if rng.random() < 0.5 else frame


def with_summary(rng, frame, kind):
    numbers = frame.drop(columns="name", errors="ignore")
    if kind == "subtotals":
        parts = [numbers.iloc[at] for at in np.array_split(range(len(frame)), 3)]
        rows = pd.concat([each for part in parts for each in (part, part.agg(["sum"]))])
    else:
        extra = numbers.agg({"total": ["sum"], "statistics": ["mean", "std", "min", "max"]}[kind])
        at = rng.choice([0, len(frame), len(frame) // 2 if kind == "total" else len(frame)])
        rows = pd.concat([numbers[:at], extra.round(3), numbers[at:]])
    return rows.assign(name=[f"row {i}" for i in range(len(rows))]).reset_index(drop=True)


def sales_table(rng, m):
    """No summaries, but sums that agree by luck in one column often agree in the others too."""
    count = rng.integers(1, 30, m)
    net = count * rng.choice([2.5, 4.99, 10, 12.75], m)
    shop = [f"shop {i}" for i in rng.integers(m // 3, size=m)]
    return pd.DataFrame({"shop": shop, "count": count, "net": net, "x0": 1.2 * net}).round(2)


LAYOUTS = ["regions", "region means", "regions and world", "world by year", "both sexes"]


def regional_table(rng, m, layout):
    """A table of places, and the same with summaries that do not stand next to their parts."""

    def places(**same):
        people = np.exp(rng.normal(7, 1, m)).round()
        numbers = {"people": people, "x0": (people * rng.uniform(1, 5, m)).round(1)}
        return pd.DataFrame({"name": [f"place {i}" for i in range(m)], **same, **numbers})

    def summary(frame, by, how="sum"):
        return frame.groupby(by)[["people", "x0"]].agg(how).round(2).reset_index()

    if layout == "world by year":
        clean = pd.concat([places(year=year) for year in range(2000, 2005)])
        extra = summary(clean, "year").assign(name="place 3, and the world")
    elif layout == "both sexes":
        clean = pd.concat([places(sex=sex) for sex in ("male", "female")])
        extra = summary(clean, "name").assign(sex="both")
    else:
        clean = places(region=rng.permutation([f"region {i % 4}" for i in range(m)]))
        extra = summary(clean, "region", "mean" if "means" in layout else "sum")
        extra["name"] = "all of " + extra.region
    if layout == "regions and world":
        world = summary(clean.assign(name="world"), "name")
        extra = pd.concat([extra.drop(columns="region"), world])
    spoilt = pd.concat([clean, extra], ignore_index=True)
    return clean, spoilt.sort_values("name") if "world" in layout else spoilt


def outcome(frame):
    try:
        notes = read_table(frame, "x0").notes
    except ValueError as error:
        return "asked" if "keep_rows" in str(error) else "unusable"
    return "left out" if any("sum up" in note for note in notes) else "all fitted"


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    frames = [load(as_frame=True).frame for load in REAL]
    frames.append(pd.read_csv(DATA / "penguins.csv").select_dtypes("number").dropna())
    for m in (5, 10, 30, 300):
        print(f"{m} rows")
        print("  random", dict(Counter(outcome(random_table(rng, m)) for _ in range(250))))
        print("  real", dict(Counter(outcome(real_table(rng, m, frames)) for _ in range(250))))
        for kind in ("total", "statistics", "subtotals")[: 2 + (m > 5)]:
            tables = (with_summary(rng, random_table(rng, m), kind) for _ in range(60))
            print(f"  with {kind}", dict(Counter(map(outcome, tables))))
        if m > 5:
            print("  sales", dict(Counter(outcome(sales_table(rng, m)) for _ in range(100))))
            tables = (regional_table(rng, m, layout)[1] for layout in LAYOUTS * 12)
            print("  with distant summaries", dict(Counter(map(outcome, tables))))
