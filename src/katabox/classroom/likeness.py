"""Fingerprints for pointing out copies. They never change a score."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from itertools import zip_longest

from katabox.packs.lesson import Lesson

from .submissions.scripts import Script, parsed

SHORTEST_TELLING_CODE = 40  # In nodes. Honest students arrive at anything shorter by themselves.


def shape(node: ast.AST, own_names: dict[str, int]) -> Iterator[object]:
    """Yield the code without its docstrings, type hints and the names that its author chose."""
    waiting: list[object] = [node]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        elif isinstance(item, ast.arg):
            yield own_names.setdefault(item.arg, len(own_names))
        elif isinstance(item, ast.Name):
            if isinstance(item.ctx, ast.Store):
                own_names.setdefault(item.id, len(own_names))
            yield own_names.get(item.id, item.id)
        elif not isinstance(item, ast.AST):
            yield hex(item) if type(item) is int else item  # A huge number has no decimal form.
        elif not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant)):
            yield type(item).__name__
            hints = ("returns", "annotation")
            waiting += [value for name, value in ast.iter_fields(item) if name not in hints][::-1]


@cache
def reference_of(lesson: Lesson) -> tuple[list[object], list[str]]:
    """Return the reference's shape, and the docstrings that a copy must also have."""
    tree = ast.parse(lesson.solution)
    if sum(1 for _ in ast.walk(tree)) >= SHORTEST_TELLING_CODE:
        return list(shape(tree, {})), []
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    docstrings = [text.splitlines()[0] for text in map(ast.get_docstring, functions) if text]
    return list(shape(tree, {})), docstrings


def is_the_reference(lesson: Lesson, code: Script) -> bool:
    theirs, docstrings = reference_of(lesson)
    if code.tree is None or not all(line in code.text for line in docstrings):
        return False
    return all(a == b for a, b in zip_longest(shape(code.tree, {}), theirs, fillvalue=...))


def tests_in(tree: ast.Module | None) -> dict[str, str]:
    """Return each test's name by its shape."""
    body = tree.body if tree else []
    members = [
        m for node in body for m in (node.body if isinstance(node, ast.ClassDef) else [node])
    ]
    tests = [m for m in members if isinstance(m, ast.FunctionDef) and m.name.startswith("test")]
    shapes = (ast.Module([*test.decorator_list, *test.body], []) for test in tests)  # type: ignore[list-item]
    return {repr(list(shape(s, {}))): test.name for s, test in zip(shapes, tests, strict=True)}


@cache
def supplied_tests(lesson: Lesson) -> dict[str, str]:
    return tests_in(parsed(lesson.first_test))


def own_tests_print(lesson: Lesson, files: Iterable[Script]) -> str | None:
    """Order and names do not count, but a single test must have the same name too."""
    tests = {s: name for file in files if file.has_tests for s, name in tests_in(file.tree).items()}
    own = sorted(item for item in tests.items() if item[0] not in supplied_tests(lesson))
    telling = own if len(own) == 1 else [test for test, _ in own]
    return sha256(ascii(telling).encode()).hexdigest() if own else None
