"""Set the course up in .venv, if need be, and start it.

  python3 start.py          open lesson 01 in JupyterLab
  python3 start.py test     run the tests

Options such as --no-browser are passed on to JupyterLab, or to pytest.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENV / "installed.txt"  # what the last finished install was made from
UNFINISHED = ENV / "unfinished.txt"  # there until the first install has finished
OLDEST_PYTHON = (3, 11)


def set_up() -> None:
    lists = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*lists, bytes(ROOT)])).hexdigest()
    if UNFINISHED.exists() or not PYTHON.exists():
        print("Making a virtual environment in .venv ...", flush=True)
        shutil.rmtree(ENV, ignore_errors=True)
        ENV.mkdir(exist_ok=True)
        UNFINISHED.touch()
        subprocess.run([sys.executable, "-m", "venv", ENV], check=True)
    if not INSTALLED.exists() or INSTALLED.read_text("ascii") != wanted:
        print("Installing the libraries. The first time takes a few minutes ...", flush=True)
        pip = ["-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"]
        subprocess.run([str(PYTHON), *pip], check=True)
        INSTALLED.write_text(wanted, "ascii")
        UNFINISHED.unlink(missing_ok=True)


def main(options: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if options[:1] == ["test"]:
        command = ["-m", "pytest", "-n", "auto", "--maxprocesses=4", *options[1:]]
    elif options[:1] in (["-h"], ["--help"]):
        return print(__doc__)
    elif options and not options[0].startswith("-"):
        sys.exit(f"There is no command {options[0]!r}.\n\n{__doc__}")
    else:
        command = ["-m", "helpers.cli.launch", *options]
    os.chdir(ROOT)
    try:
        set_up()
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was interrupted. Run the same command again to finish it.")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(
            f"\n{error}\nThe set-up failed. It needs the internet once. Run it again to retry."
        )
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer
    sys.exit(subprocess.call([str(PYTHON), *command]))


if __name__ == "__main__":
    main(sys.argv[1:])
