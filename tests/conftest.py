import os
from pathlib import Path

import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync


@pytest.fixture(scope="module")
def kernel():
    """One kernel for a file's lessons, to save time. nbval gives each lesson a fresh one."""
    manager = AsyncKernelManager()
    yield manager
    if manager.has_kernel:
        run_sync(manager.shutdown_kernel)(now=True)


@pytest.fixture
def catvnoncat():
    """Skips unless the files are at hand, so that no test ever downloads them."""
    pytest.importorskip("h5py")
    folder = Path(os.environ.get("COURSE_DATA_DIR", "")).resolve()
    found = [(folder / f"{part}_catvnoncat.h5").is_file() for part in ("train", "test")]
    if "COURSE_DATA_DIR" not in os.environ or not all(found):
        pytest.skip("COURSE_DATA_DIR does not name a folder with the catvnoncat files.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_DATA_DIR", str(folder))
        yield folder
