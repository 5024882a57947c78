"""How many of a test's rows the learner wrote out, rather than had a program generate.

Tables take too many forms to be read one by one. So every written row that a test's parameters
can come from counts, through any variables and functions. Too many cost nobody a point.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from katabox.protocol.work import base_name

from .sources import Function, last_name, outside_functions
from .tests_source import TestFiles, is_fixture

ROWS_KEYWORDS = ("argvalues", "params")
FOR_EVERY_TEST = ("pytestmark", "pytest_generate_tests")


class Written(NamedTuple):
    rows: int
    names: set[str]  # Where more may be.


class Tables:
    def __init__(self, files: TestFiles) -> None:
        self.files, sources = files, files.sources
        self.data = {base_name(f): sources.work[f] for f in sources.work if f not in sources.trees}
        self.known: dict[str, Written] = {}
        self.statements: dict[str, list[ast.AST]] = {}  # By the name that they give rows to.
        for file in sources.trees.keys() - files.katas_files:
            for scope in (
                n for n in sources.nodes(file) if isinstance(n, ast.Module | ast.ClassDef)
            ):
                for statement in scope.body:
                    for name in filled_by(statement):
                        self.statements.setdefault(name, []).append(statement)

    def rows_written(self, function: str) -> int:
        file, *path = function.split("::")
        test, scopes = self.files.located(file, path)
        tests = [test] if test else []
        fixtures = [n for test in tests for n in self.files.nodes_reached(test) if is_fixture(n)]
        marked = [*tests, *fixtures, *scopes]
        rows, names = self.read(m for node in marked for m in getattr(node, "decorator_list", ()))
        waiting = [*names.union(FOR_EVERY_TEST)]
        for name in waiting:  # It grows as it goes.
            if name not in self.known:
                self.known[name] = self.read(self.statements.get(name, ()))
            rows += self.known[name].rows
            waiting += self.known[name].names.difference(waiting)
        return rows

    def read(self, nodes: Iterable[ast.AST]) -> Written:
        rows, names, waiting = 0, set[str](), list(nodes)
        while waiting:
            node = waiting.pop()
            rows += self.rows_in(node)
            names |= {last_name(node)} - {""}
            waiting += sources_of_rows(node)
        return Written(rows, names)

    def rows_in(self, node: ast.AST) -> int:
        match node:
            case ast.List(rows) | ast.Tuple(rows) | ast.Set(rows) | ast.Dict(_, rows):
                return len(rows)
            case ast.Yield():
                return 1
            case ast.Constant(str(text)) if base_name(text) in self.data:
                return len(self.data[base_name(text)])  # It has no more rows than bytes.
            case ast.Constant(str(text)):
                return text.count("\n")
        return 0


def sources_of_rows(node: ast.AST) -> Iterable[ast.AST]:
    """Leave out a test's ids, and what a loop makes of each item."""
    match node:
        case ast.Call(_, arguments, keywords) if last_name(node) in ("parametrize", "fixture"):
            return [*arguments[1:2], *(k.value for k in keywords if k.arg in ROWS_KEYWORDS)]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return [loop.iter for loop in node.generators]
        case ast.For(_, items, body):
            return [items, *(line for line in body if isinstance(line, ast.For))]
        case ast.Assign(_, value):
            return [value]
    return ast.iter_child_nodes(node)


def filled_by(statement: ast.stmt) -> Iterator[str]:
    """Yield the names that it defines, sets or adds to."""
    if isinstance(statement, Function | ast.ClassDef):
        yield statement.name
        return
    for node in (statement, *outside_functions(statement)):
        match node:
            case ast.Assign(targets):
                yield from (last_name(getattr(target, "value", target)) for target in targets)
            case ast.AnnAssign(target) | ast.AugAssign(target):
                yield last_name(target)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "update"))):
                yield name
