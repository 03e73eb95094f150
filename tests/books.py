"""Builds sites for tests, with the real theme, assets and plugin."""

import shutil
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

ROOT = Path(__file__).parents[1]
CONFIG = str(ROOT / "mkdocs.yml")


def write_book(folder, pages):
    """Write `pages`, a mapping of names to Markdown, beside a copy of the assets."""
    docs = Path(folder) / "docs"
    shutil.copytree(ROOT / "docs/assets", docs / "assets", dirs_exist_ok=True)
    for name, markdown in pages.items():
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_bytes(markdown.encode())
    return docs


def build_book(folder, pages, jupyter=False, nav=None, **settings):
    """Build a small book of these pages, and return the folder of its site."""
    docs = write_book(folder, pages)
    nav = nav or [*pages, "reference/results.md"]
    return _build(folder, jupyter, docs_dir=str(docs), nav=nav, **settings)


def build_real_book(folder):
    return _build(folder, jupyter=True)


def _build(folder, jupyter, **settings):
    site = Path(folder) / "site"
    config = load_config(CONFIG, site_dir=str(site), strict=True, **settings)
    config.plugins["mlnotes-notebooks"].config.jupyter = jupyter
    config.plugins.on_startup(command="build", dirty=False)
    build(config)
    return site
