"""JupyterLite, with the lessons as its files, and with the course's additions from browser/."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
)

from helpers.cli.files import write
from helpers.cli.fingerprints import digest, fingerprint
from helpers.cli.launch import DEFAULTS
from helpers.cli.site.packages import AT_START, ON_DEMAND, build_packages
from helpers.errors import InputError

BROWSER = Path(__file__).with_name("browser")
EXTENSIONS = [PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
BUTTONS = [
    {"name": "download", "command": "docmanager:download", "label": "Download", "rank": 45},
    {"name": "fresh-copy", "command": "course:fresh-copy", "rank": 46},
]


def build_lite(
    folder: Path,
    lessons: dict[str, bytes],
    reading: dict[str, bytes],
    root: Path,
    pyodide: Path | None,
) -> None:
    stamps = {
        name: {"fingerprint": fingerprint(name, content), "version": digest(content)}
        for name, content in lessons.items()
    }
    stamped = {name: _stamped(lessons[name], stamp) for name, stamp in stamps.items()}
    files = {f"files/{name}": content for name, content in (stamped | reading).items()}
    run_jupyterlite(folder, files, EXTENSIONS, _configuration())
    own = folder / "extensions/course"
    shutil.copytree(BROWSER, own, ignore=shutil.ignore_patterns("__*"))
    if pyodide:
        shutil.copytree(pyodide, folder / "pyodide", copy_function=shutil.copyfile)
    wheels = folder / "extensions" / PYODIDE_KERNEL_NPM_NAME / "static/pypi"
    manifest = {
        "pyodide": "../../pyodide/" if pyodide else f"{PYODIDE_CDN_URL}/",
        "packages": build_packages(own / "packages", root, wheels),
        "onDemand": ON_DEMAND,
        "lessons": stamps,
    }
    write(own / "manifest.json", json.dumps(manifest, indent=1).encode())
    configuration = json.loads((folder / "jupyter-lite.json").read_bytes())
    extension = {"name": "course", "load": "extension.js", "extension": "./extension"}
    configuration["jupyter-config-data"]["federated_extensions"].append(extension)
    write(folder / "jupyter-lite.json", json.dumps(configuration, indent=1).encode())


def run_jupyterlite(
    folder: Path, files: dict[str, bytes], extensions: list[str], configuration: dict[str, Any]
) -> None:
    """Only the named extensions go in, whatever else is installed here."""
    with TemporaryDirectory() as spare:
        for name, content in files.items():
            write(Path(spare, name), content)
        settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": configuration}
        write(Path(spare, "jupyter-lite.json"), json.dumps(settings).encode())
        options = ["--apps=lab", "--ignore-sys-prefix", "--no-sourcemaps", f"--output-dir={folder}"]
        options += [f"--LiteBuildConfig.federated_extensions={_extension(n)}" for n in extensions]
        command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
        done = subprocess.run(command, cwd=spare, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"JupyterLite could not be built. It said:\n{done.stdout}{done.stderr}")


def _extension(name: str) -> Path:
    for place in [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]:
        if Path(place, name).is_dir():
            return Path(place, name)
    raise ModuleNotFoundError(name=name)


def _stamped(lesson: bytes, stamp: dict[str, str]) -> bytes:
    """A saved copy keeps the stamp, which later shows whether it was edited or is out of date."""
    # This also joins each output's lines, between which JupyterLite would put commas.
    notebook = nbformat.reads(lesson.decode(), as_version=4)
    notebook.metadata.update(course=stamp, kernelspec=KERNEL)
    return json.dumps(notebook).encode()


def _configuration() -> dict[str, Any]:
    settings = json.loads((DEFAULTS / "overrides.json").read_bytes())
    settings["@jupyterlab/notebook-extension:panel"] = {"toolbar": BUTTONS}
    kernel = {
        "pyodideUrl": "./extensions/course/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": AT_START},
    }
    return {
        "appName": "Regression course",
        "exposeAppInBrowser": True,
        # Files go in the browser's database, under the site's path. The layout is not kept,
        # because each notebook that it reopened would start a Python of its own.
        "contentsStorageDrivers": ["asyncStorage"],
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "enableMemoryStorage": True,
        "settingsOverrides": settings,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
