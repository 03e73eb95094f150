"""Spares a page from being rendered again, if all that it depends on is the same."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents

from bookbuild.checking.judging import failures_of
from bookbuild.rendering.extension import Job
from bookbuild.shelf import Place, Shelf

# mkdocstrings writes its styles and its inventory only in a build that calls on it.
HAS_DOCSTRINGS = re.compile(r"^:::", re.MULTILINE)


def settings_of(config: MkDocsConfig) -> list[object]:
    """Those that can change a page before the theme is put round it."""
    modules: Any = config.hooks  # by name, though MkDocs declares a list
    hooks = [Path(hook.__file__).read_bytes() for hook in modules.values()]
    plugins = [
        (name, dict(plugin.config))
        for name, plugin in config.plugins.items()
        if name not in modules
    ]
    extensions = [each for each in config.markdown_extensions if isinstance(each, str)]
    return [config.site_url, config.nav, hooks, plugins, extensions, config.mdx_configs]


@dataclass(frozen=True)
class _Rendering:
    html: str
    title: str | None
    toc: TableOfContents
    anchors: set[str] | None
    attachments: dict[str, str]


class Renderings:
    """What one build finds on the shelf, and what it adds."""

    def __init__(self, shelf: Shelf, *, is_preview: bool) -> None:
        self._shelf, self._is_preview = shelf, is_preview
        self._found: dict[str, _Rendering] = {}

    def look_for(self, page: Page, job: Job) -> None:
        if HAS_DOCSTRINGS.search(job.page.source) and not self._is_preview:
            return
        kept = self._place(page, job).get()
        # A page that once passed may since have crashed, or run out of time.
        if kept and not failures_of(job.page, job.outcomes):
            self._found[page.file.src_uri] = kept

    def found(self, page: Page) -> bool:
        return page.file.src_uri in self._found

    def restore(self, page: Page, job: Job) -> str:
        """Give the page and its job what rendering would, and return the HTML."""
        kept = self._found[page.file.src_uri]
        page.title, page.toc = kept.title, kept.toc
        page.present_anchor_ids, job.attachments = kept.anchors, kept.attachments
        return kept.html

    def keep(self, page: Page, html: str, job: Job) -> None:
        if not job.failures:
            anchors = page.present_anchor_ids
            rendering = _Rendering(html, page.title, page.toc, anchors, job.attachments)
            self._place(page, job).put(rendering)

    def _place(self, page: Page, job: Job) -> Place:
        # The text as it was parsed, since the file may have been saved again by now.
        return self._shelf.place(page.file.src_uri, str(page.meta), job.page.source)
