"""A problem's key is always checked, and is published only when that is asked for."""

import pytest
from mkdocs.exceptions import Abort

from tests.bookbuild.pages import failures_of, line_of
from tests.books import build_book

PAGE = """\
# Squares

## A new name <!-- was #an-old-name #an-older-one -->

See [the old name](#an-older-one).

```pycon
>>> sides = [3, 4]
```

### Problem: Areas

**(a)** Add the areas.

**(b)** Expand the square of a sum.

#### Key

**(a)** Secretly, $a^2 + b^2$ is 25<!-- = sides[0]**2 + sides[1]**2 -->.

```pycon
>>> secret_areas = [side**2 for side in sides]
>>> secret_areas
[9, 16]
```

$$
c^2 = a^2 + b^2
$$

<!-- stated "The secret of Pythagoras": sum(side**2 for side in sides) == 25 -->

**(b)** See [the top](#squares).

```working proof
a, b: number
start (a + b)^2
goal multiplied out
= a^2 + 2a b + b^2  # the secret step
```
"""


@pytest.mark.parametrize(
    ("old", "new", "blamed", "message"),
    [
        ("is 25<", "is 26<", "is 26", "written 26"),
        ("[9, 16]", "[9, 15]", "[9, 15]", "the output differs"),
        ("2a b", "a b", "= a^2 + a b", "this line should follow"),
        ("goal multiplied out\n", "", "```working", 'has a "goal" line'),
        ("**(b)** See", "See", "#### Key", "parts [a, b], but its key has [a]"),
        ("#### Key", "#### Key\n\n#### Hint", "#### Key", "comes last"),
        ("Problem: Areas", "Problem: Areas <!-- was #x -->", "Areas", "keeps its"),
    ],
)
def test_a_fault_in_a_key_fails_at_its_line(old, new, blamed, message, tmp_path):
    page = PAGE.replace(old, new)
    [failure] = failures_of(page, tmp_path)
    assert message in failure.message
    assert failure.line == line_of(page, blamed)


def files_with_a_secret(site):
    published = (p for p in site.rglob("*") if p.is_file() and "assets" not in p.parts)
    files = (p for p in published if b"secret" in p.read_bytes().lower())
    return {path.relative_to(site).as_posix() for path in files}


@pytest.mark.build
def test_a_key_is_published_only_on_request(tmp_path, monkeypatch):
    pages = {"shapes/squares.md": PAGE}
    site = build_book(tmp_path, pages, jupyter=True)
    own = {name for name in files_with_a_secret(site) if not name.startswith("jupyter")}
    assert own == set()
    assert (site / "shapes/squares/shapes-squares-areas.ipynb.json").exists()

    monkeypatch.setenv("MLNOTES_KEYS", "true")
    assert files_with_a_secret(build_book(tmp_path, pages)) == {
        "shapes/squares/index.html",
        "shapes/squares/squares.ipynb",
        "search/search_index.json",
        "reference/results/index.html",
    }

    monkeypatch.delenv("MLNOTES_KEYS")
    assert files_with_a_secret(build_book(tmp_path, pages)) == set()


@pytest.mark.build
def test_the_latex_and_links_of_a_hidden_key_are_checked(tmp_path, caplog):
    page = PAGE.replace("$a^2 + b^2$", r"$\nosuch$").replace("(#squares)", "(#cubes)")
    with pytest.raises(Abort):
        build_book(tmp_path, {"page.md": page})
    assert f"page.md:{line_of(page, 'Secretly')}: bad LaTeX" in caplog.text
    assert "broken link #cubes" in caplog.text
    assert "older" not in caplog.text
