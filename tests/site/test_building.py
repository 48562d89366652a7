"""The command, and what it does to the folder that it builds in."""

import os
import subprocess
import sys
import tomllib
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement
from site_page import MANIFEST, read_json

from helpers.cli.main import main
from helpers.cli.site import build, packages
from helpers.cli.site.builder import BUILT, replace
from helpers.datasets.paths import ROOT
from helpers.errors import InputError


def contents(folder):
    paths = filter(os.path.isfile, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_folder_or_file_that_it_did_not_make_is_left_alone(tmp_path):
    mine = {"site/index.html": "mine", "file": "mine too"}
    make(tmp_path, mine)
    for name in ("site", "file"):
        with pytest.raises(SystemExit, match="did not make it"):
            main(["site", "--no-launch", f"--folder={tmp_path / name}"])
    assert contents(tmp_path) == mine


def test_a_rebuild_removes_only_what_the_last_build_made(tmp_path):
    site = tmp_path / "site"
    replace(site, make(tmp_path / "1", {"index.html": "1", "a/b/old": "1", "c/old": "1"}))
    make(site, {"CNAME": "mine", "c/notes": "mine"})
    replace(site, make(tmp_path / "2", {"index.html": "2"}))
    expected = {"index.html": "2", "CNAME": "mine", "c/notes": "mine", BUILT: "index.html"}
    assert contents(site) == expected and not (site / "a").exists()


def test_a_failed_build_names_the_cause_and_keeps_the_last_one(tmp_path):
    last = {BUILT: "index.html", "index.html": "1"}
    site = make(tmp_path / "site", last)
    with pytest.raises(InputError, match="COURSE_PYODIDE"):
        build(site, pyodide=tmp_path)
    with pytest.raises(InputError, match="01_a.ipynb is damaged"):
        build(site, make(tmp_path / "root", {"notebooks/01_a.ipynb": "{"}))
    assert contents(site) == last


def test_each_library_of_the_course_has_a_way_into_the_browser():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {Requirement(line).name for line in project["dependencies"]}
    not_in_a_browser = {"jupyter", "jupyterlab", "nbval", "huggingface-hub", "threadpoolctl"}
    with_others = {"numpy", "pillow", "ipywidgets"}
    imported_by_cells = {"scikit-learn"}
    offered = {*packages.AT_START, *packages.ON_DEMAND}
    assert needed - offered == not_in_a_browser | with_others | imported_by_cells


def test_the_default_build_is_served_and_differs_only_in_where_pyodide_is(built, tmp_path):
    command = [sys.executable, "-m", "helpers.cli", "site", "--port=0", "--no-browser"]
    environment = os.environ | {"COURSE_PYODIDE": "", "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(line for line in server.stdout if "localhost" in line).split()[-1]
            with build_opener(ProxyHandler({})).open(address) as front_page:
                assert front_page.read() == (built / "index.html").read_bytes()
        finally:
            server.terminate()

    site = tmp_path / "site"
    default, tested = read_json(site / MANIFEST), read_json(built / MANIFEST)
    assert default["pyodide"].startswith("https://cdn.jsdelivr.net/pyodide/v")
    assert default | {"pyodide": ""} == tested | {"pyodide": ""}
    names = [name for name in (built / BUILT).read_text().split("\n") if "/pyodide/" not in name]
    assert (site / BUILT).read_text().split("\n") == names
    assert read_json(site / "lite/jupyter-lite.json") == read_json(built / "lite/jupyter-lite.json")
