"""Photos and tables. The memory figure needs Linux."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl
from PIL import Image

from benchmarks.timing import best_of
from helpers import DATA, fit_table, load_cats, load_image

FOLDER_RUN = """import sys, time, helpers
start = time.perf_counter()
sets = helpers.load_cats(sys.argv[1])
loaded = time.perf_counter()
helpers.report(*sets)
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1e3
print(f"load {loaded - start:.1f} s, report {time.perf_counter() - loaded:.1f} s, {peak:.0f} MB")"""


def photos(folder):
    """A hundred 12-megapixel JPEGs, with the grain and the file size of a phone's."""
    rng = np.random.default_rng(3)
    grain = rng.normal(0, 4, (3024, 4032, 1)).astype(np.int16)
    for k in range(100):
        with Image.open(DATA / "photos" / ["cat.jpg", "coffee.jpg"][k % 2]) as small:
            large = np.array(small.resize((4032, 3024), box=(k, k / 2, 200 + k, 150 + k / 2)))
        picture = Image.fromarray((large + grain).clip(0, 255).astype(np.uint8))
        picture.save(folder / f"{k}.jpg", quality=90)
    picture.save(folder / "a.heic")
    few = [folder / f"{k}.jpg" for k in range(10)]
    plain, ours, heic = best_of(
        lambda: [Image.open(path).resize((64, 64)) for path in few],
        lambda: [load_image(path) for path in few],
        lambda: load_image(folder / "a.heic"),
    )
    print(f"JPEG of {few[0].stat().st_size / 1e6:.1f} MB: plain {plain / 10:.0f} ms, ", end="")
    print(f"load_image {ours / 10:.0f} ms ({plain / ours:.1f}×). HEIC: {heic:.0f} ms")
    for count in (200, 2000):
        for k in range(count):
            (place := folder / str(count) / str(k % 2)).mkdir(parents=True, exist_ok=True)
            os.link(folder / f"{k % 100}.jpg", place / f"{k}.jpg")
        command = [sys.executable, "-c", FOLDER_RUN, folder / str(count)]
        print(count, "photos:", subprocess.check_output(command, text=True).splitlines()[-1])


def tables(folder):
    for m in (344, 3440, 100_000):
        rows = np.random.default_rng(m).normal(50, 9, (m, 8)).round(2)
        np.savetxt(folder / "a.csv", rows, "%g", ",", header=",".join("abcdefgy"), comments="")
        book = openpyxl.Workbook()
        for row in [list("abcdefgy"), *rows.tolist()]:
            book.active.append(row)
        book.save(folder / "a.xlsx")
        csv, xlsx = best_of(
            lambda: fit_table(folder / "a.csv", "y"),
            lambda: fit_table(folder / "a.xlsx", "y"),
            repeats=2,
        )
        print(f"fit_table, {m} rows of 8: CSV {csv:.0f} ms, xlsx {xlsx:.0f} ms")


if __name__ == "__main__":
    print(f"emoji: {best_of(load_cats)[0]:.0f} ms")
    with tempfile.TemporaryDirectory() as name:
        tables(Path(name))
        photos(Path(name))
