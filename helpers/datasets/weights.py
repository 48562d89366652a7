"""Where the weights of the pretrained network come from. They do not ship with the course."""

import hashlib
import json
import os
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from helpers.datasets.optional import library
from helpers.errors import MissingFile

MODEL = "timm/mobilenetv3_small_100.lamb_in1k"
REVISION = "76b303ec28c466e9df37f4745dfb7aef20ab87ae"
FILE = "model.safetensors"
PACKAGE = "network_weights"  # the website offers the file in a package of this name
CHECKSUM = "46d2c063b18125884c48937afa4c49e18128869e52e8db96df48bf0a4d7ff697"
ADDRESS = f"https://huggingface.co/{MODEL}/resolve/{REVISION}/{FILE}"

NOT_HERE = "The weights of the pretrained network have not been downloaded."
FAILED = (
    "The weights of the pretrained network (10 MB) could not be downloaded.\n"
    "The cause: {cause}\n"
    "Connect to the internet and try again. Or download {address} on another computer, and put "
    "it in a folder named by the environment variable COURSE_WEIGHTS_DIR."
)
DAMAGED = (
    "{path} is damaged, or is another file: its checksum is wrong. "
    "Delete it, and a good copy will be downloaded."
)


def find_weights(download: bool = True) -> Path:
    """The file in COURSE_WEIGHTS_DIR, or else in the cache, after downloading it if need be."""
    folder = os.environ.get("COURSE_WEIGHTS_DIR")
    if not (folder and (path := Path(folder, FILE).expanduser()).is_file()):
        path = _from_site() if sys.platform == "emscripten" else _from_hub(download)
    if hashlib.sha256(path.read_bytes()).hexdigest() != CHECKSUM:
        raise MissingFile(DAMAGED.format(path=path.resolve()))
    return path


def _from_site() -> Path:
    return Path(library(PACKAGE).__path__[0], FILE)


def _from_hub(download: bool) -> Path:
    try:
        hub = library("huggingface_hub")
        if isinstance(cached := hub.try_to_load_from_cache(MODEL, FILE, revision=REVISION), str):
            return Path(cached)
        if download:
            # One request first: when offline, the download itself keeps trying for 20 seconds.
            hub.get_hf_file_metadata(hub.hf_hub_url(MODEL, FILE, revision=REVISION), timeout=10)
            return Path(hub.hf_hub_download(MODEL, FILE, revision=REVISION))
    except Exception as error:  # the client, the network and the disk each have their own kinds
        cause = error.__cause__ or error
        raise MissingFile(FAILED.format(cause=repr(cause), address=ADDRESS)) from None
    raise MissingFile(NOT_HERE)


def read_weights(path: Path) -> dict[str, NDArray[np.float32]]:
    """A safetensors file holds the length of an index, the index in JSON, and then the numbers."""
    data = memoryview(path.read_bytes())
    start = 8 + int.from_bytes(data[:8], "little")
    return {
        name: np.frombuffer(data[start:][slice(*at["data_offsets"])], "<f4").reshape(at["shape"])
        for name, at in json.loads(bytes(data[8:start])).items()
        if at.get("dtype") == "F32"
    }
