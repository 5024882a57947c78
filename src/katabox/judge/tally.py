"""The share of a learner's tests that are valid, counted so that padding cannot raise it."""

import ast
from collections.abc import Sequence
from fractions import Fraction

from katabox.protocol.facts import Outcome
from katabox.protocol.work import function_id

from .source.names import is_stored
from .source.tables import Tables
from .source.tests_source import TestFiles


class Tally:
    def __init__(self, files: TestFiles) -> None:
        self.files, self.repeats = files, Repeats(files)
        self.rows: dict[str, list[bool]] = {}  # By their function. Those that use no code share "".

    def add(self, test: str, outcome: Outcome, is_valid: bool) -> None:
        if self.repeats.is_new(test, outcome):
            is_idle = is_valid and not (outcome.log or outcome.shared_calls or self.uses_code(test))
            self.rows.setdefault("" if is_idle else self.origin(test), []).append(is_valid)

    @property
    def judged(self) -> int:
        return sum(map(len, self.rows.values()))

    @property
    def valid(self) -> int:
        return sum(map(sum, self.rows.values()))

    @property
    def valid_share(self) -> float:
        """A written row weighs as a test does. Generated rows share one test's weight."""
        if self.valid in (0, self.judged):
            return float(self.valid > 0)
        earned, total, tables = Fraction(0), 0, Tables(self.files)
        for function, rows in self.rows.items():
            weight = tables.rows_written(function, len(rows))
            earned, total = earned + Fraction(weight * sum(rows), len(rows)), total + weight
        return float(earned / total)

    def uses_code(self, test: str) -> bool:
        return not self.files.defined.isdisjoint(self.files.facts(test).mentions)

    def origin(self, test: str) -> str:
        """Tests that no `def` names were generated too, so they go by their file or class."""
        parent, _, name = function_id(test).rpartition("::")
        return function_id(test) if name in self.files.functions else parent


class Repeats:
    """A test repeats another if it has the same body, makes the same calls and ends alike."""

    def __init__(self, files: TestFiles) -> None:
        self.files = files
        self.first: dict[object, str] = {}
        self.seen: set[tuple[object, str]] = set()
        self.bodies: dict[str, str] = {}

    def is_new(self, test: str, outcome: Outcome) -> bool:
        key: tuple[object, ...] = outcome.passed, outcome.calls, outcome.log
        if not outcome.calls:  # Then only its row and its place tell what it is given.
            function = function_id(test)
            key += (
                test.removeprefix(function),
                outcome.shared_calls and function.rpartition("::")[0],
            )
        first = self.first.setdefault(key, test)
        if first == test:  # Reading its body can wait, as that is slow.
            return True
        self.seen.add((key, self.body(first)))
        is_new = (key, self.body(test)) not in self.seen
        self.seen.add((key, self.body(test)))
        return is_new

    def body(self, test: str) -> str:
        if (function := function_id(test)) not in self.bodies:
            self.bodies[function] = gist(self.files.facts(test).body) or function
        return self.bodies[function]


def gist(body: Sequence[ast.stmt]) -> str:
    """Write a body without its docstring, its assertions' messages or its own variables' names."""
    lines = [n for n in body if not (isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant))]
    nodes = [node for line in lines for node in ast.walk(line)]
    messages = {
        part for n in nodes if isinstance(n, ast.Assert) and n.msg for part in ast.walk(n.msg)
    }
    own = [node.id for node in nodes if is_stored(node)]

    def text(node: ast.AST) -> object:
        if isinstance(node, ast.Name):
            return own.index(node.id) if node.id in own else node.id
        return type(node), [
            v for _, v in ast.iter_fields(node) if not isinstance(v, ast.AST | list | None)
        ]

    return repr([text(node) for node in nodes if node not in messages]) if lines else ""
