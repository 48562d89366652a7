"""The built site on a plain file server, open in Chromium. For the site's tests and benchmark."""

import json
import os
import time
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from jupyter_page import CHROMIUM, LAB, QUIET, Notebook
from playwright.sync_api import expect

from helpers.cli.course import lessons
from helpers.cli.site.command import Files
from helpers.datasets.paths import ROOT

PYODIDE = Path(os.environ["COURSE_PYODIDE"]) if os.environ.get("COURSE_PYODIDE") else None
LESSONS = [*lessons(ROOT)]
MANIFEST = "lite/extensions/course/manifest.json"
ONLY_LOCALHOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
PANEL = "(window.jupyterapp?.shell.currentWidget)"


class Logged(Files):
    def do_GET(self):
        if any(part in self.path for part in self.server.withheld):
            return self.send_error(503)
        super().do_GET()

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        if self.server.cache_for:
            self.send_header("Cache-Control", f"max-age={self.server.cache_for}")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.command, self.path, int(code)))


@contextmanager
def serving(folder):
    """A server that lists its `requests`, and refuses paths that hold a word of `withheld`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Logged, directory=str(folder))) as server:
        server.requests, server.withheld, server.cache_for = [], [], 0
        server.address = f"http://localhost:{server.server_port}"
        server.handle_error = lambda *_: None  # a page was closed during a download
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def chromium(playwright, profile, **view):
    """A browser that keeps its data in the folder `profile`, and can reach no other host."""
    view = {"viewport": {"width": 1280, "height": 900}} | view
    arguments = [*QUIET.split(), ONLY_LOCALHOST]
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=CHROMIUM, args=arguments, **view
    )
    browser.set_default_timeout(120_000)
    expect.set_options(timeout=120_000)
    try:
        yield browser
    finally:
        browser.close()


class Lite(Notebook):
    """A notebook in JupyterLite."""

    def __init__(self, browser, site, name):
        self.page = browser.new_page()
        self.labs, self.cells = self.page.locator(LAB), self.page.locator(".jp-CodeCell")
        self.status = self.page.locator("#course-status")
        self.page.goto(f"{site}/lite/lab/index.html?path={name}")
        self.wait_for_file(name)

    def wait_until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=100)

    def wait_for_file(self, name):
        context = f"{PANEL}?.context"
        self.wait_until(f"name => {context}?.isReady && {context}.path == name", name)

    def wait_for_python(self):
        self.wait_until(f"{PANEL}?.sessionContext?.kernelDisplayStatus == 'idle'")
        return self

    def wait_until_saved(self):
        self.wait_until(f"!{PANEL}.context.model.dirty")

    def read(self):
        return self.page.evaluate(f"{PANEL}.context.model.toJSON().cells")

    def show_cell(self, index):
        """JupyterLab draws only the cells in view."""
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'start')")
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}']:visible")

    def run(self, source):
        """Run code in a new last cell, and return the text of its outputs."""
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {len(self.read()) - 1}")
        self.command("notebook:insert-cell-below")
        self.set_source(len(self.read()) - 1, source)
        self.command("notebook:run-cell")
        return text_of(self.read()[-1])

    def run_all(self):
        """Run All, and go on after any cell that fails. Returns the positions of those."""
        failed = []
        self.command("notebook:clear-all-cell-outputs")
        super().run_all()
        while new := [i for i, c in enumerate(self.read()) if error_of(c) and i not in failed]:
            failed += new
            self.page.evaluate(f"{PANEL}.content.activeCellIndex = {new[-1] + 1}")
            self.command("notebook:run-all-below")
        return failed

    def drop(self, *paths):
        """Drag files or folders from the desktop onto the list of files."""
        box = self.page.locator(".jp-DirListing-content").bounding_box()
        place = {"x": box["x"] + 50, "y": box["y"] + box["height"] - 20}
        data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
        devtools = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})
        for path in paths:
            for file in filter(Path.is_file, [path, *path.rglob("*")]):
                self.wait_for_size(file.relative_to(path.parent).as_posix(), file.stat().st_size)

    def wait_for_size(self, name, size):
        get = "name => jupyterapp.serviceManager.contents.get(name).then(f => f.size, () => null)"
        deadline = time.monotonic() + 60
        while self.page.evaluate(get, name) != size:
            assert time.monotonic() < deadline, f"{name} did not arrive"
            self.page.wait_for_timeout(50)

    def download(self, name, folder):
        self.command("filebrowser:refresh")
        self.page.locator(".jp-DirListing-item", has_text=name).click(button="right")
        with self.page.expect_download() as download:
            self.page.get_by_role("menuitem", name="Download", exact=True).click()
        download.value.save_as(folder / name)
        return folder / name

    def stored(self, name):
        get = "name => jupyterapp.serviceManager.contents.get(name, {content: true})"
        return self.page.evaluate(get, name)["content"]


def error_of(cell):
    return next((each for each in cell.get("outputs", []) if each["output_type"] == "error"), None)


def text_of(cell):
    """What a cell printed, then the plain text of what it showed, with any error."""
    outputs = cell.get("outputs", [])
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    lines = [line.rsplit("\r", 1)[-1] for line in printed.split("\n")]  # without progress bars
    for output in outputs:
        lines += "".join(output.get("data", {}).get("text/plain", "")).splitlines()
        if output["output_type"] == "error":
            lines += ["Error:", *output["traceback"]]
    return "\n".join(filter(None, map(str.rstrip, lines)))


def read_json(path):
    return json.loads(Path(path).read_bytes())
