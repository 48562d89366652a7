"""The command `regression-course site`: build the website, and serve it to this computer."""

import argparse
import os
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from helpers.cli import site

NO_LIBRARY = (
    "Building the site needs {name}, which is not installed. "
    'In the folder of the course, run: pip install ".[site]"'
)
PORT_IN_USE = "Cannot serve on port {port}: {cause}. Choose another port with --port."


class Files(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: object) -> None:
        pass


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course site",
        description="Build the course as a website, and serve it on localhost.",
    )
    parser.add_argument("--folder", default="site", help="where to build it (default: site)")
    parser.add_argument("--no-launch", action="store_true", help="only build")
    parser.add_argument("--no-browser", action="store_true", help="serve, but open no browser")
    # A browser keeps work by address, so the port stays the same from one start to the next.
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    options = parser.parse_args(arguments)
    folder, pyodide = Path(options.folder).expanduser().resolve(), os.environ.get("COURSE_PYODIDE")
    print("Building the site ...", flush=True)
    try:
        site.build(folder, pyodide=Path(pyodide).expanduser() if pyodide else None)
    except ModuleNotFoundError as error:
        sys.exit(NO_LIBRARY.format(name=error.name))
    except OSError as error:
        sys.exit(f"Cannot build the site. {error}")
    print(f"The site is in {folder}.", flush=True)
    if not options.no_launch:
        serve(folder, options.port, open_browser=not options.no_browser)


def serve(folder: Path, port: int, open_browser: bool) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=str(folder)))
    except (OSError, OverflowError) as error:
        sys.exit(PORT_IN_USE.format(port=port, cause=error))
    address = f"http://localhost:{server.server_port}/"
    print(f"Serving it at {address}\nLeave this window open, and press Ctrl+C to stop.", flush=True)
    with server, suppress(KeyboardInterrupt):
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
