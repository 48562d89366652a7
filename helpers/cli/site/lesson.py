"""A stored notebook as a page to read, and the facts about it that the front page shows."""

from base64 import b64decode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from pathlib import PurePath
from typing import Any

import nbformat
from PIL import Image

from helpers.cli.site.markup import code, markdown, parse
from helpers.labs.widget import SPARE

TRY = "Run it, and move the sliders"
FOLDED = "Show the code. It holds an answer, so try the exercise first."


@dataclass
class Picture:
    name: str
    png: bytes
    is_lab: bool = False


class Lesson:
    def __init__(self, name: str, content: bytes) -> None:
        self.stem = PurePath(name).stem
        self.number = self.stem.partition("_")[0]
        self.page, self.run = f"{self.stem}.html", f"lite/lab/index.html?path={name}"
        self.pictures: list[Picture] = []
        cells = nbformat.reads(content.decode(), as_version=4).cells
        body = parse("\n".join(map(self._cell, cells)))

        heading = body.h1.extract().text if body.h1 else self.stem
        self.title = heading.removeprefix(self.number).lstrip(" ·")
        bold = [each for each in body.select("p > strong:first-child") if each.parent]
        self.question = bold[0].text if bold else ""
        after = (str(each.next_sibling) for each in bold if each.text == "Time:")
        self.time = next(after, "").replace(",", ".").partition(".")[0].strip()

        if body.h1:  # the lesson has parts. On a page, only its title is of the first rank.
            for each in body.select("h1, h2, h3, h4"):
                each.name = f"h{int(each.name[1]) + 1}"
                each["class"] = "part" if each.name == "h2" else "in-part"
        self.body = str(body)

    @property
    def cover(self) -> Picture | None:
        """The figure with most in it. A lab's picture has a caption, so it comes last."""
        return max(self.pictures, key=lambda each: (not each.is_lab, len(each.png)), default=None)

    def _cell(self, cell: Any) -> str:
        if cell.cell_type != "code":
            return markdown(cell.source) if cell.cell_type == "markdown" else ""
        html = f'<pre class="code">{code(cell.source)}</pre>' if cell.source.strip() else ""
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            html = f"<details><summary>{FOLDED}</summary>{html}</details>"
        return html + "".join(map(self._output, cell.outputs))

    def _output(self, output: Any) -> str:
        data = output.get("data", {})
        if output.get("metadata") == SPARE:  # a lab's second copy of its picture
            return ""
        if "image/png" in data:
            return self._picture(output)
        if "text/markdown" in data:
            return f'<div class="output">{markdown(data["text/markdown"])}</div>'
        if "text/html" in data:
            html = parse(data["text/html"])
            if html.select(".lab-note") and self.pictures:
                self.pictures[-1].is_lab = True
                return f'<p class="try"><a class="button" href="{self.run}">{TRY}</a></p>'
            for style in html.select("style"):
                style.decompose()
            return f'<div class="output">{html}</div>'
        text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
        return f'<pre class="printed">{escape(text)}</pre>'

    def _picture(self, output: Any) -> str:
        name = f"pictures/{self.number}-{len(self.pictures) + 1}.png"
        self.pictures.append(Picture(name, b64decode(output.data["image/png"])))
        width, height = Image.open(BytesIO(self.pictures[-1].png)).size
        given = output.metadata.get("image/png", {})
        shown = given.get("width", width)
        size = f'width="{shown}" height="{round(height * shown / width)}"'
        alt = escape(given.get("alt", output.data.get("text/plain", "")))
        image = f'<img src="{name}" alt="{alt}" {size} loading="lazy">'
        return f'<a class="picture" href="{name}">{image}</a>'
