"""The characters that a reader sees, each with the place in the source that makes it.

Numbers are read from these, so that no markup can part a number from its sign.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# In a formula, what comes before a dash settles which of these it is.
NEGATIVE, SUBTRACT = "⊖", "∸"
DASHES = "-−–—‐‑‒﹣－˗➖"
THIN_SPACE = "\u2009"

IN_WORDS = re.compile(
    r"""
      (?P<literal>(?<!\S)[*_]+(?!\S) | (?<=\d)\*+(?=\d) | (?<=[^\W_])_+(?=[^\W_]))
    | (?P<emphasis>[*_]+)
    | \\(?P<escaped>[^\w\s])
    | (?P<plain>[a-zA-Z ]+) | &\#?\w+; | -{2,3} | .
    """,
    re.VERBOSE | re.DOTALL,
)
ALIKE = {"--": "–", "---": "—", "―": "—", "．": "."}

IN_LATEX = re.compile(
    r"""
      \\(?:text[a-z]*|math[a-z]+|boldsymbol|bm)\s*\{(?P<styled>(?:[^{}]|\{.\})*)\}
    | \{(?P<braced>[-−,.])\}
    | \\[a-zA-Z]+ | \\. | .
    """,
    re.VERBOSE | re.DOTALL,
)
COMMANDS = {
    r"times|ast": "×",
    r"cdotp?|bullet": "·",
    r"pm|mp": "±",
    r"[dt]?frac|sqrt|over": "√",
    r"[,;: ]|thinspace": THIN_SPACE,
    r"!": "",
    r"%": "%",
    r"\$": "$",
    # Quantities, from which something can be subtracted.
    r"(?i:(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu"
    r"|xi|pi|rho|sigma|tau|upsilon|phi|chi|psi|omega))"
    r"|ell|infty|top|r[vV]ert|rangle|rceil|rfloor|[}|]": "α",
}
INLINE_TAG = re.compile(r"</?(a|b|i|u|em|strong|span|small|mark)\b", re.IGNORECASE)
SCRIPTS = {"<sup>": "^{", "</sup>": "}", "<sub>": "_{", "</sub>": "}"}


class Glyph(NamedTuple):
    character: str
    start: int
    end: int
    in_math: bool = False


def of_words(text: str, start: int, end: int) -> Iterator[Glyph]:
    for piece in IN_WORDS.finditer(text, start):
        if piece.start() >= end:
            break
        if piece["plain"]:  # most of a page, and so worth a short cut
            for place in range(piece.start(), min(piece.end(), end)):
                yield Glyph(text[place], place, place + 1)
        elif not piece["emphasis"]:
            seen = piece["escaped"] or ALIKE.get(piece[0], piece[0])
            for character in html.unescape(seen):
                if unicodedata.category(character) != "Cf":  # these have no width
                    yield Glyph(character, *piece.span())


def of_tag(tag: re.Match[str]) -> list[Glyph]:
    seen = "" if INLINE_TAG.match(tag[0]) else SCRIPTS.get(tag[0], "|")
    return [Glyph(character, *tag.span()) for character in seen]


def of_math(text: str, start: int, end: int) -> list[Glyph]:
    glyphs: list[Glyph] = []
    last = "="
    for glyph in _of_latex(text, start, end):
        if glyph.character in DASHES:
            subtracts = last.isalnum() or last in ")]}|'!%"
            glyph = glyph._replace(character=SUBTRACT if subtracts else NEGATIVE)
        glyphs.append(glyph)
        last = glyph.character.strip() or last
    return glyphs


def _of_latex(text: str, start: int, end: int) -> Iterator[Glyph]:
    for piece in IN_LATEX.finditer(text, start, end):
        if piece["styled"] is not None:
            yield from _of_latex(text, *piece.span("styled"))
            continue
        seen = piece["braced"] or piece[0].replace("~", THIN_SPACE)
        if seen.startswith("\\"):
            known = (
                COMMANDS[each] for each in COMMANDS if re.fullmatch(each, seen[1:])
            )
            seen = next(known, "=")
        if seen:
            yield Glyph(seen, *piece.span(), in_math=True)
