"""The notebooks that a page opens in the site's Jupyter, and the links to them."""

import posixpath
import re
from urllib.parse import urlencode

from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

from bookbuild.distribution.cache import fingerprint
from bookbuild.notebooks.export import ABOUT_MAGICS, EXTENSION, Chapter
from bookbuild.notebooks.ipynb import ANYWHERE, Cell, Code, installing, to_json
from bookbuild.notebooks.problems import problem_cells, problems_in
from bookbuild.notebooks.words import Locate
from bookbuild.rendering.extension import Job
from bookbuild.rendering.tags import element

ABOUT_RUNNING = """\
This is your own copy of the chapter. Choose Run, then Run All Cells, to see the \
outputs and figures. The next cell does nothing on the book's site. Anywhere else, it \
installs the book's package."""


class Offers:
    """Each notebook is served beside its page, and Jupyter fills in the addresses."""

    def __init__(self, file: File, job: Job, locate: Locate) -> None:
        self.file, self.job, self.locate = file, job, locate

    def chapter(self) -> str:
        """The link to the whole page as a notebook."""
        name, job = self._name(), self.job
        install = Code(installing(ANYWHERE), collapsed=True)
        opening: list[Cell] = [ABOUT_RUNNING, install, ABOUT_MAGICS]
        body = Chapter(job.outcomes, job.numbers, self.locate).cells(job.blocks)
        self._attach(name, [*opening, Code(EXTENSION), *body])
        return self._link(name, "Open in Jupyter")

    def with_problems(self, html: str) -> str:
        """The page, with a link at the end of each problem."""
        page, outcomes, chapter = self.job.blocks, self.job.outcomes, self.job.chapter
        for anchor in problems_in(page):
            name = self._name(anchor.removeprefix("exercise"))
            cells = problem_cells(page, anchor, outcomes, self.locate, chapter)
            self._attach(name, cells, f"#{anchor}")
            link = self._link(name, "Work on this problem in Jupyter")
            line = element(
                "p", "ml-download ml-jupyter", link, data_search_exclude=True
            )
            section = re.compile(rf' id="{anchor}".*?(?=</section>)', re.DOTALL)
            html = section.sub(rf"\g<0>{line}", html, count=1)
        return html

    def _name(self, ending: str = "") -> str:
        """What the reader's copy is called. All share one folder, with their data."""
        return (
            f"{self.file.src_uri.removesuffix('.md').replace('/', '-')}{ending}.ipynb"
        )

    def _attach(self, name: str, cells: list[Cell], anchor: str = "") -> None:
        about = {"page": self.file.url + anchor, "edition": fingerprint(repr(cells))}
        self.job.attachments[f"{name}.json"] = to_json(cells, mlnotes=about)

    def _link(self, name: str, label: str) -> str:
        original = posixpath.join(posixpath.dirname(self.file.url), f"{name}.json")
        jupyter = get_relative_url("jupyter/notebooks/index.html", self.file.url)
        query = urlencode({"path": name, "from": original})
        return element("a", "", label, href=f"{jupyter}?{query}")
