"""Checks a page's links within the book. MkDocs does too, but gives no line."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from bookbuild.failures import Failure
from bookbuild.reading.blocks import Link, walk
from bookbuild.reading.page import Page

EXTERNAL = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def broken_links(name: str, page: Page, site: dict[str, str]) -> Iterator[Failure]:
    """`site` maps the name of each source file to its HTML, if it is a page."""
    for link in walk(page.blocks):
        if not isinstance(link, Link) or EXTERNAL.match(link.target):
            continue
        address = urlsplit(link.target)
        relative = posixpath.join(posixpath.dirname(name), unquote(address.path))
        target = posixpath.normpath(relative) if address.path else name
        anchor = unquote(address.fragment)
        if target not in site:
            yield Failure(
                link.line, f"broken link {link.target}: the book has no {target}"
            )
        elif anchor and anchor not in _anchors_in(site[target]):
            yield Failure(
                link.line, f"broken link {link.target}: {target} has no #{anchor}"
            )


@lru_cache(maxsize=200)  # a page is linked to many times
def _anchors_in(html: str) -> frozenset[str]:
    return frozenset(re.findall(' id="([^"]*)"', html))
