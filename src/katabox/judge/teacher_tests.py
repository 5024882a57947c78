"""One of the teacher's tests, rewritten as plain statements that a learner can read and paste."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any

from katabox.packs.lesson import Lesson

Function = ast.FunctionDef | ast.AsyncFunctionDef

ASSERTIONS = {
    "Equal": "A == B",
    **dict.fromkeys(["ListEqual", "DictEqual", "SetEqual", "TupleEqual"], "A == B"),
    "MultiLineEqual": "A == B",
    "NotEqual": "A != B",
    "True": "A",
    "False": "not A",
    "Is": "A is B",
    "IsNot": "A is not B",
    "IsNone": "A is None",
    "IsNotNone": "A is not None",
    "In": "A in B",
    "NotIn": "A not in B",
    "IsInstance": "isinstance(A, B)",
    "Less": "A < B",
    "LessEqual": "A <= B",
    "Greater": "A > B",
    "GreaterEqual": "A >= B",
}
SET_UP = ("setUpClass", "setup_class", "setUp", "setup_method")
OWNERS = ("self", "cls")


def body_of(lesson: Lesson, case: str, row: str = "") -> str:
    """Return the test's lines, after whatever they use. `row` sets a parametrized test's values."""
    file, *path = case.partition("[")[0].split("::")
    tree = parsed(lesson.hidden_files[file])
    members = members_of(tree, path[-2]) if len(path) > 1 else tree.body
    test = next((m for m in reversed(members) if getattr(m, "name", "") == path[-1]), None)
    if not isinstance(test, Function):  # It was made while the file ran.
        return f"# {case}"
    set_up = [m for name in SET_UP for m in members if getattr(m, "name", "") == name]
    conftest = parsed(lesson.hidden_files.get("conftest.py", b""))
    shared = [part for node in (*conftest.body, *tree.body) for part in opened(node, lesson)]
    shared += [] if members is tree.body else [m for m in members if m not in (*set_up, test)]
    owners = [node for node in tree.body if getattr(node, "name", "") in path[:-1]]
    lines: list[Any] = [line for f in set_up for line in without_docstring(f)]
    lines += under_patches(test, owners)
    given = {line.partition(" = ")[0] for line in row.split("\n")}
    definitions = [node for node in shared if not is_supplied(node, lesson)]
    lines = [Plain().visit(deepcopy(line)) for line in lines]
    before = needed(definitions, lines, given)
    text = ast.unparse(ast.fix_missing_locations(ast.Module([*before, *lines], [])))
    text = "\n".join(filter(None, [row, *text.split("\n")]))
    return f"import unittest\n{text}" if "unittest." in text else text


@cache
def parsed(source: bytes) -> ast.Module:
    return ast.parse(source)


def members_of(tree: ast.Module, name: str) -> list[ast.stmt]:
    """Return a class's members, after those that it inherits within its file."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == name:
            bases = {ast.unparse(base) for base in node.bases} - {name}
            return [*(m for base in sorted(bases) for m in members_of(tree, base)), *node.body]
    return []


def without_docstring(function: Any) -> list[ast.stmt]:
    lines = function.body[ast.get_docstring(function) is not None :]
    return [line for line in lines if not ast.unparse(line).startswith("super()")]


def under_patches(test: Function, owners: list[Any]) -> list[ast.stmt]:
    """Each `@patch` of a test or its class becomes a `with`, which names the mock as it did."""
    marks = [mark for each in (test, *owners) for mark in reversed(each.decorator_list)]
    names = (argument.arg for argument in test.args.args if argument.arg not in OWNERS)
    items = []
    for mark in marks:
        if isinstance(mark, ast.Call) and "patch" in ast.unparse(mark.func).split("."):
            name = next(names, None) if makes_a_mock(mark) else None
            items.append(ast.withitem(mark, ast.Name(name, ast.Store()) if name else None))
    lines = without_docstring(test)
    return [ast.With(items, lines, lineno=test.lineno)] if items else lines


def makes_a_mock(patch: ast.Call) -> bool:
    """It makes none when it is given the new value."""
    targets = {"patch": 1, "object": 2}.get(ast.unparse(patch.func).rpartition(".")[2])
    return len(patch.args) == targets and all(keyword.arg != "new" for keyword in patch.keywords)


def opened(node: ast.stmt, lesson: Lesson) -> list[ast.stmt]:
    """A learner lacks the teacher's helper modules, so their lines stand in for an import."""
    is_plain = isinstance(node, ast.ImportFrom) and not any(a.asname for a in node.names)
    helper = lesson.hidden_files.get(f"{getattr(node, 'module', '')}.py")
    return parsed(helper).body if is_plain and helper else [node]


def is_supplied(node: ast.stmt, lesson: Lesson) -> bool:
    """A learner's test file has pytest and the kata's names already."""
    if isinstance(node, ast.ImportFrom) and node.module == lesson.tested_module:
        return all(not alias.asname for alias in node.names)
    return isinstance(node, ast.Import) and [alias.name for alias in node.names] == ["pytest"]


def needed(definitions: list[ast.stmt], lines: list[ast.stmt], given: set[str]) -> list[ast.stmt]:
    """Return the definitions that the lines use, at any remove, in their order."""
    chosen: dict[int, list[ast.stmt]] = {}
    waiting = list(lines)
    while waiting:
        used = {n.id for n in ast.walk(waiting.pop()) if isinstance(n, ast.Name)} - given
        for place, node in enumerate(definitions):
            if place not in chosen and used.intersection(names_bound_by(node)) - {"unittest"}:
                chosen[place] = as_statements(Plain().visit(deepcopy(node)))
                waiting += chosen[place]
    return [statement for place in sorted(chosen) for statement in chosen[place]]


def names_bound_by(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, Function | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from ((alias.asname or alias.name).partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        stored = (n for n in ast.walk(node) if isinstance(n, ast.Name))
        yield from (name.id for name in stored if isinstance(name.ctx, ast.Store))


def as_statements(node: Any) -> list[ast.stmt]:
    """A fixture becomes its lines, and a variable that holds what it gives."""
    if not any("fixture" in ast.unparse(mark) for mark in getattr(node, "decorator_list", [])):
        return [node]
    lines: list[ast.stmt] = []
    for line in without_docstring(node):
        result = line.value if isinstance(line, ast.Expr) else line
        if isinstance(result, ast.Return | ast.Yield):
            value = ast.unparse(result.value) if result.value else "None"
            return lines + (ast.parse(f"{node.name} = {value}").body if value != node.name else [])
        lines.append(line)
    return lines


class Plain(ast.NodeTransformer):
    """Turns unittest's assertions into pytest's, and `self.name` into a variable."""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node  # Its `self` is its own.

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.args.args = [argument for argument in node.args.args if argument.arg not in OWNERS]
        marks = node.decorator_list
        node.decorator_list = [m for m in marks if not ast.unparse(m).endswith("method")]
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        call, kind = node.value, own_method(node.value).removeprefix("assert")
        if not isinstance(call, ast.Call):
            return self.generic_visit(node)
        given = [f"({ast.unparse(self.visit(deepcopy(argument)))})" for argument in call.args]
        if kind == "AlmostEqual" and len(given) > 1:
            named = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
            places = named.get("places", given[2] if given[2:] else "7")
            margin = named.get("delta", f"0.5 * 10 ** -{places}")
            nearly = f"pytest.approx({given[1]}, abs={margin})"
            return ast.parse(f"assert {given[0]} == {nearly}").body[0]
        if kind == "Raises" and len(given) > 1:
            inner = ast.unparse(self.visit(ast.Call(call.args[1], call.args[2:], call.keywords)))
            return ast.parse(f"with pytest.raises({given[0]}): {inner}").body[0]
        form = ASSERTIONS.get(kind, "")
        if form and len(given) > ("B" in form):
            filled = form.replace("A", "{0}").replace("B", "{1}").format(*given)
            return ast.parse(f"assert {filled}").body[0]
        return self.generic_visit(node)

    def visit_With(self, node: ast.With) -> Any:
        self_calls = [own_method(item.context_expr) for item in node.items]
        self.generic_visit(node)
        return node.body[0] if self_calls == ["subTest"] and len(node.body) == 1 else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        method = own_method(node)
        self.generic_visit(node)
        if method in ("assertRaises", "assertRaisesRegex") and node.args:
            match = [ast.keyword("match", pattern) for pattern in node.args[1:2]]
            if len(node.args) == 1 + (method == "assertRaisesRegex"):
                return ast.Call(ast.Name("pytest.raises"), node.args[:1], match)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        from unittest import TestCase

        if isinstance(node.value, ast.Name) and node.value.id in OWNERS:
            owner = "unittest.TestCase()." if hasattr(TestCase, node.attr) else ""
            return ast.Name(owner + node.attr, node.ctx)
        if node.attr == "exception" and isinstance(node.value, ast.Name):
            node.attr = "value"  # What `pytest.raises` calls it.
        return self.generic_visit(node)


def own_method(node: ast.AST) -> str:
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return called.removeprefix("self.") if called.startswith("self.") else ""
