"""Run lessons and store their outputs: python tests/refresh.py [NOTEBOOK ...]"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers.cli.fingerprints import publish
from helpers.labs.widget import SPARE, WIDGET_VIEW

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"


def run(notebook, folder=NOTEBOOKS, kernel=None):
    """Execute every cell, in a fresh kernel of this Python or in the one that is given."""
    if kernel:
        notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute(env={**os.environ, "TQDM_DISABLE": "1"})  # bars depend on the clock
    if kernel:
        client.kc.stop_channels()
        del notebook.cells[0]
    return notebook


def refresh(path):
    notebook = run(nbformat.read(path, 4), path.parent)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a stored lab needs no widget, and so no spare picture
            cell.outputs = [output for output in cell.outputs if output.get("metadata") != SPARE]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} KB")
    publish()
