"""start.py, the regression-course command, and the server that they launch."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from jupyter_page import wait_for_server

from helpers.cli.install import main
from helpers.datasets.paths import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of start.py whose `venv` and `pip` only record that they were called."""
    for name in ("start.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))

    def set_up(interrupt=None):
        calls = []

        def run(command, check):
            calls.append(command[2])
            start.PYTHON.parent.mkdir(exist_ok=True)
            start.PYTHON.touch()
            if command[2] == interrupt:
                (start.ENV / "half written").touch()
                raise KeyboardInterrupt

        monkeypatch.setattr(subprocess, "run", run)
        start.set_up()
        return calls

    return set_up


def test_start_installs_only_when_the_requirements_change(start, tmp_path):
    assert start() == ["venv", "pip"]
    assert start() == []
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes(b"changed")
        assert start() == ["pip"]


@pytest.mark.parametrize("step", ["venv", "pip"])
def test_start_recovers_from_an_interrupted_install(start, tmp_path, step):
    with pytest.raises(KeyboardInterrupt):
        start(interrupt=step)
    assert start() == ["venv", "pip"] and not (tmp_path / ".venv/half written").exists()


def test_the_command_copies_and_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "내 수업" / "week 1"
    main([str(folder), "--no-launch"])
    first, second, *rest = lessons = sorted(folder.glob("*.ipynb"))
    assert "differ" not in capsys.readouterr().out and len(lessons) == 7
    assert b"](docs/glossary.md)" in first.read_bytes() and (folder / "docs/glossary.md").exists()
    first.write_bytes(b"my work")
    second.unlink()
    main([str(folder), "--no-launch"])
    said = capsys.readouterr().out
    assert first.read_bytes() == b"my work" and second.exists()
    assert first.name in said and rest[0].name not in said and "Copied 1 lesson" in said
    with pytest.raises(SystemExit, match="Choose another folder"):
        main([str(first), "--no-launch"])


def test_jupyter_opens_on_lesson_01_on_localhost_behind_a_token(tmp_path):
    places = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], str(tmp_path))
    command = [sys.executable, "-m", "helpers.cli.launch", "--no-browser", "--port=0"]
    with subprocess.Popen(command, env={**os.environ, **places}) as server:
        try:
            info, fetch = wait_for_server(server, tmp_path), build_opener(ProxyHandler({})).open
            assert info["hostname"] == "127.0.0.1" and len(info["token"]) > 20
            with pytest.raises(HTTPError, match="403"):
                fetch(f"{info['url']}api/contents")
            listing = json.load(fetch(f"{info['url']}api/contents?token={info['token']}"))
            assert "notebooks" in [entry["name"] for entry in listing["content"]]
            page = fetch(f"{info['url']}?token={info['token']}")
            assert "notebooks/01_data_generation.ipynb" in page.url
        finally:
            server.terminate()
