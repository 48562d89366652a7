import os
import shutil

import pytest
from jupyter_page import CHROMIUM, jupyter

from helpers.datasets.paths import ROOT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the lessons, because JupyterLab saves what it runs."""
    return shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("jupyter") / "lessons")


@pytest.fixture(scope="module")
def open_notebook(folder):
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("COURSE_NEEDS_BROWSER") else pytest.skip
        stop("Browser tests need chromium, chromium-browser or google-chrome on the PATH.")
    with jupyter(folder, os.environ.get("COURSE_FRONT_END", "jupyterlab")) as opener:
        yield opener
