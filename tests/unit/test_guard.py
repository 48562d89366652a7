import math
import sys
import threading
import tracemalloc

import numpy as np
import pytest

from helpers.guard import EDITED, MOST_MEMORY, MOST_TEXT, EndlessLoop, guarded


def test_arrays_are_copied_and_prints_are_kept_within_bounds(capsys):
    def noisy(x):
        x += 1
        print("a" * 10**6)
        return x

    x, stdout = np.zeros(2), sys.stdout
    outcome = guarded(noisy, x)
    assert outcome.value.tolist() == [1, 1] and x.tolist() == [0, 0]
    assert outcome.printed == "a" * MOST_TEXT and not capsys.readouterr().out
    assert sys.stdout is stdout


def test_another_thread_still_prints(capsys):
    def function():
        thread = threading.Thread(target=print, args=["cell"])
        thread.start()
        thread.join()
        print("lab")

    assert guarded(function).printed == "lab\n" and capsys.readouterr().out == "cell\n"


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n try:\n  x = 1\n except:\n  pass",
        "x = [0]\nfor each in x: x.append(each)",
        "sum(1 for _ in iter(int, 1))",
    ],
)
@pytest.mark.parametrize("limit", [{"seconds": 0.02}, {"lines": 1000}])
def test_an_endless_loop_is_stopped(loop, limit):
    assert isinstance(guarded(exec, loop, {}, **limit).error, EndlessLoop)


@pytest.mark.parametrize("size", [40_000, 400_000, 40_000_000])
def test_a_loop_that_fills_memory_is_stopped_at_the_limit_however_fast_it_runs(size):
    kept = []

    def hoard():
        while len(kept) * size < 3 * MOST_MEMORY:
            kept.append(np.empty(size, np.uint8))

    assert isinstance(guarded(hoard, seconds=math.inf).error, EndlessLoop)
    assert 0.9 * MOST_MEMORY < len(kept) * size < 1.1 * MOST_MEMORY + 2 * size


@pytest.mark.parametrize(("grace", "is_counted"), [(0, True), (math.inf, False)])
def test_memory_is_not_counted_during_the_grace(grace, is_counted):
    def loop():
        for _ in range(3):
            is_tracing = tracemalloc.is_tracing()
        return is_tracing

    assert guarded(loop, grace=grace).value is is_counted and not tracemalloc.is_tracing()


def test_an_interrupt_gets_through_and_an_exit_does_not():
    def interrupted():
        raise KeyboardInterrupt

    before = sys.stdout, sys.gettrace()
    with pytest.raises(KeyboardInterrupt):
        guarded(interrupted)
    assert (sys.stdout, sys.gettrace()) == before
    assert isinstance(guarded(sys.exit).error, SystemExit)


@pytest.mark.parametrize(
    "body",
    [
        "a = [[0, 0]] * 2; a[0][0] = a[0][1] = a",
        "a, row = [], []; a += [row, row]; row += [a, a]",
        "a = [0]\n for _ in range(21): a = [a, a]",
        "a = np.ones(2)\n for _ in range(20): a = np.append(a, a)",
        "a = 3\n for _ in range(3): a = a * a * a",
    ],
)
def test_edited_code_is_stopped_before_it_can_use_a_huge_value(body):
    scope = {"np": np}
    exec(compile(f"def f():\n {body}\n return 1", EDITED, "exec"), scope)
    assert "`a` is far too large" in str(guarded(scope["f"], lines=10_000).error)


class Outside(BaseException):
    pass


def test_the_handler_of_a_signal_is_not_taken_for_a_loop():
    scope = {"Outside": Outside}
    exec("def handler(*_): raise Outside", scope)
    with pytest.raises(Outside):
        guarded(scope["handler"], lines=0)


def test_a_bare_except_does_not_swallow_an_interrupt():
    def careless():
        try:
            raise Outside
        except BaseException:
            return 1

    with pytest.raises(Outside):
        guarded(careless)
