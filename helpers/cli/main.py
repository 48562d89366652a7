"""The command `regression-course`, which start.py also runs."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from helpers.cli import progress
from helpers.cli.launch import launch, takes_value
from helpers.cli.site import command as site
from helpers.cli.weights import fetch_weights
from helpers.cli.working_copy import STATE, prepare
from helpers.datasets.paths import as_path
from helpers.errors import Advice

# Each sub-command is a module with a main(arguments). start.py lists their names too.
COMMANDS: dict[str, Callable[[Sequence[str]], None]] = {
    "progress": progress.main,
    "site": site.main,
}


def main(arguments: Sequence[str] | None = None) -> None:
    words = [*(sys.argv[1:] if arguments is None else arguments)]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack the letters of a name
    try:
        if words and words[0] in COMMANDS:
            COMMANDS[words[0]](words[1:])
        else:
            open_lessons(words)
    except Advice as error:
        sys.exit(str(error))


def open_lessons(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course",
        usage=f"%(prog)s [FOLDER] [options]\n       %(prog)s {{{','.join(COMMANDS)}}} ...",
        description="Copy the lessons into FOLDER (default: regression-lessons), and open "
        "JupyterLab there. A file that you have edited is never overwritten.",
        epilog="Other options, such as --no-browser or --port=9000, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    options, for_jupyter = parser.parse_known_args(arguments)
    folder = as_path(_take_folder(for_jupyter)).resolve()
    if options.no_launch and for_jupyter:
        print(f"JupyterLab is not started, so these have no effect: {' '.join(for_jupyter)}")
    first_time = not (folder / STATE).exists()
    try:
        prepare(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons into {folder}: {error}. Choose another folder.")
    fetch_weights(wait=first_time or options.no_launch)
    if not options.no_launch:
        launch(folder, for_jupyter)


def _take_folder(words: list[str]) -> str:
    """Remove and return the first word that is neither an option nor the value of one."""
    for at, word in enumerate(words):
        if not word.startswith("-") and not (at and takes_value(words[at - 1])):
            return words.pop(at)
    return "regression-lessons"
