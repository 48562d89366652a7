"""start.py, the regression-course command, and the server that they launch."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import threading
import venv
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from jupyter_page import wait_for_server

from helpers.cli import main as command
from helpers.cli import weights
from helpers.datasets.paths import ROOT
from helpers.errors import MissingFile


@pytest.fixture
def start(tmp_path):
    """A copy of start.py that records its commands. Those that `fails` picks out fail."""
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))
    start.SPACE_NEEDED, start.LONGEST_WINDOWS_FOLDER, start.version = 0, 999, "3.11"
    start.environment_version = lambda: start.version if start.ENV.exists() else ""

    def run(fails=lambda line: False, extra=""):
        lines = []

        def succeeds(*words, quiet=False):
            lines.append(" ".join(map(str, words[2:])).replace(str(tmp_path), ""))
            return not fails(lines[-1])

        start.succeeds = succeeds
        start.set_up(extra)
        return lines

    start.run = run
    return start


def test_start_installs_wheels_and_only_when_something_changed(start, tmp_path):
    installs = [line for line in start.run() if " install " in line]
    assert installs and all("--only-binary=:all:" in line for line in installs)
    assert "playwright" not in str(installs) and start.run() == []
    assert "playwright" in str(start.run(extra="test")) and start.run(extra="test") == []
    with (tmp_path / "pyproject.toml").open("a") as file:
        file.write("# changed")
    assert "numpy" in str(start.run())
    start.version = "3.12"  # upgraded in place, which also leaves it without pip
    lines = start.run(fails=lambda line: line.endswith("--version"))
    assert "ensurepip" in lines and "numpy" in str(lines) and "venv" not in str(lines)


@pytest.mark.parametrize("step", ["venv", "numpy"])
def test_start_recovers_from_an_interrupted_install(start, step):
    def interrupt(line):
        if step in line:
            (start.ENV / "half written").touch()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        start.run(interrupt)
    assert start.run()[0].startswith("venv") and not (start.ENV / "half written").exists()


@pytest.mark.parametrize("library", ["h5py", "pillow-heif", "python-calamine"])
def test_an_optional_library_cannot_block_the_install(start, capsys, library):
    start.run(fails=lambda line: library in line)
    assert f"{library}>=" in capsys.readouterr().out and start.run() == []


@pytest.mark.parametrize(
    ("failing", "changes", "cause"),
    [
        (" install ", {}, "needs the internet"),
        ("pandas", {}, "pandas.* no ready-made build .* Python 3.11"),
        (" -e ", {}, "reason given above"),
        (" install ", {"SPACE_NEEDED": 10**18}, "MB free"),
        (" install ", {"LONGEST_WINDOWS_FOLDER": 5, "allows_long_paths": bool}, "too long"),
        ("", {"importlib": SimpleNamespace(util=SimpleNamespace(find_spec={}.get))}, "3-venv"),
    ],
)
def test_a_failed_set_up_names_its_cause(start, failing, changes, cause):
    vars(start).update(changes)
    with pytest.raises(SystemExit, match=cause):
        start.run(fails=lambda line: failing in line)


def started(start, *words):
    """What start.py passes on to regression-course."""
    start.set_up = lambda extra: None
    start.os = SimpleNamespace(name="posix", execv=lambda _, line: sys.exit(line[4:]))
    with pytest.raises(SystemExit) as stop:
        start.main([*words])
    return stop.value.code


@pytest.mark.parametrize("name", command.COMMANDS)
def test_start_knows_every_sub_command(start, name):
    assert started(start, name)[0] == name


@pytest.mark.parametrize(("folder", "read"), [([], "my-lessons"), (["~class"], "~class")])
def test_progress_reads_my_lessons_unless_a_folder_is_named(start, folder, read):
    with pytest.raises(SystemExit, match=f"{read} is not a folder"):
        command.main(started(start, "progress", "--csv", "a.csv", *folder))


def test_an_unfinished_environment_is_remade_even_by_its_own_python(start, tmp_path):
    venv.create(start.ENV, symlinks=os.name != "nt")
    code = "import start; start.succeeds = lambda python, *_: start.os.path.exists(python)"
    done = subprocess.run([start.PYTHON, "-c", f"{code}; start.make_environment()"], cwd=tmp_path)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("typed", "folder", "passed_on"),
    [
        ("mine --no-browser --port=9000", "mine", "--no-browser --port=9000"),
        ("--port 9000 mine", "mine", "--port 9000"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 9000", "regression-lessons", "--port 9000"),
    ],
)
def test_unknown_options_go_to_jupyter(monkeypatch, typed, folder, passed_on):
    calls = []
    monkeypatch.setattr(command, "prepare", lambda folder: None)
    monkeypatch.setattr(command, "fetch_weights", lambda wait: None)
    monkeypatch.setattr(command, "launch", lambda at, options: calls.append((at.name, options)))
    command.main(typed.split())
    assert calls == [(folder, passed_on.split())]


def test_the_command_refuses_a_file_and_the_courses_own_folders(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", ROOT, ROOT / "notebooks"):
        with pytest.raises(SystemExit, match="Choose another folder"):
            command.main([str(folder), "--no-launch"])


def test_a_failed_download_is_reported_and_a_later_start_does_not_wait(monkeypatch, capsys):
    def offline(download=True):
        raise MissingFile("No network.")

    monkeypatch.setattr(weights, "find_weights", offline)
    weights.fetch_weights()
    assert "No network." in capsys.readouterr().out
    meeting = threading.Barrier(2, timeout=60)  # met only if fetch_weights has already returned
    monkeypatch.setattr(weights, "find_weights", lambda download: meeting.wait())
    weights.fetch_weights(wait=False)
    meeting.wait()


def test_in_ci_a_skip_is_a_failure_unless_it_is_allowed(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    tests = [f"def test_{why}(): pytest.skip('{why}')" for why in ("allowed", "other")]
    (tmp_path / "test_a.py").write_text("\n".join(["import pytest", *tests]))
    switches = {"COURSE_NO_SKIPS": "1", "COURSE_MAY_SKIP": "allowed"}
    env = {**os.environ, **switches, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, env=env, stdout=-1)
    assert done.returncode == 1 and b"1 failed, 1 skipped" in done.stdout


def test_jupyter_opens_on_lesson_01_ready_to_project_behind_a_token(tmp_path):
    places = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], str(tmp_path))
    words = ["-m", "helpers.cli", str(tmp_path / "내 수업"), "--no-browser", "--port=0"]
    env = {**os.environ, **places, "HF_HUB_OFFLINE": "1"}
    with subprocess.Popen([sys.executable, *words], env=env) as server:
        try:
            info, fetch = wait_for_server(server, tmp_path), build_opener(ProxyHandler({})).open

            def get(path):
                return fetch(f"{info['url']}{path}?token={info['token']}")

            assert info["hostname"] == "127.0.0.1" and len(info["token"]) > 20
            with pytest.raises(HTTPError, match="403"):
                fetch(f"{info['url']}api/contents")
            assert "tree/01_data_generation.ipynb" in get("").url
            assert json.load(get("api/contents/docs/troubleshooting.md"))["type"] == "file"
            layout = json.load(get("lab/api/workspaces/default"))["data"]["layout-restorer:data"]
            assert layout["left"]["collapsed"]
            schema = json.load(get("lab/api/settings/@jupyterlab/docmanager-extension:plugin"))
            viewers = schema["schema"]["properties"]["defaultViewers"]["default"]
            assert viewers["markdown"] == "Markdown Preview"
            assert not [*tmp_path.rglob("*.jupyterlab-settings")]
        finally:
            server.terminate()
