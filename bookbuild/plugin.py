"""The MkDocs plugin: hands pages to the extension, adds files, fails the build."""

import posixpath
from contextlib import closing
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from bookbuild import contents, navigation, progress, results, vendor
from bookbuild.checking.cache import Cache, environment, outcomes_of
from bookbuild.checking.execution import collect_seldom
from bookbuild.checking.workers import Workers
from bookbuild.distribution import DistributionError, assemble
from bookbuild.failures import report
from bookbuild.links import broken_links
from bookbuild.reading.page import parse, read_page
from bookbuild.rendering.extension import BookExtension, Job
from bookbuild.rendering.glossary import GLOSSARY, Entry, read_glossary
from bookbuild.rendering.tags import element
from bookbuild.rendering.terms import Terms
from bookbuild.reuse import Renderings, settings_of
from bookbuild.searching.index import SearchIndex
from bookbuild.shelf import Shelf

ROOT = Path(__file__).parents[1]
log = get_plugin_logger("mlnotes")


class Settings(Config):  # type: ignore[no-untyped-call]
    with_keys = config_options.Type(bool, default=False)


class BookPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        # A server goes on with the code that it began with, whatever is saved since.
        self.first_environment = environment()
        collect_seldom()

    def on_config(self, config: MkDocsConfig) -> None:
        if not (ROOT / "node_modules").is_dir():
            raise PluginError("Building needs the Node packages. Run `make site` once.")
        try:
            self.python = assemble(ROOT)
        except DistributionError as error:
            raise PluginError(str(error)) from None
        config.nav = config.nav and navigation.with_numbered_parts(config.nav)
        self.extension = BookExtension(self.python.libraries)
        config.markdown_extensions.append(self.extension)  # type: ignore[arg-type]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        docs = Path(config.docs_dir)
        names = [file.src_uri for file in files if file.src_uri.endswith(".md")]
        pages = {name: read_page(docs / name) for name in names}
        self.glossary: dict[str, Entry] = {}
        if page := pages.get(GLOSSARY):
            self.glossary, unread = read_glossary(page)
            pages[GLOSSARY] = replace(page, failures=[*page.failures, *unread])
        self.cache = Cache(docs)
        with closing(Workers()) as workers:
            outcomes = outcomes_of(pages, self.cache, workers)
        keys, chapters = self.config.with_keys, navigation.chapter_numbers(config.nav)
        self.jobs = {
            name: Job(
                f"{docs.name}/{name}", page, outcomes[name], keys, chapters.get(name)
            )
            for name, page in pages.items()
        }

        # A preview has another address, and would push out what the site has kept.
        shelves = docs.parent / ".cache" / ("preview" if self.serving else "site")
        common = repr(
            [
                (self.first_environment, self.cache.environment),
                (ROOT / "package-lock.json").read_bytes(),
                sorted(self.python.libraries),
                settings_of(config),
                [file.url for file in files],
                self.glossary,
            ]
        )
        html, words = Shelf(shelves / "html", common), Shelf(shelves / "search", common)
        self.renderings = Renderings(html, is_preview=self.serving)
        self.search = SearchIndex(words, self.glossary, files)

        for folder, named in (
            ("vendor", vendor.vendor_files(ROOT)),
            ("python", self.python.files),
        ):
            for name, path in named.items():
                files.append(
                    File.generated(
                        config, f"assets/{folder}/{name}", abs_src_path=str(path)
                    )
                )
        for name, path in vendor.scripts(ROOT, docs).items():
            if source := files.get_file_from_path(name):
                files.remove(source)
            files.append(File.generated(config, name, abs_src_path=str(path)))
        files.append(File.generated(config, results.NAME, content=""))
        # Without this, GitHub Pages would run a branch's site through Jekyll.
        kept = InclusionLevel.INCLUDED
        files.append(File.generated(config, ".nojekyll", content="", inclusion=kept))

    def on_nav(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self.nav = nav
        names = [page.file.src_uri for page in nav.pages if not page.is_homepage]
        in_order = {name: self.jobs[name] for name in names if name in self.jobs}
        index = results.results_index(in_order)
        files.src_uris[results.NAME].content_string = index
        self.jobs[results.NAME] = Job(results.NAME, parse(index), {})

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        # MkDocs would give up on a file that is not UTF-8, before we could say so.
        if page.file.src_uri.endswith(".md"):
            job = self.jobs[page.file.src_uri]
            if job.page.failures and not job.page.blocks:
                page.file.content_string = ""

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        name = page.file.src_uri
        if name == results.NAME:
            page.meta["search"] = {"exclude": True}
        self.renderings.look_for(page, self.jobs[name])
        if self.renderings.found(page):
            return ""
        self.extension.job = self.jobs[name]
        has_terms = self.glossary and not name.startswith("reference/")
        self.extension.terms = Terms(self.glossary, name) if has_terms else None
        # Markdown would pass over an empty file without asking the extension.
        return markdown or "#"

    @event_priority(50)
    def _restore(self, html: str, /, *, page: Page, **_: Any) -> str:
        job = self.jobs[page.file.src_uri]
        found = self.renderings.found(page)
        return self.renderings.restore(page, job) if found else html

    @event_priority(-50)  # when the notebooks have been added
    def _finish(self, html: str, /, *, page: Page, **_: Any) -> str:
        job = self.jobs[page.file.src_uri]
        if self.renderings.found(page):  # other plugins have had their say in it once
            html = self.renderings.restore(page, job)
        else:
            self.renderings.keep(page, html, job)
        # A title from `nav` or from front matter has not been through the extension.
        page.title = job.numbers.titled(str(page.title))
        if "title" in page.meta:
            page.meta["title"] = job.numbers.titled(str(page.meta["title"]))
        return html

    on_page_content = CombinedEvent(_restore, _finish)

    def on_env(self, env: Environment, /, *, files: Files, **_: Any) -> None:
        env.bytecode_cache = FileSystemBytecodeCache()  # the theme is slow to compile
        if (file := files.src_uris.get(progress.NAME)) and file.page:
            progress.fill_in(file.page, self.nav.pages, self.jobs)
        for each in self.nav.pages:
            contents.fill_in(each, self.nav.pages)
        site = {file.src_uri: (file.page and file.page.content) or "" for file in files}
        reports = []
        for name, job in self.jobs.items():
            if failures := [*job.failures, *broken_links(name, job.page, site)]:
                reports.append(report(job.name, failures))
                # Only `mkdocs serve` goes on to show such a page.
                if page := files.src_uris[name].page:
                    box = element("pre", "ml-failures", escape(reports[-1]))
                    page.content = box + site[name]
        if message := "\n".join(reports):
            if not self.serving:
                raise PluginError(f"The book fails its checks.\n{message}")
            log.error(message)

    @event_priority(50)
    def _before_search(self, _: Any, /, *, page: Page, config: Any, nav: Any) -> None:
        chapters = config.plugins["mlnotes-notebooks"].config["chapters"]
        is_chapter = posixpath.dirname(page.file.src_uri) in chapters
        self.whole, page.content = page.content, self.search.words_of(page, is_chapter)

    @event_priority(-50)
    def _after_search(self, _: Any, /, *, page: Page, config: Any, nav: Any) -> None:
        page.content = self.whole

    on_page_context = CombinedEvent(_before_search, _after_search)

    @event_priority(-50)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.search.complete(Path(config.site_dir, "search/search_index.json"))

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> None:
        folder = Path(page.file.abs_dest_path).parent
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.jobs[page.file.src_uri].attachments.items():
            (folder / name).write_text(content, encoding="utf-8")
