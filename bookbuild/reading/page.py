"""Parses a page. Tests, the site and the update command all start here."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bookbuild.failures import Failure, Refusal
from bookbuild.reading import fences
from bookbuild.reading.blocks import Block, Choice, Claim, Heading, Prose, Stated, walk
from bookbuild.reading.chunks import HEADING, Chunk, chunks
from bookbuild.reading.givens import tie_givens
from bookbuild.reading.prose import (
    checked_expression,
    read_prose,
    refuse_decimals,
)
from bookbuild.reading.sections import with_sections

STATED = re.compile(r'<!--\s*stated\s+"(?P<name>[^"]+)":(?P<claim>.+?)-->', re.DOTALL)
RENAMED = re.compile(r"(?P<title>.+?) *<!-- was(?P<anchors>(?: #[\w-]+)+) -->")
DEFINITION = re.compile(r"^[ >]*\[([^\]]+)\]:", re.MULTILINE)
OPTION = re.compile(r"[-*] \[(?P<mark>[ xX])\] ")
CHOICE = re.compile(
    OPTION.pattern + r"(?P<option>.+(?:\n +[^>\s].*)*)\n(?P<explanation>(?: +>.*\n?)+)"
)


@dataclass(frozen=True, eq=False)
class Page:
    """A page's blocks, and the mistakes that show without running anything."""

    blocks: list[Block]
    failures: list[Failure]
    source: str


def read_page(path: Path) -> Page:
    try:
        return parse(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "this file is not UTF-8. Save it again as UTF-8"
        return Page([], [Failure(line, message)], "")


@lru_cache(maxsize=1000)  # under `mkdocs serve`, most pages are as they were
def parse(text: str) -> Page:
    failures: list[Failure] = []
    blocks: list[Block] = []
    cut: list[Chunk] = []
    try:
        cut.extend(chunks(text))  # which keeps those before a refusal
        queue = deque(cut)
        while queue:
            try:
                blocks += _next_blocks(queue, failures)
            except Refusal as refusal:
                failures.append(refusal.failure)
        page = with_sections(blocks)
        failures += [*tie_givens(blocks), *_undefined_labels(blocks, text)]
        return Page(page, failures, text)
    except Refusal as refusal:
        title = [_heading(each, []) for each in cut if each.kind == "heading"][:1]
        return Page([*title], [*failures, refusal.failure], text)


def _undefined_labels(blocks: list[Block], text: str) -> Iterator[Failure]:
    """Markdown would publish such a link as words in brackets."""
    defined = {label.lower() for label in DEFINITION.findall(text)}
    for prose in (block for block in walk(blocks) if isinstance(block, Prose)):
        for label, line in prose.labels.items():
            # A label such as mlnotes.ols leads to the package's own page.
            if " ".join(label.lower().split()) not in defined and not label.startswith(
                "mlnotes."
            ):
                yield Failure(line, f'this link needs a line "[{label}]: address"')


def _next_blocks(queue: deque[Chunk], failures: list[Failure]) -> list[Block]:
    chunk = queue.popleft()

    def companion(opening: str) -> Chunk:
        """The next paragraph, if it is the one that must follow this chunk."""
        if queue and re.match(opening, queue[0].text):
            return queue.popleft()
        return Chunk("paragraph", chunk.line, [])

    if chunk.kind == "heading":
        return [_heading(chunk, failures)]
    if chunk.kind == "fence" and fences.opening_words(chunk) in fences.FIGURES:
        return [fences.read_figure(chunk, companion("Figure:"), failures)]
    if chunk.kind == "fence":
        return [fences.read_fence(chunk)]
    if len(chunk.lines) > 2 and chunk.lines[0] == chunk.lines[-1] == "$$":
        return [_stated(chunk, companion(r"<!--\s*stated"))]
    if OPTION.match(chunk.text):
        return _choices(chunk, failures)
    return [read_prose(chunk.text, chunk.line, failures)]


def _heading(chunk: Chunk, failures: list[Failure]) -> Heading:
    heading = HEADING.fullmatch(chunk.text)
    assert heading
    title, former = heading["title"], tuple[str, ...]()
    if renamed := RENAMED.fullmatch(title):
        title, former = renamed["title"], tuple(renamed["anchors"].split(" #")[1:])
    prose = read_prose(title, chunk.line, failures)
    if prose.spans or prose.links:
        message = "a heading holds no $…$, marker or link: they garble the contents"
        failures.append(Failure(chunk.line, message))
    return Heading(chunk.line, len(heading["hashes"]), title, former)


def _stated(equation: Chunk, below: Chunk) -> Stated:
    status = STATED.fullmatch(below.text)
    if not status:
        raise Refusal(
            equation.line,
            "this equation has no status. Use a derivation fence, or follow it with a "
            'blank line and <!-- stated "Its name": claim about a simulation -->',
        )
    refuse_decimals(status["name"], below.line, "an equation's name")
    claim = Claim(below.line, 0, 0, checked_expression(status["claim"], below.line))
    return Stated(equation.line, equation.body, status["name"], claim)


def _choices(chunk: Chunk, failures: list[Failure]) -> list[Block]:
    choices: list[Block] = []
    position = 0
    while position < len(chunk.text):
        line = chunk.line + chunk.text.count("\n", 0, position)
        found = CHOICE.match(chunk.text, position)
        if not found:
            raise Refusal(
                line, 'each option needs its explanation below it, indented after "> "'
            )
        option = read_prose(found["option"], line, failures)
        words = re.sub(r"^ +> ?", "", found["explanation"], flags=re.MULTILINE).rstrip()
        explanation = read_prose(words, line + option.text.count("\n") + 1, failures)
        choices.append(Choice(line, found["mark"] != " ", option, explanation))
        position = found.end()
    return choices
