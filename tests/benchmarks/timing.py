import time


def best_of(*functions, repeats=5, pause=0):
    """The least time, in ms, of each function. They take turns, so that they share any noise.

    A `pause` in seconds lets one library's threads go idle before the next one's start.
    """
    times = [[] for _ in functions]
    for _ in range(repeats):
        for function, own in zip(functions, times, strict=True):
            time.sleep(pause)
            start = time.perf_counter()
            function()
            own.append(1000 * (time.perf_counter() - start))
    return [min(own) for own in times]
