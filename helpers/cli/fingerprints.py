"""Tell an edited file from one that is as the course made it.

fingerprints.json covers the two cases in which nothing else can tell: copies made by version 1.0,
and notebooks/ in a download without git. After changing a lesson, bring it up to date with
`python -m helpers.cli.fingerprints`.
"""

import hashlib
import json
from pathlib import Path

from helpers.cli.course import lessons
from helpers.cli.files import read_cells, write
from helpers.datasets.paths import ROOT

PUBLISHED = Path(__file__).with_suffix(".json")


def fingerprint(name: str, content: bytes) -> str:
    """Running, folding or saving a notebook does not change this, and nor does an empty cell."""
    if name.endswith(".ipynb") and (cells := read_cells(content)) is not None:
        typed = [(cell.kind, cell.source.rstrip()) for cell in cells if cell.source.strip()]
        content = json.dumps(typed).encode()
    return digest(content.replace(b"\r\n", b"\n"))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def published(name: str) -> list[str]:
    return [files[name] for files in json.loads(PUBLISHED.read_bytes()).values() if name in files]


def publish(root: Path = ROOT) -> None:
    """Record the lessons in notebooks/ as the course's own."""
    versions = json.loads(PUBLISHED.read_bytes())
    versions["current"] = {name: fingerprint(name, text) for name, text in lessons(root).items()}
    write(PUBLISHED, f"{json.dumps(versions, indent=1)}\n".encode())


if __name__ == "__main__":
    publish()
