import os
from pathlib import Path

import pytest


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
