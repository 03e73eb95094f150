"""Shapes Material's search index, so that a term leads to its lesson.

A section lists the `terms` whose glossary entries link into it, and has all their
names as its `tags`. assets/js/searching/finder.js ranks by them.
"""

import json
import posixpath
from collections import defaultdict
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from bookbuild.rendering.glossary import GLOSSARY, Entry
from bookbuild.searching.formulas import with_plain_formulas
from bookbuild.searching.sections import readable, sections_by_anchor
from bookbuild.shelf import Place, Shelf

# What a match is worth in an exercise, or outside the chapters unless the page's front
# matter says.
BOOST_ELSEWHERE = 0.3

Sections = list[dict[str, Any]]


@dataclass(frozen=True)
class _Indexed:
    sections_by_anchor: dict[str, str]
    sections: Sections


class SearchIndex:
    """Has Material read only words, and only in pages that have changed."""

    def __init__(self, shelf: Shelf, glossary: dict[str, Entry], files: Files) -> None:
        self._shelf, self._glossary, self._files = shelf, glossary, files
        self._pages: dict[str, _Indexed] = {}
        self._new: dict[str, Place] = {}

    def words_of(self, page: Page, is_chapter: bool) -> str:
        """The HTML for Material to read. The page's metadata tells it the rest."""
        settings = page.meta.setdefault("search", {})
        if not is_chapter:
            settings.setdefault("boost", BOOST_ELSEWHERE)
        sources = str(page.title), str(page.meta), page.content or ""
        place = self._shelf.place(page.file.src_uri, *sources)
        if kept := place.get():
            self._pages[page.url], settings["exclude"] = kept, True
            return ""
        html = readable(page.content or "")
        self._pages[page.url] = _Indexed(sections_by_anchor(html), [])
        self._new[page.url] = place
        return html

    def complete(self, path: Path) -> None:
        """Add the unchanged pages, and the tags, to the index that Material wrote."""
        index = json.loads(path.read_bytes())
        for section in index["docs"]:
            self._pages[section["location"].partition("#")[0]].sections.append(section)
        for url, place in self._new.items():
            place.put(self._pages[url])
        taught = self._terms_by_location()
        index["docs"] = [
            self._finished(section, taught[section["location"]])
            for page in self._pages.values()
            for section in page.sections
        ]
        path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")

    def _terms_by_location(self) -> dict[str, list[str]]:
        taught = defaultdict(list)
        for term, entry in self._glossary.items():
            path, _, anchor = unquote(entry.lesson or "").partition("#")
            name = posixpath.join(posixpath.dirname(GLOSSARY), path)
            file = self._files.get_file_from_path(posixpath.normpath(name))
            if file and (page := self._pages.get(file.url)):
                section = page.sections_by_anchor.get(anchor, "")
                taught[file.url + section].append(term)
        return taught

    def _finished(self, section: dict[str, Any], taught: list[str]) -> dict[str, Any]:
        if "#exercise-" in section["location"]:
            section = section | {"boost": BOOST_ELSEWHERE}
        if not taught:
            return section
        terms = [escape(term, quote=False) for term in taught]
        others = (name for term in taught for name in self._glossary[term].other_names)
        tags = [*terms, *map(with_plain_formulas, others)]
        return section | {"terms": terms, "tags": tags}
