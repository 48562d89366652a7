"""Runs in the browser, and downloads a library at the moment when it is first imported.

The kernel downloads what a cell itself imports, but cannot see what `helpers` goes on to import.
Only the course's own libraries are offered: pandas, say, tries many imports that it can do without.
"""

import hashlib
import json
import sys
import sysconfig
from collections.abc import Callable, Iterable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from typing import Any
from urllib.parse import urljoin
from zipfile import ZipFile

import pyodide_js
from js import XMLHttpRequest
from pyodide.ffi import JsException

FOLDERS = {"site": sysconfig.get_path("purelib"), "dynlib": "/usr/lib"}
FAILED = "{name} could not be downloaded. Check the connection, and run the cell again."


class DownloadError(ConnectionError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class OnDemand:
    def __init__(
        self, lock: dict[str, Any], offered: Iterable[str], base: str, tell: Callable[[str], None]
    ) -> None:
        self.lock, self.base, self.tell = lock, base, tell
        entries = (lock[name] for name in map(_key, offered) if name in lock)
        self.names = {module: entry["name"] for entry in entries for module in entry["imports"]}

    def find_spec(self, module: str, *_: object) -> ModuleSpec | None:
        """Python asks this last, when no installed package has the module."""
        if module not in self.names:
            return None
        self.unpack(self.names[module])
        invalidate_caches()
        return PathFinder.find_spec(module)

    def unpack(self, name: str) -> None:
        entry = self.lock[_key(name)]
        if hasattr(pyodide_js.loadedPackages, entry["name"]):
            return
        for other in entry["depends"]:
            self.unpack(other)
        ZipFile(BytesIO(self.download(entry))).extractall(FOLDERS[entry["install_dir"]])
        setattr(pyodide_js.loadedPackages, entry["name"], "default channel")

    def download(self, entry: dict[str, Any]) -> bytes:
        """An import cannot await, so this blocks. It blocks Python's worker, and not the page."""
        request = XMLHttpRequest.new()
        request.open("GET", urljoin(self.base, entry["file_name"]), False)
        request.responseType = "arraybuffer"
        self.tell(entry["name"])
        try:
            request.send()
            content: bytes = request.response.to_bytes()
        except JsException:
            content = b""
        finally:
            self.tell("")
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise DownloadError(FAILED.format(name=entry["name"]))
        return content


def _key(name: str) -> str:
    return name.lower().replace("_", "-")


def install(lock: str, offered: Iterable[str], base: str, tell: Callable[[str], None]) -> None:
    # The learner's folder goes last, because each look into it is a slow trip to the page.
    sys.path.sort(key=lambda folder: folder == "")
    sys.meta_path.append(OnDemand(json.loads(lock), offered, base, tell))
