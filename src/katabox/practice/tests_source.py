"""What a learner's test files show without being run."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeGuard

from katabox.judge.source.sources import (
    CONFTEST,
    Function,
    Sources,
    last_name,
    module_name,
    outside_functions,
)
from katabox.packs.lesson import Lesson

CHECKING_CALLS = ("assert", "raises", "Raises", "fail", "warns")
MOCKS = {"monkeypatch", "patch", "mocker"}


@dataclass(frozen=True)
class Facts:
    """About one test, together with the helpers and fixtures that it uses."""

    checks_something: bool = True
    is_supplied: bool = False
    uses_mocks: bool = False
    own_names: tuple[str, ...] = ()  # Names that the learner's code has and the statement lacks.


class TestFiles:
    def __init__(self, lesson: Lesson, sources: Sources) -> None:
        self.lesson, self.sources = lesson, sources
        self.functions: dict[str, list[Function]] = {}
        for file, tree in sources.trees.items():
            for node in ast.walk(tree):
                if isinstance(node, Function) and (file != CONFTEST or self.fixtures):
                    self.functions.setdefault(node.name, []).append(node)
        self.known: dict[str, Facts] = {}

    @cached_property
    def fixtures(self) -> list[str]:
        """The fixtures of conftest.py, which is loaded only if a test asks for one of them."""
        conftest = self.sources.trees.get(CONFTEST, ast.Module([], []))
        offered = [node.name for node in conftest.body if is_fixture(node)]
        nodes = [node for tree in self.sources.tests.values() for node in ast.walk(tree)]
        wanted = {node.arg for node in nodes if isinstance(node, ast.arg)}
        wanted |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
        wanted -= {node.name for node in nodes if isinstance(node, Function)}
        return offered if wanted.intersection(offered) else []

    @cached_property
    def imports(self) -> list[tuple[str, ast.alias]]:
        """What the tests import by name from the learner's code, after the module's name."""
        modules = {self.lesson.id, *map(module_name, self.sources.code)}
        return [
            (str(node.module), alias)
            for tree in self.sources.tests.values()
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.module in modules
            for alias in node.names
        ]

    @property
    def imports_all(self) -> bool:
        return any(alias.name == "*" for _, alias in self.imports)

    @property
    def imported(self) -> list[str]:
        names = (alias.name for module, alias in self.imports if module == self.lesson.id)
        return [name for name in names if name != "*"]

    @cached_property
    def defined(self) -> set[str]:
        """Every name that the learner's code binds, attributes included."""
        nodes = [node for tree in self.sources.code.values() for node in ast.walk(tree)]
        names = {node.name for node in nodes if isinstance(node, Function | ast.ClassDef)}
        names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        stored = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
        return names | set(map(last_name, stored))

    @cached_property
    def own_names(self) -> set[str]:
        """The learner's helpers and attributes, written or only imported so far."""
        names = set(self.imported) - self.defined
        for node in (node for tree in self.sources.code.values() for node in ast.walk(tree)):
            if isinstance(node, Function) or (
                isinstance(node, ast.ClassDef) and not is_error(node)
            ):
                names.add(node.name)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
        return names - self.lesson.promised_words - {"__init__"}

    @cached_property
    def supplied_bodies(self) -> list[list[str]]:
        nodes = ast.walk(ast.parse(self.lesson.first_test))
        return [body_of(node) for node in nodes if isinstance(node, Function)]

    def facts(self, test: str) -> Facts:
        """Return the facts for an id such as `test_a.py::TestB::test_c[1-2]`."""
        function_id = test.partition("[")[0]
        if function_id not in self.known:
            function = self.find(*function_id.split("::"))
            self.known[function_id] = self.read(function) if function else Facts()
        return self.known[function_id]

    def find(self, file: str, *path: str) -> Function | None:
        node: ast.AST | None = self.sources.tests.get(file)
        for name in path:
            members = outside_functions(node) if node else ()
            named = [
                m for m in members if isinstance(m, Function | ast.ClassDef) and m.name == name
            ]
            node = named[-1] if named else None
        return node if isinstance(node, Function) else None

    def read(self, test: Function) -> Facts:
        nodes = list(self.nodes_reached(test))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        brought_in = {alias.asname or alias.name: alias.name for _, alias in self.imports}
        used = attributes | {brought_in[name] for name in names & brought_in.keys()}
        used |= names if "*" in brought_in else {f"__{name}__" for name in names & {"str", "repr"}}
        return Facts(
            checks_something=any(map(is_check, nodes)),
            is_supplied=body_of(test) in self.supplied_bodies,
            uses_mocks=not MOCKS.isdisjoint(names | attributes),
            own_names=tuple(sorted(used & self.own_names)),
        )

    def nodes_reached(self, test: Function) -> Iterator[ast.AST]:
        """Yield the test's nodes, and those of the helpers that it names, but not the kata's."""
        seen = {test.name, *self.lesson.exercise.names, *self.lesson.promised_words}
        seen -= {
            n.name for t in self.sources.tests.values() for n in t.body if isinstance(n, Function)
        }
        waiting = [test]
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                name = node.arg if isinstance(node, ast.arg) else last_name(node)
                if name not in seen:
                    seen.add(name)
                    waiting += self.functions.get(name, [])


def is_fixture(node: ast.AST) -> TypeGuard[Function]:
    """An autouse fixture does not count: no test asked for it."""
    decorators = node.decorator_list if isinstance(node, Function) else []
    return any(last_name(d) == "fixture" and "autouse" not in ast.dump(d) for d in decorators)


def is_error(node: ast.ClassDef) -> bool:
    return any(last_name(base).endswith(("Error", "Exception")) for base in node.bases)


def is_check(node: ast.AST) -> bool:
    """Return whether this can make a test fail. `assert True` and `assert (a, b)` cannot."""
    if isinstance(node, ast.Assert):
        if isinstance(node.test, ast.Constant):
            return not node.test.value
        return not isinstance(node.test, ast.Tuple) and has_names(node.test)
    if isinstance(node, ast.Call) and last_name(node).startswith(CHECKING_CALLS):
        is_unittests = last_name(node).startswith("assert") and node.args
        return not is_unittests or any(map(has_names, node.args))
    return isinstance(node, ast.Raise)


def has_names(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Name) for part in ast.walk(node))


def body_of(function: Function) -> list[str]:
    return [ast.dump(statement) for statement in function.body]
