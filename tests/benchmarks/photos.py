"""Photos: `embed` and `fit_photos` against PyTorch, and how time grows. The memory needs Linux.

COURSE_TORCH_PYTHON names a Python that has torch, torchvision, timm and scikit-learn. Without it,
only the course is timed. Name any of embed, folder and growth to run only those.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import best_of
from helpers import DATA, embed
from helpers.datasets.weights import find_weights

PEER = os.environ.get("COURSE_TORCH_PYTHON")
RUN = """import sys, time
from helpers import fit_photos, load_cats, report
start = time.perf_counter()
print({call})
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1e3
print(f"{{time.perf_counter() - start:.1f}} s, {{peak:.0f}} MB")"""
FIT_PHOTOS, REPORT = "fit_photos(sys.argv[1])", "report(*load_cats(sys.argv[1]))"


def last_line(*command):
    return subprocess.check_output(command, text=True).splitlines()[-1]


def ours(call, folder):
    return last_line(sys.executable, "-c", RUN.format(call=call), folder)


def peers(job, source):
    return last_line(PEER, Path(__file__).with_name("photos_peer.py"), job, find_weights(), source)


def scenes(count, size):
    """Distinct pictures: parts of a cat and of a cup in turn, each under its own patchy light."""
    rng = np.random.default_rng(3)
    sources = [Image.open(DATA / "photos" / name).copy() for name in ("cat.jpg", "coffee.jpg")]
    for k in range(count):
        left, top = rng.uniform(0, 90), rng.uniform(0, 45)
        part = sources[k % 2].resize((160, 120), box=(left, top, left + 200, top + 150))
        light = Image.fromarray(rng.integers(0, 256, (3, 4, 3), np.uint8)).resize(part.size)
        yield Image.blend(part, light, 0.3).resize(size, Image.Resampling.BILINEAR)


def save_in_classes(pictures, folder, finish=lambda picture: picture):
    def save(k, picture):
        (folder / str(k % 2)).mkdir(parents=True, exist_ok=True)
        finish(picture).save(folder / str(k % 2) / f"{k}.jpg", quality=90)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(save, itertools.count(), pictures))


def phone_photos(folder):
    """200 JPEGs of 12 megapixels, with the grain and the file size of a phone's."""
    noise = np.random.default_rng(0).normal(128, 40, (3024, 4032)).clip(0, 255)
    grain = Image.fromarray(noise.astype(np.uint8)).convert("RGB")

    def enlarge(scene):
        return Image.blend(scene.resize(grain.size, Image.Resampling.NEAREST), grain, 0.1)

    save_in_classes(scenes(200, (1008, 756)), folder, enlarge)


def time_embed(scratch):
    for count in (10, 500):
        np.save(path := scratch / "images.npy", images := np.array([*scenes(count, (128, 128))]))
        (ms,) = best_of(lambda images=images: embed(images), repeats=3)
        print(f"embed, {count} images of 128×128: {ms:.0f} ms")
        if PEER:
            peer_ms = float(peers("embed", path))
            gap = np.abs(embed(images) - np.load(f"{path}.features.npy")).max()
            print(f"  PyTorch {peer_ms:.0f} ms: embed takes {ms / peer_ms:.2f}× as long")
            print(f"  the features differ by at most {gap:.1g}")


def time_folder(scratch):
    phone_photos(folder := scratch / "large")
    jobs = [lambda: ours(FIT_PHOTOS, folder), lambda: PEER and peers("folder", folder)]
    ms, peer_ms = best_of(*jobs, repeats=2)
    megabytes = (folder / "0" / "0.jpg").stat().st_size / 1e6
    print(f"200 JPEGs of {megabytes:.1f} MB to the report, in a fresh process: {ms / 1000:.1f} s")
    if PEER:
        print(
            f"  the usual recipe {peer_ms / 1000:.1f} s: fit_photos is {peer_ms / ms:.1f}× as fast"
        )


def time_growth(scratch):
    for count in (200, 2000, 10_000):
        save_in_classes(scenes(count, (200, 150)), folder := scratch / str(count))
        print(f"{count} small JPEGs: fit_photos {ours(FIT_PHOTOS, folder)}", end="; ", flush=True)
        print(f"load_cats and report {ours(REPORT, folder)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[1:] or ["embed", "folder", "growth"]:
            globals()[f"time_{part}"](Path(name))
