"""The pages to read."""

import posixpath
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect
from site_page import LESSONS, read_json

from helpers.cli.site.markup import markdown, parse
from helpers.datasets.paths import ROOT
from helpers.errors import InputError

PAGES = [name.replace(".ipynb", ".html") for name in LESSONS]
CUT_OFF = """() => [...document.querySelectorAll("html, .math, math, table, pre, img")]
    .filter(each => each.checkVisibility())
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1
        || (each.matches(":not(math, span)") && each.scrollWidth > each.clientWidth + 1))
    .map(each => each.textContent.slice(0, 60))"""


def read(path):
    return parse(path.read_text("utf-8"))


def test_every_link_and_picture_leads_to_something(built):
    pages = [path for path in built.rglob("*.html") if built / "lite" not in path.parents]
    code = [path for path in pages if path.name.endswith(".py.html")]  # these are all alike
    for page in set(pages) - set(code[1:]):
        for element in read(page).select("[href], [src]"):
            address = urlsplit(element.get("href") or element["src"])
            if address.scheme:
                assert element.name == "a", page  # nothing is loaded from another host
                continue
            target = page.parent / unquote(address.path) if address.path else page
            assert target.is_file() and not address.path.startswith("/"), (page, address)
            for name in parse_qs(address.query).get("path", []):
                assert (built / "lite/files" / name).is_file()
            if address.fragment:
                assert read(target).find(id=unquote(address.fragment)), (page, address)


@pytest.mark.parametrize("name", LESSONS)
def test_a_page_holds_its_whole_lesson(built, name):
    cells = read_json(built / "lite/files" / name)["cells"]
    page = read(built / name.replace(".ipynb", ".html")).main
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    shown = page.select("pre.code")
    assert [pre.text.strip() for pre in shown] == ["".join(c["source"]).strip() for c in code]
    folded = [bool(cell["metadata"].get("jupyter", {}).get("source_hidden")) for cell in code]
    assert [bool(pre.find_parent("details", open=False)) for pre in shown] == folded
    outputs = [output for cell in code for output in cell["outputs"]]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(page.select("img[alt]")) == len(pictures) > 0
    assert len(page.select("h1")) == 1 and not re.search(
        r"\$|\\frac", "".join(p.text for p in page.select("main > p"))
    )

    text = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] != "code")
    links = [urlsplit(link["href"]) for link in parse(markdown(text)).select("a")]
    for link in (link for link in links if link.path and not link.scheme):
        assert (built / "lite/files" / link.path).is_file()
        assert page.select(f"a[href^='{posixpath.splitext(link.path)[0]}']")


def test_the_front_page_leads_through_every_lesson(browser, site):
    page = browser.new_page()
    page.goto(f"{site}/")
    for card, name in zip(page.locator(".cards li").all(), LESSONS, strict=True):
        opening = "".join(read_json(ROOT / "notebooks" / name)["cells"][0]["source"])
        question, time = card.locator("p").first.inner_text(), card.locator("small").inner_text()
        assert question.endswith("?") and f"**{question}**" in opening
        assert f"**Time:** {time.lower()}" in opening and time.endswith("minutes")
    page.get_by_role("link", name="Read it first").click()
    for name in PAGES[1:]:
        page.locator("a[rel=next]").click()
        expect(page).to_have_url(f"{site}/{name}")
    expect(page.locator("a[rel=next]")).to_have_count(0)
    page.locator("a[rel=prev]").click()
    page.get_by_role("link", name="Run this lesson").click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text(LESSONS[-2])


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_nothing_is_cut_off(browser, built, site, width):
    page = browser.new_page()
    page.set_viewport_size({"width": width, "height": 700})
    docs = [f"docs/{path.name}" for path in built.glob("docs/*.html")]
    cut_off = {}
    for name in ["index.html", *PAGES, *docs, "data/README.html", "source/README.html"]:
        page.goto(f"{site}/{name}")
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        cut_off[name] = page.evaluate(CUT_OFF)
    assert {name: found for name, found in cut_off.items() if found} == {}


def test_a_formula_keeps_every_sign_when_it_is_cut_into_pieces():
    html = parse(markdown(r"$$a = b < c \qquad d \approx \frac{e}{f = g}$$"))
    assert [piece.text for piece in html.select("math")] == ["a", "=b<c", "d", "≈ef=g"]
    rows = parse(markdown(r"$$\begin{aligned} a &= b \\[4pt] &= [c] \end{aligned}$$"))
    assert [row.text for row in rows.select("mtr")] == ["a=b", "=[c]"]
    assert parse(markdown("From $5 to $6.")).text.strip() == "From $5 to $6."
    with pytest.raises(InputError, match="nosuch"):
        markdown(r"$\nosuch$")
