import re
import subprocess
import sys

import matplotlib
import pytest

from mlnotes.book.running import runner
from mlnotes.book.running.output import CUT_NOTICE, OUTPUT_LIMIT


def run(code):
    return runner.run(code, runner.new_namespace())


def test_text_and_typeset_values_come_in_order():
    parts = run("import sympy as sp\nprint('a')\nsp.sqrt(2)\n3")
    shown = [(part.kind, part.text, part.markup) for part in parts]
    assert shown == [
        ("text", "a\n", ""),
        ("math", "sqrt(2)\n", r"\sqrt{2}"),
        ("text", "3\n", ""),
    ]


def test_numpy_numbers_print_plainly():
    assert run("import numpy as np\nnp.float64(3.49)")[0].text == "3.49\n"


def test_a_traceback_holds_only_the_readers_lines():
    [error] = run("import json\ndef f():\n    json.loads('')\nf()\nprint('never')")
    assert error.text.splitlines()[:2] == [
        "Line 4: f()",
        "Line 3, in f: json.loads('')",
    ]
    assert error.text.splitlines()[2].startswith("JSONDecodeError: Expecting value")


def test_a_syntax_error_gives_its_line():
    assert (
        run("a = 1\nb = = 2")[0].text
        == "Line 2: b = = 2\nSyntaxError: invalid syntax\n"
    )


def test_a_flood_is_cut():
    [part] = run("for _ in range(100_000): print('abc')")
    assert part.text == "abc\n" * (OUTPUT_LIMIT // 4) + CUT_NOTICE


def test_isolation_undoes_changes_made_through_the_pages_functions():
    namespace = runner.new_namespace()
    runner.run("items = []\ndef add(): items.append(1)", namespace)
    with runner.isolated(namespace):
        assert runner.run("add(); new = 1; items", namespace)[0].text == "[1]\n"
    assert namespace["items"] == []
    assert "new" not in namespace


def test_a_line_of_another_example_is_told_apart():
    namespace = runner.new_namespace()
    runner.run("def f():\n    return 1 / 0", namespace)
    [error] = runner.run("def g(): f()\ng()", namespace)
    assert error.text.splitlines()[:3] == [
        "Line 2: g()",
        "Line 1, in g: def g(): f()",
        "Line 2 of an earlier example, in f: return 1 / 0",
    ]


def picture(drawing):
    start = "import matplotlib.pyplot as plt\nfrom mlnotes import plots\n"
    with matplotlib.rc_context():
        [figure] = run(start + drawing)
    return figure.markup


def test_a_figure_in_the_books_colours_follows_the_palette_and_never_varies():
    drawing = "plots.subplots()[1].plot([1, 2], color=plots.FIT, label='k')"
    svg = picture(drawing)
    assert "stroke: var(--plot-cc4a00, #cc4a00)" in svg
    assert "background" not in svg
    assert svg == picture(drawing)


@pytest.mark.parametrize(
    ("drawing", "kept"),
    [
        ("plots.subplots()[1].plot([1, 2], color='navy')", "stroke: #000080"),
        ("plots.subplots()[1].plot([1, 2], 'k--')", "stroke: #000000"),
        ("plots.subplots()[1].bar(1, 2, fc='w', ec='k')", "fill: #ffffff"),
        ("plots.subplots()[1].scatter(1, 2, c='white')", "fill: #ffffff"),
        ("plots.subplots()[1].imshow([[1, 2]])", "<image"),
        ("plt.pcolormesh([[0, 1]], cmap='gray')", "fill: #ffffff"),
        ("plt.style.use('dark_background')\nplt.axes()", "stroke: #ffffff"),
        ("plt.style.use('ggplot')\nplots.subplots()", "fill: #e5e5e5"),
    ],
)
def test_a_figure_in_other_colours_keeps_them_and_its_background(drawing, kept):
    svg = picture(drawing)
    assert kept in svg
    assert "var(" not in svg
    assert "background: #ffffff" in svg


def test_a_label_outside_the_axes_is_not_cut_off():
    svg = picture("plt.figure(figsize=(2, 2))\nplt.text(3, 0, 'far out')")
    assert float(re.search(r'width="([\d.]+)pt"', svg)[1]) > 2 * 2 * 72


def test_the_runner_needs_no_more_than_the_standard_library():
    code = (
        "import sys, numpy; before = set(sys.modules)\n"
        "import mlnotes.book.running.session\n"
        "new = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(new - set(sys.stdlib_module_names))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True)
        == "{'mlnotes'}\n"
    )
