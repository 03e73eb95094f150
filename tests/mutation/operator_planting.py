"""Putting a fault into code that is already imported, and never into its file.

Importing the package and collecting its tests anew would take far longer than most
faults take to catch.
"""

import ast
import gc
import sys
from collections import defaultdict
from types import CodeType, FunctionType

import mlnotes
from tests.mutation.operator_faults import replaced


def live_functions():
    """Every function in this process, methods and properties too, by its file."""
    for name in mlnotes.__all__:  # a method is otherwise imported on its first use
        getattr(mlnotes, name)
    functions = defaultdict(list)
    for thing in gc.get_objects():
        if type(thing) is FunctionType:
            functions[thing.__code__.co_filename].append(thing)
    return functions


def plant(fault, functions):
    """Change this process for good. `functions` is from `live_functions`."""
    file = str(fault.path)
    tree = replaced(fault.tree, fault.right, fault.wrong)
    if fault.lines is None:
        _rebind_constant(fault, tree)
        return
    before, after = (_codes(compile(t, file, "exec")) for t in (fault.tree, tree))
    new_code = dict(zip(before, after, strict=True))
    for function in functions[file]:
        function.__code__ = new_code[function.__code__]


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _rebind_constant(fault, tree):
    """Give a constant its wrong value, in each module that has imported it too."""
    (statement,) = (s for s in tree.body if fault.wrong in ast.walk(s))
    (target,) = statement.targets
    modules = [getattr(module, "__dict__", {}) for module in sys.modules.values()]
    home = next(names for names in modules if names.get("__file__") == str(fault.path))
    right, wrong = home[target.id], eval(ast.unparse(statement.value), home)
    for names in modules:
        if names.get(target.id) is right:
            names[target.id] = wrong
