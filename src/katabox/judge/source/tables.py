"""How many of a test's rows the learner wrote out, rather than had a program generate.

Tables take too many forms to be read one by one. So rows count as written unless something is seen
to generate them, through any variables and functions. Then only the rows that it starts from count.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .sources import Function, last_name, outside_functions
from .tests_source import TestFiles, is_fixture

ROWS_KEYWORDS = ("argvalues", "params")
GENERATORS = {"range", "product", "permutations", "combinations", "random", "itertools", "string"}
READERS = {"open", "read_text"}  # A data file's rows are written, however it is read.
FOR_EVERY_TEST = ("pytestmark", "pytest_generate_tests")


class Written(NamedTuple):
    rows: int
    names: set[str]  # Where more may be.
    multiplies: bool  # It has a `while`, or crosses one table with another.


class Tables:
    def __init__(self, files: TestFiles) -> None:
        self.files, sources = files, files.sources
        self.known: dict[str, Written] = {}
        self.statements: dict[str, list[ast.AST]] = {}  # By the name that they give rows to.
        for file in sources.trees.keys() - files.katas_files:
            for scope in (
                n for n in sources.nodes(file) if isinstance(n, ast.Module | ast.ClassDef)
            ):
                for statement in scope.body:
                    for name in filled_by(statement):
                        self.statements.setdefault(name, []).append(statement)

    def rows_written(self, function: str, rows: int) -> int:
        """Return how many of the function's rows count as written, and at least 1."""
        file, *path = function.split("::")
        test, scopes = self.files.located(file, path)
        if test is None:
            return 1
        marked = [test, *filter(is_fixture, self.files.nodes_reached(test)), *scopes]
        found = [written_in(m for node in marked for m in getattr(node, "decorator_list", ()))]
        names = [*found[0].names.union(FOR_EVERY_TEST)]
        for name in names:  # It grows as it goes.
            if name not in self.known:
                self.known[name] = written_in(self.statements.get(name, ()))
            found.append(self.known[name])
            names += self.known[name].names.difference(names)
        is_generated = GENERATORS.intersection(names) or any(each.multiplies for each in found)
        if READERS.intersection(names) or not is_generated:
            return rows
        return max(1, min(rows, sum(each.rows for each in found)))


def written_in(nodes: Iterable[ast.AST]) -> Written:
    rows, waiting = 0, list(nodes)
    parts = [part for node in waiting for part in ast.walk(node)]
    while waiting:
        node = waiting.pop()
        rows += len(getattr(node, "keys" if isinstance(node, ast.Dict) else "elts", ()))
        waiting += sources_of_rows(node)
    loops = sum(isinstance(part, ast.For | ast.comprehension) for part in parts)
    tables = sum(isinstance(part, ast.Call) and last_name(part) == "parametrize" for part in parts)
    multiplies = max(loops, tables) > 1 or any(isinstance(part, ast.While) for part in parts)
    return Written(rows, set(map(last_name, parts)) - {""}, multiplies)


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
