"""The MkDocs plugin for notebooks. It follows `mlnotes` and `mkdocs-jupyter`."""

import posixpath
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs_jupyter.plugin import NotebookFile

from bookbuild.checking.execution import runnable
from bookbuild.checking.outcomes import Outcomes
from bookbuild.distribution import DistributionError
from bookbuild.jupyter.application import jupyter_files
from bookbuild.navigation import is_chapter
from bookbuild.notebooks import insides
from bookbuild.notebooks.execution import outcomes_of_labs
from bookbuild.notebooks.export import chapter_notebook, lab_notebook
from bookbuild.notebooks.ipynb import ANYWHERE
from bookbuild.notebooks.labs import LabCell, read_lab
from bookbuild.notebooks.offers import Offers
from bookbuild.plugin import ROOT
from bookbuild.reading.blocks import Block, Figure, Html
from bookbuild.rendering.cells import listing
from bookbuild.rendering.extension import Job
from bookbuild.rendering.tags import element

RUNNABLE_CELL = re.compile(r'<div class="ml-cell"(?![^>]* data-static)')
NOT_CHAPTERS = ("index.md", "scratchpad.md")


class Settings(Config):  # type: ignore[no-untyped-call]
    chapters = config_options.ListOfItems(config_options.Type(str), default=[])
    jupyter = config_options.Type(bool, default=True)


class NotebooksPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        book: Any = config.plugins["mlnotes"]
        docs = Path(config.docs_dir)
        self.config.chapters = [*self.config.chapters, *chapter_folders(docs)]
        names = [file.src_uri for file in files if isinstance(file, NotebookFile)]
        self.labs = {name: read_lab(docs / name) for name in names}
        for name, outcomes in outcomes_of_labs(self.labs, book.cache).items():
            lab = self.labs[name]
            page = replace(lab, blocks=_as_shown(lab.blocks, outcomes))
            book.jobs[name] = Job(f"{docs.name}/{name}", page, outcomes)
        if self.config.jupyter:
            _add_jupyter(files, config)

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        if page.file.src_uri in self.labs:
            insides.render_as_markdown(page)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        book: Any = config.plugins["mlnotes"]
        if book.renderings.found(page):
            return html
        name = page.file.src_uri
        job, links = book.jobs[name], []
        has_notebook = name not in self.labs and self._has_notebook(name, job)
        if name in self.labs:  # the browser lacks their libraries
            html = RUNNABLE_CELL.sub(r"\g<0> data-static", html)
        elif self.config.jupyter:
            offers = Offers(page.file, job, partial(_address, name, files, ANYWHERE))
            html = offers.with_problems(html)
            if has_notebook:
                links.append(offers.chapter())
        if not (has_notebook or name in self.labs):
            return html
        download = f"{Path(name).stem}.ipynb"
        job.attachments[download] = self._notebook(name, job, config, files)
        label = "Download as a notebook"
        links.append(element("a", "", label, href=download, download=True))
        line = element("p", "ml-download", " ".join(links), data_search_exclude=True)
        return html.replace("</h1>", f"</h1>\n{line}", 1)

    def _has_notebook(self, name: str, job: Job) -> bool:
        if (folder := posixpath.dirname(name)) in self.config.chapters:
            return True
        return not (folder or name in NOT_CHAPTERS) and bool(runnable(job.page.blocks))

    def _notebook(self, name: str, job: Job, config: MkDocsConfig, files: Files) -> str:
        locate = partial(_address, name, files, config.site_url)
        if name in self.labs:
            return lab_notebook(self.labs[name].blocks, locate, config.site_url)
        return chapter_notebook(
            job.blocks, job.outcomes, locate, config.site_url, job.chapter
        )


def _add_jupyter(files: Files, config: MkDocsConfig) -> None:
    try:
        served = jupyter_files(ROOT)
    except DistributionError as error:
        raise PluginError(str(error)) from None
    for name, path in served.items():
        files.append(File.generated(config, f"jupyter/{name}", abs_src_path=str(path)))


def chapter_folders(docs: Path) -> list[str]:
    """The folders whose pages are chapters."""
    pages = (page.relative_to(docs).as_posix() for page in docs.rglob("*.md"))
    return sorted({posixpath.dirname(page) for page in pages if is_chapter(page)})


def _as_shown(lab: list[Block], outcomes: Outcomes) -> list[Block]:
    """A lab with its cells as finished HTML, less any that failed or did not run."""
    shown: list[Block] = []
    for block in lab:
        if isinstance(block, LabCell):
            if isinstance(output := outcomes.get(block), str):
                cell = element("div", "ml-cell", listing(block.code) + output)
                shown.append(Html(block.line, cell))
        elif block in outcomes or not isinstance(block, Figure):
            shown.append(block)
    return shown


def _address(source: str, files: Files, site: str | None, link: str) -> str | None:
    """Where a link on the page `source` leads, for a reader who is not on the site."""
    parts = urlsplit(link)
    if parts.scheme:
        return link
    relative = posixpath.join(posixpath.dirname(source), unquote(parts.path))
    file = files.get_file_from_path(
        posixpath.normpath(relative) if parts.path else source
    )
    if not (site and file):
        return None
    return urljoin(site, file.url) + (f"#{parts.fragment}" if parts.fragment else "")
