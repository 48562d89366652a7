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
PANEL = "jupyterapp.shell.currentWidget"
IS_IDLE = f"window.{PANEL.replace('.', '?.')}?.sessionContext?.kernelDisplayStatus == 'idle'"


@contextmanager
def serve(folder, app="jupyterlab"):
    """Serve `folder` with none of the user's settings. Yields a function that gives addresses."""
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
        place = "lab/tree/{}?reset&" if app == "jupyterlab" else "notebooks/{}?"
        yield lambda name: f"{info['url']}{place.format(name)}token={info['token']}"
    finally:
        server.terminate()
        server.wait(30)
        for file in home.glob("jpserver-*"):
            file.unlink()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        yield browser
        browser.close()


@contextmanager
def jupyter(folder, app="jupyterlab"):
    """Yields a function that opens a notebook of `folder`."""
    with serve(folder, app) as address, chromium() as browser:
        yield lambda name, **view: Notebook(browser, address(name), **view)


def wait_for_server(server, runtime_folder):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime_folder.glob("jpserver-*.json"):
            time.sleep(0.3)  # for the file to be finished, and the port to be open
            return json.loads(file.read_bytes())
        time.sleep(0.1)
    raise RuntimeError(f"Jupyter did not start. See its log in {runtime_folder}.")


def new_notebook(*sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [*map(nbformat.v4.new_code_cell, sources)]
    return nbformat.v4.new_notebook(cells=cells, metadata=kernel)


def write_notebook(path, *sources):
    nbformat.write(new_notebook(*sources), path)


class Notebook:
    def __init__(self, browser, address, width=1280, height=900, scale=1):
        size = {"width": width, "height": height}
        self.page = browser.new_page(viewport=size, device_scale_factor=scale)
        self.page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        self.page.goto(address)
        self.page.wait_for_function(IS_IDLE)
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.labs, self.cells = self.page.locator(LAB), self.page.locator(".jp-CodeCell")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.page.close()

    def load(self, notebook):
        """Replace the cells, and forget all names. That is far quicker than a new page."""
        self.page.evaluate(
            f"""async cells => {{
                const {{sessionContext, model: {{sharedModel}}}} = {PANEL};
                await sessionContext.session.kernel.requestExecute({{code: "%reset -f"}}).done;
                const old = sharedModel.cells.length;
                sharedModel.insertCells(old, cells);
                sharedModel.deleteCellRange(0, old);
            }}""",
            [
                {key: cell[key] for key in ("cell_type", "source", "metadata")}
                for cell in notebook.cells
            ],
        )

    def set_source(self, index, source):
        cell = f"{PANEL}.content.widgets[{index}].model.sharedModel"
        self.page.evaluate(f"source => {cell}.setSource(source)", source)

    def command(self, name, arguments=None, wait=True):
        call = "jupyterapp.commands.execute(name, given)"
        body = f"await {call}" if wait else call
        self.page.evaluate(f"async ([name, given]) => {{ {body} }}", [name, arguments or {}])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index, wait=True):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell", wait=wait)
