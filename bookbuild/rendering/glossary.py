"""Reads the glossary: each term's definition, other names and lesson."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from itertools import takewhile

from bs4 import BeautifulSoup
from markdown import markdown
from markdown.extensions.toc import slugify, unique

from bookbuild.failures import Failure, Refusal
from bookbuild.reading.blocks import Block, Heading, Math, Prose
from bookbuild.reading.page import Page
from bookbuild.rendering import katex

GLOSSARY = "reference/glossary.md"
# An entry may close with a sentence that links to its chapter.
CLOSING_LINK = re.compile(r"(?<=\S)\s+See\s+\[.*", re.DOTALL)
FORMULA = "\N{OBJECT REPLACEMENT CHARACTER}"  # keeps a formula's place
ALSO_CALLED = "Also called: "
MEANT_AS_NAMES = re.compile(r"^Also (called|known as)\b|Also called:", re.MULTILINE)
COMMA = re.compile(r", (?![^()]*\))")  # outside brackets


@dataclass(frozen=True)
class Entry:
    anchor: str
    definition: str  # as HTML
    lesson: str | None  # the link to the place that teaches the term
    other_names: tuple[str, ...] = ()  # as HTML


@lru_cache(maxsize=1)  # under `mkdocs serve`, it is seldom the page that is edited
def read_glossary(page: Page) -> tuple[dict[str, Entry], list[Failure]]:
    """Each term with its entry, and a failure for each entry that cannot be read."""
    entries: dict[str, Entry] = {}
    failures = []
    for heading, anchor, body in _sections(page):
        try:
            entry = _entry(heading, anchor, body)
            _refuse_repeat(heading, entry, entries)
            entries[heading.title] = entry
        except Refusal as refusal:
            failures.append(refusal.failure)
    return entries, failures


def _sections(page: Page) -> Iterator[tuple[Heading, str, list[Block]]]:
    """Each term's heading, the id that the page gives it, and what is below it."""
    taken: set[str] = set()
    for place, block in enumerate(page.blocks, 1):
        if isinstance(block, Heading):
            anchor = unique(slugify(block.title, "-"), taken)
            if block.level == 3:
                below = page.blocks[place:]
                body = takewhile(lambda each: not isinstance(each, Heading), below)
                yield block, anchor, list(body)


def _entry(heading: Heading, anchor: str, body: list[Block]) -> Entry:
    first = body[0] if body else None
    if not (isinstance(first, Prose) and (definition := _definition(first))):
        message = (
            f"{heading.title} has no definition. Put a paragraph under its heading"
        )
        raise Refusal(heading.line, message)
    names: list[str] = []
    for prose in body:
        if isinstance(prose, Prose) and MEANT_AS_NAMES.search(prose.text):
            if prose is first or not _as_html(prose)[0].startswith(ALSO_CALLED):
                raise Refusal(
                    prose.line,
                    "give other names a paragraph of their own, below the definition: "
                    '"Also called: one, another."',
                )
            names += _names(prose)
    lesson = first.links[0].target if first.links else None
    return Entry(anchor, definition, lesson, tuple(names))


def _refuse_repeat(heading: Heading, entry: Entry, above: dict[str, Entry]) -> None:
    """Ideas may share a name. But two entries that name each other are one idea."""
    term = heading.title.casefold()
    names = {name.casefold() for name in entry.other_names}
    for other, other_entry in above.items():
        if other.casefold() == term:
            message = f"the glossary has {heading.title} twice. Join the two entries"
            raise Refusal(heading.line, message)
        if other.casefold() in names and term in map(
            str.casefold, other_entry.other_names
        ):
            message = f"{other} and {heading.title} are each a name of the other"
            raise Refusal(heading.line, f"{message}. Join the two entries")


def _definition(prose: Prose) -> str:
    words, formulas = _as_html(prose)
    return _typeset(words, iter(formulas))


def _names(prose: Prose) -> list[str]:
    words, formulas = _as_html(prose)
    listed, unused = words.removeprefix(ALSO_CALLED).rstrip(".,"), iter(formulas)
    return [_typeset(name, unused) for name in COMMA.split(listed)]


def _typeset(words: str, formulas: Iterator[str]) -> str:
    return re.sub(FORMULA, lambda _: next(formulas), words)


@cache
def _as_html(prose: Prose) -> tuple[str, list[str]]:
    """A line without translation or links, and the formulas whose places it keeps."""
    text, formulas = prose.text, list[str]()
    for span in reversed(prose.spans):
        place = ""
        if isinstance(span, Math):
            with suppress(Refusal):  # the glossary's own page reports bad LaTeX
                formulas.insert(0, katex.inline(span.latex, span.line))
                place = FORMULA
        text = text[: span.start] + place + text[span.end :]
    soup = BeautifulSoup(markdown(CLOSING_LINK.sub("", text)), "html.parser")
    for translation in soup.select("[lang]"):
        translation.extract()
    return escape(" ".join(soup.get_text().split()), quote=False), formulas
