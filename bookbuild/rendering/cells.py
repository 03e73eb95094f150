"""Code as the page shows it, and the cells that a reader can run."""

import hashlib
import re
from collections import Counter
from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from bookbuild.rendering import katex
from bookbuild.rendering.tags import element
from mlnotes.book.running import needs
from mlnotes.book.running.runner import Part

FORMATTER = HtmlFormatter(nowrap=True)
# Names and spaces have no colour, and each element costs a slow phone time.
UNCOLOURED = re.compile(r'<span class="[nw]">([^<]*)</span>')


@lru_cache(maxsize=5000)  # an edit seldom changes more than one
def listing(code: str, language: str = "python") -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    coloured = highlight(code, lexer, FORMATTER).rstrip("\n")
    coloured = UNCOLOURED.sub(r"\1", coloured)
    scrollable = element("pre", "", element("code", "", coloured), tabindex=0)
    return element("div", "ml-code highlight", scrollable)


def shown_only(fence: str) -> str:
    """A fence that is not run, as a cell that can only be copied."""
    opening, *lines, _ = fence.split("\n")
    code = listing("\n".join(lines), opening.strip("`~ \t"))
    return element("div", "ml-cell", code, data_static=True)


def output(parts: list[Part], line: int) -> str:
    """Printed output, with the text of consecutive statements in one box."""
    shown, text = [], ""
    for part in [*parts, Part("figure", "")]:
        if part.kind == "text":
            text += part.text
            continue
        if text:
            shown.append(element("pre", "ml-text", escape(text), tabindex=0))
            text = ""
        if part.kind == "error":
            shown.append(element("pre", "ml-error", escape(part.text), tabindex=0))
        elif part.kind == "math":
            typeset = katex.display(part.markup, line)
            shown.append(element("div", "ml-value", typeset, data_text=part.text))
    return element("div", "ml-output", "".join(shown))


class Cells:
    """Makes a page's cells in order, keeping track of what each follows from."""

    def __init__(self, libraries: frozenset[str], codes: list[str]) -> None:
        self.on_offer = libraries
        self.repeated = {code for code, count in Counter(codes).items() if count > 1}
        self.scope: str | None = None
        self.earlier: list[tuple[str | None, str]] = []
        self.last_id = ""

    def libraries(self, *codes: str) -> set[str]:
        earlier = [code for scope, code in self.earlier if scope in (None, self.scope)]
        return needs.libraries(earlier, *codes)

    def cell(
        self, kind: str, code: str, parts: list[Part], line: int, check: str = ""
    ) -> str:
        libraries = (
            needs.libraries([], code)
            if kind == "proof"
            else self.libraries(code, check)
        )
        if kind in ("example", "solution"):
            self.earlier.append((self.scope, code))
        # Edits are stored by id, so it must change if the code does. Identical
        # examples are told apart by the cell before them.
        before = self.last_id if code in self.repeated else ""
        self.last_id = hashlib.sha256(f"{before}{kind}{code}".encode()).hexdigest()[:12]
        return element(
            "div",
            "ml-cell",
            listing(code) + output(parts, line),
            data_id=self.last_id,
            data_kind=kind,
            data_libraries=" ".join(sorted(libraries)),
            data_scope=self.scope,
            data_raises=any(part.kind == "error" for part in parts),
            data_static=not libraries <= self.on_offer,
        )
