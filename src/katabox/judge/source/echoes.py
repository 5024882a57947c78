"""Assertions that expect nothing: they put the same inputs through the kata and a learner's helper.

The sandbox's `Twins` sees a helper that takes the kata's own arguments, wherever its answer goes.
Only the source shows one that takes them reordered or converted, or gives a part of the answer.
"""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import permutations
from typing import NamedTuple

from .sources import Function, last_name
from .tests_source import TestFiles


class Echo(NamedTuple):
    file: str
    line: int
    column: int
    helper: str
    name: str  # The kata's.


def echoes_in(files: TestFiles) -> list[Echo]:
    if not (helpers := files.helpers):
        return []
    return [
        echo
        for file in files.checking_files
        for function in files.sources.nodes(file)
        if isinstance(function, Function)
        for echo in Reading(function, files, helpers).echoes(file)
    ]


class Reading:
    """One function's expressions, with each variable that is set just once read as its value."""

    def __init__(self, function: Function, files: TestFiles, helpers: Collection[str]) -> None:
        self.nodes, self.helpers = list(ast.walk(function)), helpers
        self.katas_names = files.lesson.exercise.names
        self.modules = {"pytest", "math", *files.module_aliases}
        names = (node for node in self.nodes if isinstance(node, ast.Name))
        times_set = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        times_set.update(node.arg for node in self.nodes if isinstance(node, ast.arg))
        self.values = {
            target.id: node.value
            for node in self.nodes
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name) and times_set[target.id] == 1
        }

    def echoes(self, file: str) -> Iterator[Echo]:
        for node in (node for node in self.nodes if isinstance(node, ast.stmt)):
            for one, other in permutations(sides_of(node), 2):
                asked, helped = self.calls(one, self.katas_names), self.calls(other, self.helpers)
                is_apart = asked and helped and not self.calls(other, self.katas_names)
                if is_apart and self.inputs(*asked) == self.inputs(other):
                    helper, name = last_name(helped[0]), last_name(asked[0])
                    yield Echo(file, node.lineno, node.col_offset, helper, name)

    def calls(self, side: ast.expr, names: Collection[str]) -> list[ast.Call]:
        return [n for n in self.parts(side) if isinstance(n, ast.Call) and last_name(n) in names]

    def inputs(self, *expressions: ast.expr) -> set[str]:
        """Return the variables and constants that these are worked out from."""
        parts = (part for expression in expressions for part in self.parts(expression))
        return {ast.unparse(part) for part in parts if is_an_input(part)} - self.modules

    def parts(self, node: ast.AST, followed: Collection[str] = ()) -> Iterator[ast.AST]:
        if isinstance(node, ast.Name) and node.id in self.values and node.id not in followed:
            yield from self.parts(self.values[node.id], {*followed, node.id})
            return
        yield node
        for operand in operands_of(node):
            yield from self.parts(operand, followed)


def sides_of(node: ast.stmt) -> list[ast.expr]:
    match node:
        case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right])):
            return [left, right]
        case ast.Expr(ast.Call(ast.Attribute(_, method), sides)) if method.endswith("Equal"):
            return sides[:2]
    return []


def is_an_input(node: ast.AST) -> bool:
    is_of_self = isinstance(node, ast.Attribute) and last_name(node.value) == "self"
    return is_of_self or isinstance(node, ast.Name | ast.Constant)


def operands_of(node: ast.AST) -> list[ast.AST]:
    """Leave out a function's name, a tolerance, and the fixed text between an f-string's values."""
    match node:
        case ast.Call(function, arguments, keywords):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            return [*owner, *arguments, *([] if last_name(node) == "approx" else keywords)]
        case ast.JoinedStr(pieces):
            return [piece.value for piece in pieces if isinstance(piece, ast.FormattedValue)]
    return [] if is_an_input(node) else list(ast.iter_child_nodes(node))
