"""A build that reuses pages gives the very site that a first build would."""

import shutil

import pytest

from bookbuild.rendering import extension
from tests.books import build_book

pytestmark = pytest.mark.build

PAGES = {
    "part/one.md": "# One\n\nKeep a tally of $x^2$.\n\n### Problem: Count\n\nDo so.\n",
    "part/two.md": "# Two\n\n## Again\n\nSee [the first](one.md#exercise-count).\n",
    "reference/glossary.md": "# Glossary\n\n### Tally\n\nA running count.\n",
}
HOOK = "def on_page_content(html, **_):\n    return html + '<p>{}</p>'\n"


def built(folder, pages=PAGES, **settings):
    site = build_book(folder, pages, **settings)
    files = (path for path in site.rglob("*") if path.is_file())
    # Only these can hold a page's words, and the rest are large.
    ours = (path for path in files if path.suffix in (".html", ".json", ".ipynb"))
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in ours}


def test_an_unchanged_book_is_not_rendered_again(tmp_path, monkeypatch):
    first = built(tmp_path, jupyter=True)
    monkeypatch.delattr(extension, "Renderer")
    assert built(tmp_path, jupyter=True) == first


@pytest.mark.parametrize(
    "change",
    [
        {"pages": PAGES | {"part/two.md": "# Three\n\n## Anew\n\nOther words.\n"}},
        {"pages": PAGES | {"reference/glossary.md": "# G\n\n### Tally\n\nA score.\n"}},
        {"nav": [*reversed(PAGES), "reference/results.md"]},
        {"site_url": "https://example.org/book/"},
        {"use_directory_urls": False},
        {"markdown_extensions": ["toc"]},
    ],
    ids=["page", "glossary", "order", "address", "urls", "extensions"],
)
def test_a_change_shows_as_in_a_first_build(change, tmp_path):
    before, after = built(tmp_path), built(tmp_path, **change)
    shutil.rmtree(tmp_path / ".cache")
    assert before != after == built(tmp_path, **change)


def test_a_hook_acts_once_and_as_it_now_stands(tmp_path):
    for words in ("Draft", "Draft", "Final"):
        hook = tmp_path / f"{words}.py"  # MkDocs loads each file only once
        hook.write_text(HOOK.format(words))
        page = built(tmp_path, hooks=[str(hook)])["part/one/index.html"].decode()
        assert page.count(f"<p>{words}</p>") == 1


def test_the_reference_keeps_its_styles_and_the_links_into_it(tmp_path):
    pages = {"api.md": "# API\n\n::: mlnotes.ols\n", "a.md": "[Fit][mlnotes.ols].\n"}
    first = built(tmp_path, pages)
    assert built(tmp_path, pages) == first
    assert b'href="../api/#mlnotes.ols"' in first["a/index.html"]
    assert (tmp_path / "site/assets/_mkdocstrings.css").read_text()
