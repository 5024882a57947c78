"""Assertions that expect nothing: they put the same inputs through the kata and a learner's helper.

The sandbox's `Twins` sees a helper that takes the kata's own arguments, wherever its answer goes.
Only the source shows one that takes them reordered or converted, or gives a part of the answer.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, permutations
from typing import NamedTuple

from katabox.protocol.work import module_name

from .names import is_stored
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
        times_set = Counter(node.id for node in self.nodes if is_stored(node))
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
                if is_apart and (inputs := self.inputs(*asked)) and inputs == self.inputs(other):
                    (module, helper), (_, name) = self.origin(helped[0]), self.origin(asked[0])
                    helper = f"{module}.{helper}" if helper == name else helper
                    yield Echo(file, node.lineno, node.col_offset, helper, name)

    def uses(self, side: ast.AST, is_wanted: Callable[[str, str], bool]) -> list[ast.AST]:
        """Return the calls and the properties that are wanted, by their module and their name."""
        parts = (part for part in self.parts(side) if isinstance(part, ast.Call | ast.Attribute))
        return [part for part in parts if is_wanted(*self.origin(part))]

    def origin(self, node: ast.AST) -> tuple[str, str]:
        node, files = getattr(node, "func", node), self.files
        tested, name = files.lesson.tested_module, last_name(node)
        if isinstance(node, ast.Attribute):
            return files.module_aliases.get(last_name(node.value), tested), name
        named = ((m, a.name) for m, a in files.imports if name == (a.asname or a.name))
        starred = ((m, name) for m, a in files.imports if a.name == "*" and files.defines(m, name))
        return next(chain(named, starred), (tested, name))

    def is_the_kata(self, module: str, name: str) -> bool:
        lesson = self.files.lesson
        return name in lesson.exercise.names and module == lesson.tested_module

    def is_a_helper(self, module: str, name: str) -> bool:
        """A module that the code does not import serves the tests, and may hold their answers."""
        files = self.files
        is_own = name in files.helpers or name in files.lesson.exercise.names
        is_in_the_code = module in map(module_name, files.katas_files)
        is_own_code = is_own and is_in_the_code and not self.is_the_kata(module, name)
        return is_own_code or name in files.copies

    def is_code(self, module: str, name: str) -> bool:
        return self.is_the_kata(module, name) or self.is_a_helper(module, name)

    def inputs(self, *expressions: ast.AST) -> set[str]:
        """Return the variables and constants that these are worked out from."""
        parts = list(self.parts(*expressions, is_whole=self.is_an_input))
        loops = [part.target for part in parts if isinstance(part, ast.comprehension)]
        found = {ast.unparse(part) for part in parts if self.is_an_input(part)}
        found -= {last_name(name) for target in loops for name in ast.walk(target)}
        return found - {"self", "pytest", "math", *self.files.module_aliases}

    def is_an_input(self, node: ast.AST) -> bool:
        """`case.basket` and `case.price` are two inputs, but a part of an answer is none."""
        if isinstance(node, ast.Attribute | ast.Subscript):
            return not self.uses(node, self.is_code)
        return isinstance(node, ast.Name | ast.Constant)

    def parts(
        self, *expressions: ast.AST, is_whole: Callable[[ast.AST], bool] = lambda _: False
    ) -> Iterator[ast.AST]:
        waiting, followed = list(expressions), set()
        while waiting:
            node = waiting.pop()
            if not (isinstance(node, ast.Name) and node.id in self.values):
                yield node
                waiting += [] if is_whole(node) else operands_of(node)
            elif node.id not in followed:
                followed.add(node.id)
                waiting.append(self.values[node.id])


def sides_of(node: ast.stmt) -> list[ast.expr]:
    match node:
        case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right])):
            return [left, right]
        case ast.Expr(ast.Call(ast.Attribute(_, method), sides)) if method.endswith("Equal"):
            return sides[:2]
    return []


def operands_of(node: ast.AST) -> list[ast.AST]:
    """Leave out a function's name, a tolerance, and the fixed text between an f-string's values."""
    match node:
        case ast.Call(function, arguments, keywords):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            return [*owner, *arguments, *([] if last_name(node) == "approx" else keywords)]
        case ast.JoinedStr(pieces):
            return [piece.value for piece in pieces if isinstance(piece, ast.FormattedValue)]
    return list(ast.iter_child_nodes(node))
