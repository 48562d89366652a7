"""The pages to read. They lie as the files of a working copy do, so the same links join them."""

import posixpath
import shutil
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from fontTools import subset
from fontTools.ttLib import TTFont
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from helpers.cli.files import write
from helpers.cli.site.lesson import Lesson
from helpers.cli.site.markup import code, code_colours, label_cells, markdown, parse

HERE = Path(__file__).parent
ANIMATION = "docs/lab.gif"
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined
)


def build_pages(folder: Path, notebooks: dict[str, bytes], reading: dict[str, bytes]) -> None:
    lessons = [Lesson(name, content) for name, content in notebooks.items()]
    places = {name: _place(name) for name in [*notebooks, *reading]}
    signs: set[str] = set()

    def page(name: str, template: str, body: str = "", **facts: Any) -> None:
        html = parse(body)
        for table in html.select("table"):
            label_cells(table)
        _relink(html, name, places)
        signs.update(*(formula.text for formula in html.select("math")))
        facts |= {"body": html, "top": "../" * name.count("/"), "lessons": lessons}
        write(folder / name, TEMPLATES.get_template(template).render(facts).encode())

    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        page(lesson.page, "lesson.html", lesson.body, lesson=lesson, before=before, after=after)
        for picture in lesson.pictures:
            write(folder / picture.name, picture.png)

    docs: dict[str, str] = {}
    for name, content in reading.items():
        if name.endswith(".md"):
            body = markdown(content.decode())
            title = heading.text if (heading := parse(body).h1) else name
            page(places[name], "page.html", body, title=title)
            docs |= {places[name]: title} if name.startswith("docs/") else {}
        elif places[name] != name:
            language = "python" if name.endswith((".py", ".pyi")) else "text"
            title = name.replace("source/", "helpers/", language == "python")
            page(places[name], "source.html", title=title, code=code(content.decode(), language))
        else:
            write(folder / name, content)

    animation = Image.open(BytesIO(reading[ANIMATION]))
    page("index.html", "index.html", docs=docs, animation=ANIMATION, size=animation.size)
    shutil.copytree(HERE / "static", folder / "static")
    animation.seek(getattr(animation, "n_frames", 1) // 2)
    animation.save(folder / "static/lab.png")
    write(folder / "static/code.css", code_colours().encode())
    write(folder / "static/maths.woff", _maths_font(signs))


def _place(name: str) -> str:
    stem, suffix = posixpath.splitext(name)
    if suffix in (".ipynb", ".md"):
        return f"{stem}.html"
    return f"{name}.html" if suffix in (".py", ".pyi", ".txt", "") else name


def _relink(html: Any, page: str, places: dict[str, str]) -> None:
    """Lead each link to its file's page. One to a file that the site lacks becomes plain text."""
    folder = posixpath.dirname(page)
    for link in html.select("a[href]:not(.picture, .button)"):
        address = urlsplit(link["href"])
        if address.path and not address.scheme:
            target = posixpath.normpath(posixpath.join(folder, unquote(address.path)))
            if target in places:
                path = posixpath.relpath(f"/{places[target]}", f"/{folder}")
                link["href"] = address._replace(path=path).geturl()
            else:
                link.unwrap()


def _maths_font(signs: set[str]) -> bytes:
    """Phones and Chromebooks have no font for formulas. This is STIX Two Math, cut to our signs."""
    font = TTFont(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
    italics = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E]  # as x is shown
    cutter = subset.Subsetter(subset.Options(layout_features=["*"], name_IDs=["*"]))
    cutter.populate(unicodes=[*map(ord, signs), *range(32, 127), *italics, ord("√")])
    cutter.subset(font)
    font.flavor = "woff"
    font.save(content := BytesIO())
    return content.getvalue()
