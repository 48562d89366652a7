"""These tests are slow, and run only when they are named: pytest tests/site"""

import pytest
from jupyter_page import CHROMIUM
from playwright.sync_api import sync_playwright
from site_page import PYODIDE, chromium, serving

from helpers.cli.site import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "our school" / "course"
    build(folder, pyodide=PYODIDE)
    return folder


@pytest.fixture
def server(built):
    with serving(built.parents[1]) as server:
        yield server
        assert {method for method, _, _ in server.requests} <= {"GET"}  # nothing was sent to it


@pytest.fixture
def site(server):
    return f"{server.address}/our%20school/course"


@pytest.fixture(scope="session")
def playwright():
    if CHROMIUM is None:
        pytest.skip("Browser tests need chromium, chromium-browser or google-chrome on the PATH.")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def browser(playwright, tmp_path, server):
    with chromium(playwright, tmp_path / "profile") as browser:
        asked = []
        browser.on("request", lambda request: asked.append(request.url))
        yield browser
    others = [url for url in asked if url.startswith("http") and "//localhost:" not in url]
    assert not [url for url in others if PYODIDE or "/pyodide/" not in url]


@pytest.fixture
def python():
    if PYODIDE is None:
        pytest.skip("COURSE_PYODIDE does not name a Pyodide distribution.")
