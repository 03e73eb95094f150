"""Reads a lab, a jupytext script, into the same blocks as any other page."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import jupytext

from bookbuild.failures import Failure
from bookbuild.reading import blocks
from bookbuild.reading.blocks import Block
from bookbuild.reading.page import Page, parse, read_page

CELL_START = re.compile(r"\s*# ?%%(\s|$)")
QUOTES = re.compile(r"""[rR]?("{3}|'{3})""")


@dataclass(eq=False)
class LabCell(Block):
    """A code cell that draws nothing. One that does is a `Figure`."""

    code: str


def read_lab(path: Path) -> Page:
    try:
        return _parse_lab(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        return read_page(path)  # which says where, and what to do


@lru_cache(maxsize=100)  # under `mkdocs serve`, most labs are as they were
def _parse_lab(text: str) -> Page:
    cells = jupytext.reads(text, "py:percent").cells
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if CELL_START.match(line)]
    if len(starts) != len(cells):
        message = 'begin every cell with a line "# %%" or "# %% [markdown]"'
        return Page([], [Failure(1, message)], text)
    lab = Page([], [], text)
    for line, cell in zip(starts, cells, strict=True):
        if cell.cell_type == "code":
            lab.blocks.append(LabCell(line, cell.source))
        else:
            # The words may stand in a string, whose quotes have a line to themselves.
            quoted = QUOTES.fullmatch("".join(lines[line : line + 1]))
            _add_words(lab, line + bool(quoted), cell.source)
    return lab


def _add_words(lab: Page, line: int, markdown: str) -> None:
    """Parse a cell with blank lines before it, so that its line numbers are true."""
    above = lab.blocks[-1] if lab.blocks else None
    if isinstance(above, LabCell) and markdown.startswith("Figure:"):
        lab.blocks.pop()
        fence = "\n" * (above.line - 1) + "```python figure\n```"
        words = parse(fence + "\n" * (line - above.line) + markdown)
    else:
        words = parse("\n" * line + markdown)
    lab.failures.extend(words.failures)
    for block in words.blocks:
        match block, above:
            case blocks.Figure() as figure, LabCell(code=code) if block.line < line:
                lab.blocks.append(replace(figure, code=code))
            case blocks.Prose() | blocks.Heading() | blocks.Verbatim(), _:
                lab.blocks.append(block)
            case _:
                message = "a lab's Markdown holds headings, prose and unrun fences only"
                lab.failures.append(Failure(block.line, message))
