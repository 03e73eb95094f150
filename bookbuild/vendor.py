"""The site's scripts, and what it takes from npm packages to need no other host."""

import re
from functools import partial
from pathlib import Path

from bookbuild import fonts
from bookbuild.distribution.cache import ensure, fingerprint
from bookbuild.distribution.commands import run

EDITOR = "assets/js/codemirror.entry.js"
JOINED_EDITOR = "assets/vendor/codemirror.js"
SCRIPTS = (
    "assets/js/main.js",
    "assets/js/output.js",
    "assets/js/cells/editor.js",
    "assets/js/working/board.js",
    "assets/js/exercises/answers.js",
    "assets/js/own-files.js",
    "assets/js/searching/finder.js",
    "assets/js/progress/progress.js",
)


def vendor_files(root: Path) -> dict[str, Path]:
    """Fonts and KaTeX with their licences, by their names under assets/vendor/."""
    modules = root / "node_modules"
    files = {
        "katex/LICENSE.txt": modules / "katex/LICENSE",
        "katex/katex.js": modules / "katex/dist/katex.mjs",
        "fonts/type.css": _cached_style_sheet(root),
    }
    for package, _ in fonts.TEXT_FAMILIES.values():
        licence = modules / "@fontsource" / package / "LICENSE"
        files[f"fonts/{package}-LICENSE.txt"] = licence
    return files | {f"fonts/{f.file.name}": f.file for f in fonts.faces(modules)}


def _cached_style_sheet(root: Path) -> Path:
    sources = [root / "package-lock.json", Path(fonts.__file__), Path(__file__)]
    folder = root / ".cache/fonts" / fingerprint(*map(Path.read_bytes, sources))
    write = partial(_write_style_sheet, root / "node_modules")
    return ensure(folder, write) / "type.css"


def _write_style_sheet(modules: Path, folder: Path) -> None:
    """KaTeX's styles, with the site's rules for every font in place of its own."""
    katex = (modules / "katex/dist/katex.min.css").read_text(encoding="utf-8")
    layout = re.sub(r"@font-face\{.*?\}", "", katex).replace("KaTeX_", fonts.PREFIX)
    rules = [rule for face in fonts.faces(modules) for rule in fonts.rules(face)]
    (folder / "type.css").write_text("\n".join([*rules, layout]), encoding="utf-8")


def scripts(root: Path, docs: Path) -> dict[str, Path]:
    """Each script joined with all that it imports, by its name in the site.

    Fetched one by one, the modules would keep a slow phone waiting for seconds.
    """
    ours = sorted((docs / "assets/js").rglob("*.js"))
    sources = [
        root / "package-lock.json",
        Path(__file__),
        root / "docs" / EDITOR,
        *ours,
    ]
    folder = root / ".cache/scripts" / fingerprint(*map(Path.read_bytes, sources))
    ensure(folder, partial(_write_scripts, root, docs))
    return {name: folder / name for name in [*SCRIPTS, JOINED_EDITOR]}


def _write_scripts(root: Path, docs: Path, folder: Path) -> None:
    modules = root / "node_modules"

    def join(source: Path, name: str, *options: str) -> None:
        options += "--bundle", "--minify", "--format=esm", "--target=safari16.4"
        target = f"--outfile={folder / name}"
        run(f"join {source}", modules / ".bin/esbuild", source, target, *options)

    for name in SCRIPTS:
        join(docs / name, name)
    licence = (modules / "@codemirror/view/LICENSE").read_text(encoding="utf-8")
    banner = f"--banner:js=/* CodeMirror and Lezer\n{licence}*/"
    join(root / "docs" / EDITOR, JOINED_EDITOR, banner)
