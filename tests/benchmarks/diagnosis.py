"""How long `check` takes over a wrong answer. Whether its advice is good is for a reader to say."""

import statistics
import time

from unit.blind_answers import RAISING, SILENT
from unit.notebook_scope import Notebook

from helpers import check

if __name__ == "__main__":
    seconds = []
    for name, mistake, body in RAISING + SILENT:
        answer = Notebook().define(name, body)
        start = time.process_time()
        headline = check(answer).headline
        seconds.append(time.process_time() - start)
        print(f"{mistake}: {headline}")
    middle, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"{len(seconds)} wrong answers in {sum(seconds):.0f} s of processor time")
    print(f"seconds: median {middle:.2f}, 95th percentile {high:.2f}, longest {max(seconds):.2f}")
