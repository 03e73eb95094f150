"""The parts of a page.

A block's `repr` holds only what affects the running of it. The cache is keyed on
that, so a change to the words alone runs nothing again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from bookbuild.reading.numerals import Numeral


@dataclass(eq=False)
class Block:
    line: int = field(repr=False)


@dataclass(eq=False)
class Span(Block):
    """A stretch of a paragraph, from `start` to `end`. A bare one is hidden."""

    start: int = field(repr=False)
    end: int = field(repr=False)


@dataclass(eq=False)
class Math(Span):
    latex: str


@dataclass(eq=False)
class Claim(Span):
    expression: str


@dataclass(eq=False)
class CheckedNumber(Span):
    """The marker after a number. `underlined` is the place of it or its formula."""

    expression: str
    numeral: Numeral = field(repr=False)
    underlined: tuple[int, int] = field(repr=False)


@dataclass(eq=False)
class NamedNumber(Span):
    """The marker after a given number that other markers use."""

    name: str
    numeral: Numeral


@dataclass(eq=False)
class Link(Block):
    target: str


@dataclass(eq=False)
class Prose(Block):
    text: str
    spans: list[Span]
    links: list[Link]
    labels: dict[str, int]  # of links written [words][label], each with its line


@dataclass(eq=False)
class Heading(Block):
    level: int
    title: str
    former: tuple[str, ...] = ()  # anchors that once led here, and still must


@dataclass(eq=False)
class Verbatim(Block):
    """A fence that is shown and not run."""

    text: str


@dataclass(eq=False)
class Html(Block):
    """Something already rendered, such as a lab's cell."""

    text: str


@dataclass(eq=False)
class Statement(Block):
    """One `>>>` entry, and the output written from `output_line` on."""

    code: str
    output: str = field(repr=False)
    error: str | None = field(repr=False)

    @property
    def output_line(self) -> int:
        return self.line + self.code.count("\n")


@dataclass(eq=False)
class Example(Block):
    statements: list[Statement]
    code: str


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    values: str


@dataclass(eq=False)
class Figure(Block):
    code: str
    slider: Slider | None
    caption: Prose = field(repr=False)
    alt: str = field(repr=False)


@dataclass(eq=False)
class DataFile(Block):
    """A small file, written out in the page, that the code below it can open."""

    name: str
    text: str

    @property
    def opening(self) -> str:
        """Its first few lines, and a count of the rest."""
        lines = self.text.splitlines()
        rest = [f"… and {len(lines) - 7} more lines"]
        return "\n".join(lines if len(lines) <= 10 else lines[:7] + rest)


@dataclass(eq=False)
class Source(Block):
    name: str


@dataclass(eq=False)
class Derivation(Block):
    name: str
    result_only: bool = field(repr=False)


@dataclass(eq=False)
class Stated(Block):
    """An equation written by hand, and the claim that ties it to a simulation."""

    latex: str
    name: str
    claim: Claim


@dataclass(eq=False)
class AnswerFence(Block):
    """A fence that belongs to an exercise; `role` is its opening words."""

    role: str
    code: str


@dataclass(eq=False)
class ListedAnswer(Block):
    """An answer that is tested and never shown. A wrong one has a `sentence`."""

    role: str
    answer: str
    sentence: str = field(repr=False)


@dataclass(eq=False)
class WorkedProof(Block):
    """A key's algebra: the check of an exercise in working, and then its solution."""

    check: str
    lines: str


@dataclass(eq=False)
class Choice(Block):
    correct: bool
    option: Prose
    explanation: Prose


@dataclass(eq=False)
class Section(Block):
    title: str
    blocks: list[Block]


@dataclass(eq=False)
class Mistake(Section):
    """A "Common mistake" box."""

    former: tuple[str, ...] = ()


class Fold(Section):
    """A hint, a solution or a key."""


@dataclass(eq=False)
class Exercise(Section):
    label: str
    kind: Literal["code", "formula", "number", "working", "choice", "open"]
    fences: dict[str, AnswerFence]
    check: str = ""  # with its conditions and wrong answers, as a reader is sent it


def walk(blocks: list[Block]) -> Iterator[Block]:
    """Every block in reading order, each followed by those inside it."""
    for block in blocks:
        yield block
        if inside := children(block):
            yield from walk(inside)


def is_key(block: Block) -> bool:
    return isinstance(block, Fold) and block.title == "Key"


def without_keys(page: list[Block]) -> list[Block]:
    return [
        replace(block, blocks=[each for each in block.blocks if not is_key(each)])
        if isinstance(block, Exercise)
        else block
        for block in page
    ]


def children(block: Block) -> list[Block]:
    match block:
        case Section():
            return block.blocks
        case Prose():
            return [*block.spans, *block.links]
        case Figure():
            return [block.caption]
        case Choice():
            return [block.option, block.explanation]
        case Stated():
            return [block.claim]
    return []
