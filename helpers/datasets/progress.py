"""Long jobs: share the work among the cores, and show how far it has got."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeVar

from numpy.typing import NDArray

from helpers.datasets.optional import library

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 2.0  # seconds before a bar appears
HAS_THREADS = sys.platform != "emscripten"  # Python in a browser has none


@cache
def _bar() -> Any:
    """tqdm's bar, made to work without threads or processes."""
    bar: Any = type("Bar", (library("tqdm").tqdm,), {"monitor_interval": 0})
    bar.set_lock(threading.RLock())
    return bar


def progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    """The same items. If they are slow to come, a bar shows until the last has."""
    shape = "{desc}: {percentage:3.0f}% |{bar:20}| {remaining} left"
    return _bar()(items, label, total, False, sys.stdout, delay=PATIENCE, bar_format=shape)


@contextmanager
def waiting(label: str) -> Iterator[Callable[[], object]]:
    """Count the seconds of a long job. Where there are no threads, call what this gives, often."""
    finished = threading.Event()
    shape = "{desc}: {elapsed} so far"
    with _bar()(None, label, None, False, sys.stdout, delay=PATIENCE, bar_format=shape) as bar:

        def keep_counting() -> None:
            while not finished.wait(0.5):
                bar.update()

        if not HAS_THREADS:
            yield bar.update
            return
        with ThreadPoolExecutor(1) as pool:
            pool.submit(keep_counting)
            try:
                yield bar.update
            finally:
                finished.set()


@cache
def _blas() -> Any:
    return library("threadpoolctl").ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """NumPy's own threads gain little on matrices this small, and stall if the cores are busy."""
    can_limit = HAS_THREADS and find_spec("threadpoolctl")
    with _blas().limit(limits=1) if can_limit else nullcontext():
        yield


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`work` for each item, in order."""
    if not HAS_THREADS:
        yield from map(work, items)
        return
    with one_blas_thread(), ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        yield from pool.map(work, items)


def batches(rows: NDArray[Any], size: int) -> list[NDArray[Any]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
