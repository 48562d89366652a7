"""Fetch the weights for lesson 10 ahead of time, so that the whole course works offline."""

from contextlib import suppress
from threading import Thread

from helpers.datasets.weights import find_weights
from helpers.errors import MissingFile


def fetch_weights(wait: bool = True) -> None:
    """Without `wait`, it works in the background, so that an offline start is not slow."""
    if wait:
        _fetch()
    else:
        Thread(target=_fetch, daemon=True).start()


def _fetch() -> None:
    with suppress(MissingFile):
        find_weights(download=False)
        return
    print("Downloading the pretrained network for lesson 10 ...", flush=True)
    try:
        find_weights()
    except MissingFile as error:
        print(error)
        print("Only lesson 10 needs the weights. The next start will try again.", flush=True)


if __name__ == "__main__":
    fetch_weights()
