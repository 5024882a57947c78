"""How many of a test's rows the learner wrote out, rather than had a program generate."""

import ast
from collections.abc import Iterator

from .sources import last_name
from .tests_source import TestFiles

ROWS_KEYWORDS = ("argvalues", "params")


def rows_written(files: TestFiles, function: str) -> int:
    file, *path = function.split("::")
    test, scopes = files.located(file, path)
    nodes = [*files.nodes_reached(test)] if test else []
    nodes += [mark for scope in scopes for mark in getattr(scope, "decorator_list", ())]
    return sum(length(table, files, frozenset()) for node in nodes for table in tables_given(node))


def tables_given(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.Call) and last_name(node) in ("parametrize", "fixture"):
        yield from node.args[1:2]
        yield from (keyword.value for keyword in node.keywords if keyword.arg in ROWS_KEYWORDS)


def length(node: ast.AST, files: TestFiles, followed: frozenset[str]) -> int:
    """Return the length of the written table behind an expression, or 0 if there is none."""

    def lengths(*nodes: ast.AST) -> list[int]:
        return [length(each, files, followed) for each in nodes]

    match node:
        case ast.List(rows) | ast.Tuple(rows) | ast.Set(rows):
            return sum(sum(lengths(r.value)) if isinstance(r, ast.Starred) else 1 for r in rows)
        case ast.Dict(rows):
            return len(rows)
        case ast.BinOp(left, _, right):
            return sum(lengths(left, right))
        case ast.ListComp(_, loops) | ast.GeneratorExp(_, loops):
            return sum(lengths(*(loop.iter for loop in loops)))
        case ast.Call(function, arguments):  # Such as `zip(A, B)`, `ROWS.items()` or `rows()`.
            return max(lengths(function, *arguments))
        case ast.Name(name) | ast.Attribute(_, name) if name not in followed:
            values = [*values_of(name, files), *ast.iter_child_nodes(node)]
            return max((length(value, files, followed | {name}) for value in values), default=0)
    return 0


def values_of(name: str, files: TestFiles) -> Iterator[ast.expr]:
    """Yield what is assigned to this name, and what a function of this name returns."""
    for node in (node for file in files.sources.trees for node in files.sources.nodes(file)):
        match node:
            case ast.Assign([ast.Name(target)], value) if target == name:
                yield value
            case ast.AnnAssign(ast.Name(target), _, ast.expr() as value) if target == name:
                yield value
            case ast.FunctionDef(target) if target == name:
                yield from (
                    n.value for n in ast.walk(node) if isinstance(n, ast.Return) and n.value
                )
