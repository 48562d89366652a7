"""Open the first lesson in JupyterLab. Both start.py and `regression-course` end here."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from helpers.datasets.paths import ROOT

FIRST_LESSON = "01_data_generation.ipynb"


def launch(folder: Path, lesson: str, options: Sequence[str] = ()) -> None:
    """Serve `folder`, to this computer only and behind Jupyter's token, until Ctrl+C."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not another of that name
    from jupyterlab.labapp import LabApp

    ours = [
        "--ip=127.0.0.1",
        "--allow-root",  # in a container there is often no other user
        f"--notebook-dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{lesson}",
    ]
    given = {option.split("=")[0] for option in options}
    print("Starting JupyterLab. Leave this window open, and press Ctrl+C to stop.", flush=True)
    LabApp.launch_instance([*(o for o in ours if o.split("=")[0] not in given), *options])


if __name__ == "__main__":
    launch(ROOT, f"notebooks/{FIRST_LESSON}", sys.argv[1:])
