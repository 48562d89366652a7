"""Set the course up in .venv, if need be, and start it.

  python3 start.py             open lesson 01 in JupyterLab, in your own copy: my-lessons/
  python3 start.py progress    list the exercises that you have passed
  python3 start.py site        build the course as a website in site/, and serve it
  python3 start.py test        run the tests

Options such as --no-browser are passed on to JupyterLab, or to pytest.
"""

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LESSONS = ROOT / "my-lessons"
ENV = ROOT / ".venv"
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = ENV / "unfinished.txt"  # there until the first install has finished
OLDEST_PYTHON = (3, 11)
LONGEST_WINDOWS_FOLDER = 97  # JupyterLab's deepest file takes the rest of 260 characters
SPACE_NEEDED = 10**9
INSTALL = ["install", "--only-binary=:all:"]  # wheels: nothing needs a compiler

NO_VENV = (
    "This Python cannot make a virtual environment, because its module ensurepip is not "
    "installed. On Debian and Ubuntu, run: sudo apt install python3-venv"
)
LONG_PATH = (
    "The path of this folder is too long for Windows. "
    "Move the folder to a short path, such as C:\\course, and start again."
)
NO_SPACE = "The disk that holds {folder} has {free} MB free. The set-up needs about 1,000 MB."
NO_INDEX = (
    "pip cannot download anything. The set-up needs the internet once. Check the connection, "
    "and any proxy or certificate that your network needs. Then start again."
)
NO_WHEEL = (
    "{library}, or a library that it needs, has no ready-made build (a wheel) for Python {python} "
    "on {system}. Install another version of Python, delete .venv, and start again with that one."
)
OTHER_CAUSE = "The set-up failed, for the reason given above. Run the same command to try again."
LEFT_OUT = (
    "{library} could not be installed. The lessons work without it, "
    "and a feature that needs it will say so."
)


def succeeds(*command: "str | Path", quiet: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0
    except OSError:  # such as a Python that has been uninstalled
        return False


def pip(*arguments: str, quiet: bool = False) -> bool:
    return succeeds(PYTHON, "-m", "pip", "--disable-pip-version-check", *arguments, quiet=quiet)


def environment_version() -> str:
    """The version of Python in .venv, or "" if it does not run or is too old."""
    code = f"import sys; v = sys.version_info; assert v >= {OLDEST_PYTHON}; print(*v[:2], sep='.')"
    try:
        return subprocess.run([PYTHON, "-c", code], capture_output=True, text=True).stdout.strip()
    except OSError:
        return ""


def make_environment() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit(NO_VENV)
    print("Making a virtual environment in .venv ...", flush=True)
    shutil.rmtree(ENV, ignore_errors=True)
    ENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    # If .venv was activated, sys.executable has just been deleted with it.
    if not succeeds(getattr(sys, "_base_executable", sys.executable), "-m", "venv", ENV):
        sys.exit(cause_on_disk() or OTHER_CAUSE)


def has_pip() -> bool:
    """There is none at first if uv made .venv, or if Python was upgraded under it."""
    return pip("--version", quiet=True) or succeeds(PYTHON, "-m", "ensurepip", quiet=True)


def libraries(extra: str) -> "tuple[list[str], list[str]]":
    """Those that are required, and those that only one optional feature needs."""
    import tomllib  # not at the top, where an old Python would stop before it is told why

    def name(requirement: str) -> str:
        return re.split(r"[^\w-]", requirement)[0]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    optional = extras["formats"]
    required = [each for each in project["dependencies"] if name(each) not in map(name, optional)]
    return required + extras.get(extra, []), optional


def set_up(extra: str = "") -> None:
    """`extra` names more libraries in pyproject.toml, which only one command needs."""
    if UNFINISHED.exists() or not environment_version():
        make_environment()
    source = [(ROOT / "pyproject.toml").read_bytes(), bytes(ROOT), environment_version().encode()]
    wanted = hashlib.sha256(b"".join(source)).hexdigest().encode()
    stamps = [ENV / "installed.txt", *([ENV / f"installed-for-{extra}.txt"] if extra else [])]
    if all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    if not has_pip():
        make_environment()
        return set_up(extra) if has_pip() else sys.exit(OTHER_CAUSE)
    print("Installing the libraries. The first time takes a few minutes ...", flush=True)
    required, optional = libraries(extra)
    if not (pip(*INSTALL, *required) and pip(*INSTALL, "--no-deps", "-e", ".")):
        print("\nThe install failed. Looking for the cause ...", flush=True)
        sys.exit(cause_on_disk() or cause_in_index(required) or OTHER_CAUSE)
    for library in optional:
        if not pip(*INSTALL, library, quiet=True):
            print(LEFT_OUT.format(library=library), flush=True)
    for stamp in stamps:
        stamp.write_bytes(wanted)
    UNFINISHED.unlink(missing_ok=True)


def cause_on_disk() -> "str | None":
    if len(str(ROOT)) > LONGEST_WINDOWS_FOLDER and not allows_long_paths():
        return LONG_PATH
    for folder in (ROOT, tempfile.gettempdir()):
        free = shutil.disk_usage(folder).free
        if free < SPACE_NEEDED:
            return NO_SPACE.format(folder=folder, free=free // 10**6)
    return None


def allows_long_paths() -> bool:
    if sys.platform == "win32":
        import ctypes

        asks = getattr(ctypes.windll.ntdll, "RtlAreLongPathsEnabled", lambda: 0)
        return bool(asks() & 0xFF)
    return True


def cause_in_index(required: "list[str]") -> "str | None":
    """Found by trying smaller installs, because pip's own words change between versions."""
    trial = [*INSTALL, "--dry-run", "--ignore-installed", "--retries=1"]
    if not pip(*trial, "--no-cache-dir", "six", quiet=True):  # small, and runs on any Python
        return NO_INDEX
    if not pip(*trial, *required, quiet=True):
        for library in required:
            if not pip(*trial, library, quiet=True):
                system = f"{platform.system()} {platform.machine()}"
                return NO_WHEEL.format(library=library, python=environment_version(), system=system)
    return None


def main(options: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    first = options[0] if options else "-"
    course = ["-P", "-m", "helpers.cli"]  # -P: a helpers.py in this folder must not be imported
    if first == "test":
        os.chdir(ROOT)
        command = ["-m", "pytest", "-n", "auto", "--maxprocesses=4", *options[1:]]
    elif first in ("-h", "--help"):
        return print(__doc__)
    elif first == "site":
        command = [*course, first, f"--folder={ROOT / first}", *options[1:]]
    elif first == "progress":
        command = [*course, first, f"--usual-folder={LESSONS}", *options[1:]]
    elif first.startswith("-"):
        command = [*course, str(LESSONS), *options]
    else:
        sys.exit(f"There is no command {first!r}.\n\n{__doc__}")
    try:
        set_up(first if first in ("site", "test") else "")
        if first == "test":
            succeeds(PYTHON, "-m", "helpers.cli.weights")
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was interrupted. Run the same command again to finish it.")
    except OSError as error:
        sys.exit(f"{error}\n{cause_on_disk() or OTHER_CAUSE}")
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer
    sys.exit(subprocess.call([str(PYTHON), *command]))


if __name__ == "__main__":
    main(sys.argv[1:])
