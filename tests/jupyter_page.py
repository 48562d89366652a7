"""A real Jupyter server, and a notebook open in Chromium. For browser tests and benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
CHROMIUM = CHROMIUM or shutil.which("google-chrome")
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell is in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
LAB = ".lab"


@contextmanager
def jupyter(folder, app="jupyterlab"):
    """Serve `folder` with none of the user's settings, and yield a function that opens a file."""
    home = Path(folder) / ".jupyter"
    for name, values in SETTINGS.items():
        file = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"], str(home))
    options = "--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser"
    with (home / "log.txt").open("wb") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", app, *options.split()],
            cwd=folder,
            env={**os.environ, **places, "JUPYTER_DATA_DIR": str(home)},
            stdout=log,
            stderr=log,
        )
    try:
        info = wait_for_server(server, home)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
            yield lambda name, **view: Notebook(browser, info, app, name, **view)
            browser.close()
    finally:
        server.terminate()
        server.wait(30)


def wait_for_server(server, runtime_folder):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime_folder.glob("jpserver-*.json"):
            time.sleep(0.3)  # for the file to be finished, and the port to be open
            return json.loads(file.read_bytes())
        time.sleep(0.1)
    raise RuntimeError(f"Jupyter did not start. See its log in {runtime_folder}.")


def write_notebook(path, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [*map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


class Notebook:
    def __init__(self, browser, info, app, name, width=1280, height=900, scale=1):
        size = {"width": width, "height": height}
        self.page = browser.new_page(viewport=size, device_scale_factor=scale)
        self.page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        place = f"lab/tree/{name}?reset&" if app == "jupyterlab" else f"notebooks/{name}?"
        self.page.goto(f"{info['url']}{place}token={info['token']}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        self.labs = self.page.locator(LAB)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()

    def command(self, name, arguments=None, wait=True):
        call = "jupyterapp.commands.execute(name, given)"
        body = f"await {call}" if wait else call
        self.page.evaluate(f"async ([name, given]) => {{ {body} }}", [name, arguments or {}])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index, wait=True):
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command("notebook:run-cell", wait=wait)
