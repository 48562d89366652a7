"""Open the first lesson in JupyterLab, ready to project. No setting of the user's is changed."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from helpers.cli.working_copy import STATE

FIRST_LESSON = "01_data_generation.ipynb"
DEFAULTS = Path(__file__).parent / "jupyter_settings"  # a user's own settings outrank these
NO_SIDE_PANELS = {
    "data": {"layout-restorer:data": {"left": {"collapsed": True}, "right": {"collapsed": True}}},
    "metadata": {"id": "default"},
}


def launch(folder: Path, options: Sequence[str] = ()) -> None:
    """Serve `folder`, to this computer only and behind Jupyter's token, until Ctrl+C."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not another of that name
    from jupyterlab.labapp import LabApp  # slow to import, and not every command needs it
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    layouts = folder / STATE / "workspaces"
    if not any(layouts.glob("*")):
        WorkspacesManager(str(layouts)).save("default", json.dumps(NO_SIDE_PANELS))
    ours = [
        "--ip=127.0.0.1",
        "--allow-root",  # in a container there is often no other user
        f"--notebook-dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        f"--LabApp.app_settings_dir={DEFAULTS}",
        f"--LabApp.workspaces_dir={layouts}",
    ]
    given = {option.split("=")[0] for option in options}
    print("Starting JupyterLab. The folder icon at its left edge lists the lessons.")
    print("Leave this window open, and press Ctrl+C to stop.", flush=True)
    LabApp.launch_instance([*(o for o in ours if o.split("=")[0] not in given), *options])


def takes_value(option: str) -> bool:
    """Whether Jupyter reads the next word as this option's value, as in --port 9000."""
    from jupyterlab.labapp import LabApp

    return option.startswith("-") and "=" not in option and option.lstrip("-") not in LabApp().flags
