"""Assertions that expect nothing: they put the same inputs through the kata and a learner's helper.

The sandbox's `Twins` sees a helper that takes the kata's own arguments, wherever its answer goes.
Only the source shows one that takes them reordered or converted, or gives a part of the answer.
"""

import ast
from collections import Counter
from collections.abc import Callable, Collection, Iterator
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
    if not files.helpers and len(files.own_files) < 2:
        return []
    return [
        echo
        for file in files.checking_files
        for function in files.sources.nodes(file)
        if isinstance(function, Function)
        for echo in Reading(function, files).echoes(file)
    ]


class Reading:
    """One function's expressions, with each variable that is set just once read as its value."""

    def __init__(self, function: Function, files: TestFiles) -> None:
        self.nodes, self.files = list(ast.walk(function)), files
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
                asked, helped = self.uses(one, self.is_the_kata), self.uses(other, self.is_a_helper)
                is_apart = asked and helped and not self.uses(other, self.is_the_kata)
                if is_apart and self.inputs(*asked) == self.inputs(other):
                    helper, name = last_name(helped[0]), last_name(asked[0])
                    yield Echo(file, node.lineno, node.col_offset, helper, name)

    def uses(self, side: ast.expr, is_wanted: Callable[[str, str], bool]) -> list[ast.AST]:
        """Return the calls and the properties that are wanted, by their module and their name."""
        parts = (part for part in self.parts(side) if isinstance(part, ast.Call | ast.Attribute))
        return [part for part in parts if is_wanted(*self.origin(getattr(part, "func", part)))]

    def origin(self, node: ast.AST) -> tuple[str, str]:
        tested, name = self.files.lesson.tested_module, last_name(node)
        if isinstance(node, ast.Attribute):
            return self.files.module_aliases.get(last_name(node.value), tested), name
        imports = self.files.imports
        return next(
            ((m, a.name) for m, a in imports if name == (a.asname or a.name)), (tested, name)
        )

    def is_the_kata(self, module: str, name: str) -> bool:
        lesson = self.files.lesson
        return name in lesson.exercise.names and module == lesson.tested_module

    def is_a_helper(self, module: str, name: str) -> bool:
        is_a_namesake = name in self.files.lesson.exercise.names and not self.is_the_kata(
            module, name
        )
        return is_a_namesake or name in self.files.helpers

    def inputs(self, *expressions: ast.AST) -> set[str]:
        """Return the variables and constants that these are worked out from."""
        parts = (part for expression in expressions for part in self.parts(expression))
        found = {ast.unparse(part) for part in parts if is_an_input(part)}
        return found - {"self", "pytest", "math", *self.files.module_aliases}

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
