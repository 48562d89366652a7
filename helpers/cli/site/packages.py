"""What Python in the browser needs and Pyodide's distribution lacks, as entries for its lock file.

Libraries in plain Python are packed from this environment, so that each widget's Python half has
the same version as its JavaScript half.
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pooch
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION as PYTHON
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from helpers.cli.course import PACKAGE
from helpers.cli.files import visible_files, write
from helpers.datasets import weights
from helpers.errors import MissingFile

PACKED = ["anywidget", "chardet", "comm", "ipywidgets", "pooch", "psygnal"]
KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]  # wheels that come with JupyterLite's kernel
COMPILED = {"python-calamine": "0.12.0"}  # Pyodide's own is too old, so pip gets the maker's wheel
PLATFORM = "pyemscripten_2026_0_wasm32"
NO_WHEEL = "pip could not download {name} for Pyodide. Check the connection. pip said:\n{cause}"

# Every lesson uses these, so they are downloaded while Python starts.
AT_START = [*KERNEL, "comm", "ipython", "jedi", "micropip"]
AT_START += ["anywidget", "helpers", "lazy-loader", "matplotlib"]
# These are downloaded when they are first imported: see browser/on_demand.py.
ON_DEMAND = ["chardet", "h5py", "pandas", "pillow-heif", "pooch", "python-calamine", "tqdm"]
ON_DEMAND += [weights.PACKAGE]

NATIVE = (".so", ".pyd", ".pyc")  # each compiled module in PACKED has a plain Python twin
Files = Iterable[tuple[str, bytes]]


def build_packages(folder: Path, root: Path, kernel_wheels: Path) -> dict[str, dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = {}

    def add(name: str, files: Files, version: str = "0", depends: Iterable[str] = ()) -> None:
        content = zipped(files)
        checksum = hashlib.sha256(content).hexdigest()
        file_name = f"{name}-{checksum[:12]}.zip"  # so that a browser never keeps an old version
        write(folder / file_name, content)
        entries[canonicalize_name(name)] = {
            "name": name,
            "version": version,
            "file_name": file_name,
            "sha256": checksum,
            "imports": [name.replace("-", "_")],
            "depends": [*depends],
            "install_dir": "site",
            "package_type": "package",
        }

    for name in PACKED:
        library = distribution(name)
        add(name, installed_files(library), library.version, _needs(library))
    wheels = {name: _wheels(kernel_wheels, name)[0] for name in KERNEL}
    wheels |= {name: _download(name, version) for name, version in COMPILED.items()}
    for name, path in wheels.items():
        with ZipFile(path) as wheel:
            add(name, ((n, wheel.read(n)) for n in wheel.namelist()), path.name.split("-")[1])
    add("helpers", _course(root))
    network = {"__init__.py": b"", weights.FILE: weights.find_weights().read_bytes()}
    network["LICENSE"] = (root / "data/licences/Apache-2.0.txt").read_bytes()
    add(weights.PACKAGE, ((f"{weights.PACKAGE}/{name}", data) for name, data in network.items()))
    return entries


def _wheels(folder: Path, name: str, version: str = "*") -> list[Path]:
    return [*folder.glob(f"{name.replace('-', '_')}-{version}-*.whl")]


def _download(name: str, version: str) -> Path:
    cache = pooch.os_cache("regression-course") / PLATFORM
    if not _wheels(cache, name, version):
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", f"--dest={cache}"]
        command = [
            *pip,
            f"--platform={PLATFORM}",
            f"--python-version={PYTHON}",
            f"{name}=={version}",
        ]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise MissingFile(NO_WHEEL.format(name=name, cause=done.stderr))
    return _wheels(cache, name, version)[0]


def installed_files(library: Distribution) -> Iterator[tuple[str, bytes]]:
    for file in library.files or []:
        is_javascript = {"labextension", "nbextension"} & set(file.parts)
        if not (file.parts[0] == ".." or file.suffix in NATIVE or is_javascript):
            yield file.as_posix(), file.read_binary()


def _needs(library: Distribution) -> list[str]:
    needs = map(Requirement, library.requires or [])
    return [canonicalize_name(need.name) for need in needs if not need.marker]


def _course(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in visible_files(PACKAGE):
        if (name := path.relative_to(PACKAGE)).parts[0] not in ("cli", "shipped"):
            yield f"helpers/{name.as_posix()}", path.read_bytes()
    for path in visible_files(root / "data"):
        if path.suffix != ".h5":  # a teacher's copy of catvnoncat has no licence to be published
            yield f"helpers/shipped/{path.relative_to(root).as_posix()}", path.read_bytes()


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return content.getvalue()
