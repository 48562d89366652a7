"""Markdown, formulas and code as HTML. A page needs no script to show them."""

import re
from html import escape
from typing import Any

import pygments
from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.errors import InputError

SIDE_BY_SIDE = "2em"  # the width of \qquad, which stands between two formulas on one line
ROW_GAP = re.compile(r"(?<=\\\\)\[[\d.]+[a-z]{2}\]")  # as in \\[4pt], which math_core would print
BAD_FORMULA = "The formula {formula} cannot be typeset. {cause}"


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def code(source: str, language: str = "python", *_: str) -> str:
    if language != "python":
        return escape(source)
    return pygments.highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))


def code_colours() -> str:
    """CSS for what `code` gives, in a light and in a dark page."""
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs("pre"))
        for style in ("xcode", "github-dark")
    )
    scheme = "@media (prefers-color-scheme: {}) {{\n{}\n}}\n"
    return scheme.format("light", light) + scheme.format("dark", dark)


def formula(latex: str, options: dict[str, Any]) -> str:
    latex, is_display = ROW_GAP.sub("", latex), options["display_mode"]
    try:
        mathml = LatexToMathML().convert_with_local_state(latex, displaystyle=is_display)
    except LatexError as error:
        raise InputError(BAD_FORMULA.format(formula=latex, cause=error)) from None
    return _in_pieces(mathml) if is_display else mathml


def _in_pieces(mathml: str) -> str:
    """MathML never breaks a line. So cut the formula where a narrow page may break it."""
    statements: list[list[str]] = [[""]]
    for part in parse(mathml).select("math > *"):
        if part.name == "mspace" and part.get("width") == SIDE_BY_SIDE:
            statements.append([""])
        elif part.name == "mo" and part.text in ("=", "≈"):
            statements[-1].append(f"<mrow></mrow>{part}")  # so that it keeps its spaces
        else:
            statements[-1][-1] += str(part)
    piece = '<math displaystyle="true">{}</math>'
    return "".join(f"<span>{''.join(map(piece.format, each))}</span>" for each in statements)


markdown = (
    MarkdownIt("commonmark", {"highlight": code})
    .enable(["table", "strikethrough"])
    .use(anchors_plugin, max_level=4)
    .use(dollarmath_plugin, renderer=formula, double_inline=True, allow_space=False)
).render


def label_cells(table: Tag) -> None:
    """A table too wide for a phone becomes a list, in which each cell shows its heading."""
    headings = [cell.text for cell in table.select("thead tr:first-child > *")]
    for row in table.select("tbody tr"):
        for cell, heading in zip(row.find_all(True, recursive=False), headings, strict=False):
            cell["data-heading"] = heading
