"""What `check` returns. Its text starts with ✓ if right, ✗ if wrong, and neither if not judged."""

import re
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Feedback:
    passed: bool
    headline: str
    details: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.headline}\n\n{self.details}".strip()

    def _repr_html_(self) -> str:
        colour = {"✓": "#0072B2", "✗": "#E69F00"}.get(self.headline[:1], "#8A8A8A")
        headline = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.headline))
        style = "white-space: pre-wrap; word-break: normal"
        details = f'<pre style="{style}">\n\n{escape(self.details)}</pre>'
        return (
            f'<div class="mathjax_ignore" style="border-left: 4px solid {colour}; '
            f'padding: 4px 12px; white-space: pre-wrap">'
            f"{headline}{details if self.details else ''}</div>"
        )


def right(name: str, remark: str = "") -> Feedback:
    return Feedback(True, f"✓ {name} is right. {remark}".strip())


def wrong(name: str, *findings: str, details: str = "") -> Feedback:
    return Feedback(False, " ".join([f"✗ {name} is not right yet.", *findings]).strip(), details)


def untried(name: str) -> Feedback:
    return Feedback(False, f"{name}: not tried yet. Replace the ... and run this cell again.")
