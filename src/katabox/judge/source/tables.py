"""How many of a test's rows the learner wrote out, rather than had a program generate.

Tables take too many forms to be read one by one. So rows count as written unless something is seen
to generate them, through any variables and functions. Then only the rows that it starts from count.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .names import is_set
from .sources import Function, last_name, outside_functions
from .tests_source import TestFiles, is_fixture

ROWS_KEYWORDS = ("argvalues", "params")
GENERATORS = {"range", "product", "permutations", "combinations", "random", "itertools", "string"}
FOR_EVERY_TEST = ("pytestmark", "pytest_generate_tests")
Loop = ast.For | ast.comprehension


class Written(NamedTuple):
    rows: int
    names: set[str]  # Where more may be.
    multiplies: bool  # It has an open-ended `while`, or crosses one table with another.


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
        if GENERATORS.isdisjoint(names) and not any(each.multiplies for each in found):
            return rows
        return max(1, min(rows, sum(each.rows for each in found)))


def written_in(nodes: Iterable[ast.AST]) -> Written:
    parts = list(all_sources(nodes))
    rows = sum(len(getattr(n, "keys" if isinstance(n, ast.Dict) else "elts", ())) for n in parts)
    tables = sum(isinstance(part, ast.Call) and last_name(part) == "parametrize" for part in parts)
    names = names_of(part for part in parts if not isinstance(part, ast.Call))
    return Written(rows, names, tables > 1 or any(map(multiplies, parts)))


def names_of(nodes: Iterable[ast.AST]) -> set[str]:
    return set(map(last_name, nodes)) - {""}


def multiplies(node: ast.AST) -> bool:
    if isinstance(node, ast.While):
        is_to_a_tables_end = "len" in names_of(getattr(node.test, "comparators", ()))
        return not (is_to_a_tables_end or "readline" in names_of(ast.walk(node)))
    inner = getattr(node, "generators", [])[1:]
    if isinstance(node, ast.For):
        inner = [n for n in all_sources(adding_rows(node.body)) if isinstance(n, Loop)]
    if not inner:
        return False
    items = names_of(filter(is_set, ast.walk(node)))
    return not all(unpacks(loop.iter, items) for loop in inner)


def unpacks(table: ast.expr, items: set[str]) -> bool:
    """Whether an inner loop goes through an outer one's item, and does not just start at it."""
    match table:
        case ast.Subscript(whole, ast.Slice()) | ast.Call(ast.Name("range"), [*_, whole]):
            table = whole
    return not items.isdisjoint(names_of(ast.walk(table)))


def all_sources(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        waiting += sources_of_rows(node)


def sources_of_rows(node: ast.AST) -> Iterable[ast.AST]:
    """Leave out a test's ids, what a loop makes of each item, and a range over a table's places."""
    match node:
        case ast.Call(_, arguments, keywords) if last_name(node) in ("parametrize", "fixture"):
            return [*arguments[1:2], *(k.value for k in keywords if k.arg in ROWS_KEYWORDS)]
        case ast.Call(ast.Name("range"), limits) if "len" in names_of(limits):
            return limits
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return node.generators
        case ast.comprehension(_, items):
            return [items]
        case ast.For(_, items, body):
            return [items, *adding_rows(body)]
        case ast.Assign(_, value):
            return [value]
    return ast.iter_child_nodes(node)


def adding_rows(body: list[ast.stmt]) -> Iterator[ast.AST]:
    """Yield the parts of a loop's body that may add more than one row."""
    of_one_row = {name for line in body if isinstance(line, ast.Assign) for name in filled_by(line)}
    for line in body:
        match line:
            case ast.For() | ast.While() if of_one_row.isdisjoint(filled_by(line)):
                yield line
            case ast.If(_, then, otherwise):
                yield from adding_rows(then + otherwise)
            case ast.AugAssign(_, _, more) | ast.Expr(ast.Call(ast.Attribute(_, "extend"), [more])):
                if not isinstance(more, ast.List):
                    yield more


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
