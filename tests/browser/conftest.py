"""Each file here has one server and one page, so two workers can share the files."""

import os
import shutil
from importlib.util import find_spec

import pytest
from jupyter_page import CHROMIUM, Notebook, chromium, serve, write_notebook

from helpers.datasets.paths import ROOT

PROJECTOR = {"width": 853, "height": 600, "scale": 1.5}  # 1,280 pixels wide, at 150% zoom

if not (find_spec("selenium") and shutil.which("geckodriver")):
    collect_ignore = ["test_in_firefox.py"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the lessons, because JupyterLab saves what it runs."""
    return shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("jupyter") / "lessons")


@pytest.fixture(scope="module")
def front_end():
    return os.environ.get("COURSE_FRONT_END", "jupyterlab")


@pytest.fixture(scope="module")
def chrome():
    if CHROMIUM is None:
        pytest.skip("Browser tests need chromium, chromium-browser or google-chrome on the PATH.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def notebook(chrome, folder, front_end):
    write_notebook(folder / "page.ipynb", "")
    with (
        serve(folder, front_end) as address,
        Notebook(chrome, address("page.ipynb"), **PROJECTOR) as opened,
    ):
        yield opened
