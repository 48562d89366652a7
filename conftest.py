"""Rules about skipping, for the tests and the lessons alike.

With COURSE_NO_SKIPS=1 a skip is a failure, unless its reason holds a word of COURSE_MAY_SKIP.
"""

import os
from functools import cache

import pytest

if "PYTEST_XDIST_WORKER" in os.environ:  # the workers fill the cores, so NumPy's threads only wait
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

NO_SKIPS = os.environ.get("COURSE_NO_SKIPS") == "1"
MAY_SKIP = os.environ.get("COURSE_MAY_SKIP", "").split()


@cache
def weights_or_skip():
    """Skips unless the pretrained weights are at hand, so that no test ever downloads them."""
    from helpers.datasets.weights import find_weights  # here, so that NumPy loads after the above

    try:
        return find_weights(download=False)
    except FileNotFoundError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def weights():
    return weights_or_skip()


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_setup(item):
    """A lesson's kernel shows no progress bars, as they depend on the speed of the machine."""
    if item.path.match("10_*.ipynb"):  # its cells cannot ask for a fixture
        weights_or_skip()  # first: it imports tqdm, which would keep the setting below for good
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)


def forbid_skip(report):
    if NO_SKIPS and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[-1]
        if not any(word in reason for word in MAY_SKIP):
            report.outcome, report.longrepr = "failed", f"COURSE_NO_SKIPS is set. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skip((yield))
