"""What becomes of a learner's work in the browser. Python need not start for any of this."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from site_page import LESSONS, PYODIDE, Lite, chromium, read_json, serving

from helpers.cli.handed_in import read_notebook
from helpers.cli.progress import course_exercises
from helpers.cli.site import build
from helpers.datasets.paths import ROOT

FIRST, SECOND, THIRD = LESSONS[:3]
ANSWER = "my_answer = '답 😀'"


@pytest.fixture(autouse=True)
def no_python(server):
    server.withheld = ["pyodide.mjs"]


def sources(cells):
    return ["".join(cell["source"]) for cell in cells]


def edit(lite):
    lite.set_source(1, ANSWER)
    lite.wait_until_saved()
    return lite


def test_typing_survives_a_reload_and_a_closed_browser(playwright, site, tmp_path):
    with chromium(playwright, tmp_path) as browser:
        lite = Lite(browser, site, FIRST)
        lite.show_cell(1).locator(".cm-content").click()
        lite.page.keyboard.type("# typed")
        lite.wait_until_saved()
        lite.page.reload()
        lite.wait_for_file(FIRST)
        assert "# typed" in sources(lite.read())[1]
    with chromium(playwright, tmp_path) as browser:
        assert "# typed" in sources(Lite(browser, site, FIRST).read())[1]


def test_two_sites_on_one_host_keep_their_work_apart(browser, built, server, site):
    shutil.copytree(built, built.with_name("course 2"), dirs_exist_ok=True)
    first = edit(Lite(browser, site, FIRST))
    second = Lite(browser, f"{site}%202", FIRST)
    assert ANSWER not in sources(second.read())
    second.set_source(1, "other = 1")
    second.wait_until_saved()
    assert sources(first.stored(FIRST)["cells"])[1] == ANSWER


def test_fresh_copy_keeps_every_earlier_attempt(browser, site):
    lite = Lite(browser, site, FIRST)
    original = sources(lite.read())
    for number in (1, 2):
        lite.set_source(1, f"attempt = {number}")  # and no time to save it
        lite.page.locator("[data-jp-item-name=fresh-copy]:visible").click()
        expect(lite.page.get_by_text(f"({number}).ipynb.")).to_be_visible()
        lite.wait_for_file(FIRST)
        assert sources(lite.read()) == original
    for number in (1, 2):
        kept = lite.stored(FIRST.replace(".ipynb", f" ({number}).ipynb"))
        assert sources(kept["cells"])[1] == f"attempt = {number}"


def test_a_new_version_updates_only_the_lessons_that_were_not_edited(playwright, built, tmp_path):
    root, folder = tmp_path / "root", shutil.copytree(built, tmp_path / "site")
    for part in ("notebooks", "docs", "data"):
        shutil.copytree(ROOT / part, root / part)
    for name in (FIRST, SECOND, THIRD):
        lesson = read_json(root / "notebooks" / name)
        lesson["cells"][1]["source"] = "new_version = True"
        (root / "notebooks" / name).write_text(json.dumps(lesson), encoding="utf-8")

    with serving(folder) as server, chromium(playwright, tmp_path / "profile") as browser:
        server.withheld, server.cache_for = ["pyodide.mjs"], 600  # as GitHub Pages does
        lite = edit(Lite(browser, server.address, FIRST))
        lite.stored(THIRD)  # only looked at
        lite.command("docmanager:open", {"path": SECOND})
        lite.wait_for_file(SECOND)
        lite.command("notebook:insert-cell-below")
        lite.command("notebook:clear-all-cell-outputs")
        lite.wait_until_saved()
        lite.page.close()

        build(folder, root, PYODIDE)
        lite = Lite(browser, server.address, SECOND)
        assert sources(lite.read())[1] == "new_version = True"
        assert sources(lite.stored(THIRD)["cells"])[1] == "new_version = True"
        lite.command("docmanager:open", {"path": FIRST})
        expect(lite.page.get_by_text("This lesson has a newer version")).to_be_visible()
        assert sources(lite.read())[1] == ANSWER
        lite.command("course:fresh-copy")
        lite.wait_for_file(FIRST)
        assert sources(lite.read())[1] == "new_version = True"


def test_a_downloaded_lesson_is_read_by_progress_and_can_come_back(browser, site, tmp_path):
    lite = Lite(browser, site, FIRST)
    lite.set_source(1, ANSWER)
    with lite.page.expect_download() as download:
        lite.page.locator("[data-jp-item-name=download]:visible").click()
    assert download.value.suggested_filename == FIRST
    download.value.save_as(path := tmp_path / "from home.ipynb")
    assert read_notebook(path, course_exercises()).lesson == FIRST.removesuffix(".ipynb")
    lite.drop(path)
    lite.command("docmanager:open", {"path": path.name})
    lite.wait_for_file(path.name)
    assert sources(lite.read())[1] == ANSWER


def test_a_link_in_a_lesson_opens_the_page_as_it_is_meant_to_be_read(browser, site):
    lite = Lite(browser, site, FIRST)
    lite.page.get_by_role("link", name="Glossary").click()
    lite.wait_for_file("docs/glossary.md")
    expect(lite.page.locator(".jp-MarkdownViewer table").first).to_be_visible()
