"""What a learner's test files show without being run."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeGuard

from katabox.packs.lesson import Lesson
from katabox.protocol.work import CONFTEST, base_name, module_name

from .rules import modules_of, reachable_uses
from .sources import Function, Sources, last_name, outside_functions

CHECKING_CALLS = ("assert", "raises", "Raises", "fail", "warns")
MOCKS = {"monkeypatch", "patch", "mocker"}
OF_THE_SURROUNDINGS = ("setenv", "delenv", "chdir")
OF_THE_CONSOLE = ("builtins.print", "builtins.input", "sys.std")


class Facts(NamedTuple):
    """About one test, together with the helpers and fixtures that it uses."""

    checks_something: bool = True
    is_supplied: bool = False
    uses_mocks: bool = False
    own_names: tuple[str, ...] = ()  # Names that the learner's code has and the statement lacks.
    mentions: frozenset[str] = frozenset()
    is_async: bool = False


class TestFiles:
    def __init__(self, lesson: Lesson, sources: Sources) -> None:
        self.lesson, self.sources = lesson, sources
        self.known: dict[str, Facts] = {}

    @cached_property
    def functions(self) -> dict[str, list[Function]]:
        loaded = {conftest for conftests in self.conftests.values() for conftest in conftests}
        functions: dict[str, list[Function]] = {}
        for file in self.sources.trees:
            for node in self.sources.nodes(file):
                if isinstance(node, Function) and (base_name(file) != CONFTEST or file in loaded):
                    functions.setdefault(node.name, []).append(node)
        return functions

    def conftests_over(self, file: str) -> tuple[str, ...]:
        """Return those that plain pytest would load for this test file, nearest first."""
        folders = file.split("/")[:-1]
        paths = ("/".join([*folders[:depth], CONFTEST]) for depth in range(len(folders), -1, -1))
        return tuple(path for path in paths if path in self.sources.work)

    @cached_property
    def conftests(self) -> dict[str, tuple[str, ...]]:
        """By test file. They are loaded only for a file that asks for a fixture that it lacks."""
        return {
            file: over
            for file in self.sources.tests
            if (over := self.conftests_over(file)) and lacks_a_fixture(self.sources.nodes(file))
        }

    @cached_property
    def imports(self) -> list[tuple[str, ast.alias]]:
        """What the tests import by name from the learner's code, after the module's name."""
        modules = {self.lesson.id, *map(module_name, self.sources.code)}
        return [
            (str(node.module), alias)
            for file in self.sources.tests
            for node in self.sources.nodes(file)
            if isinstance(node, ast.ImportFrom) and node.module in modules
            for alias in node.names
        ]

    @cached_property
    def code_nodes(self) -> list[ast.AST]:
        return [node for file in self.sources.code for node in self.sources.nodes(file)]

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
        nodes = self.code_nodes
        names = {node.name for node in nodes if isinstance(node, Function | ast.ClassDef)}
        names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        stored = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
        return names | set(map(last_name, stored))

    @cached_property
    def own_names(self) -> set[str]:
        """The learner's helpers and attributes, written or only imported so far."""
        names = set(self.imported) - self.defined
        for node in self.code_nodes:
            if isinstance(node, Function) or (
                isinstance(node, ast.ClassDef) and not is_error(node)
            ):
                names.add(node.name)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
        return names - self.lesson.promised_words - {"__init__"}

    def tests_the_katas_core(self, test: str) -> bool:
        """Whether a test uses only code that the kata runs, and some whose result it returns."""
        reached = {
            use.name.rpartition(".")[2]
            for use in reachable_uses(self.lesson, modules_of(self.sources))
        }
        answering, waiting = set[str](), list(self.lesson.exercise.names)
        while waiting:
            nodes = (n for f in self.functions.get(waiting.pop(), []) for n in outside_functions(f))
            calls = [n.value for n in nodes if isinstance(n, ast.Return) and n.value]
            new = set(map(last_name, calls)).intersection(self.functions) - answering
            answering |= new
            waiting += new
        facts = self.facts(test)
        return reached.issuperset(facts.own_names) and not answering.isdisjoint(facts.mentions)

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
        used = {brought_in[name] for name in names & brought_in.keys()}
        used |= names if "*" in brought_in else set()
        # Any other attribute is found missing on the reference, or is a list's or a string's.
        used |= {name for name in attributes if f".{name}" in self.lesson.solution}
        used |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and self.is_module(n.value)}
        return Facts(
            checks_something=any(map(is_check, nodes)),
            is_supplied=is_among(test, functions_in(self.lesson.first_test)),
            uses_mocks=may_sway_the_kata(nodes, names | attributes),
            own_names=tuple(sorted(used & self.own_names)),
            mentions=frozenset(used | attributes),
            is_async=isinstance(test, ast.AsyncFunctionDef),
        )

    def is_module(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in self.module_aliases

    @cached_property
    def module_aliases(self) -> set[str]:
        """The names by which the tests know the learner's modules."""
        modules = set(map(module_name, self.sources.code))
        nodes = (node for file in self.sources.tests for node in self.sources.nodes(file))
        aliases = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
        return {alias.asname or alias.name for alias in aliases if alias.name in modules}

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
    decorators = node.decorator_list if isinstance(node, Function) else []
    return any(last_name(d) == "fixture" for d in decorators)


def lacks_a_fixture(nodes: list[ast.AST]) -> bool:
    functions = [node for node in nodes if isinstance(node, Function)]
    asking = [f for f in functions if f.name.startswith("test") or is_fixture(f)]
    wanted = {argument.arg for f in asking for argument in [*f.args.args, *f.args.kwonlyargs]}
    offered = {"self", *(function.name for function in functions)}
    by_name = {"usefixtures", "getfixturevalue"}
    return bool(wanted - offered) or not by_name.isdisjoint(map(last_name, nodes))


def may_sway_the_kata(nodes: Sequence[ast.AST], mentioned: set[str]) -> bool:
    """Whether a test's mocks could change the kata's answers, so that it may expect others."""
    if MOCKS.isdisjoint(mentioned):
        return False
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    patches = [call for call in calls if not MOCKS.isdisjoint(map(last_name, ast.walk(call.func)))]
    return not patches or not all(map(is_harmless, patches))


def is_harmless(patch: ast.Call) -> bool:
    target = next(iter(patch.args), None)
    named = str(target.value) if isinstance(target, ast.Constant) else ""
    return last_name(patch) in OF_THE_SURROUNDINGS or named.startswith(OF_THE_CONSOLE)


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


@cache
def functions_in(source: str) -> list[Function]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, Function)]


def is_among(function: Function, others: list[Function]) -> bool:
    """Whether one of the others has the same body. Dumping is slow, so lengths come first."""
    alike = [other for other in others if len(other.body) == len(function.body)]
    return any(list(map(ast.dump, function.body)) == list(map(ast.dump, o.body)) for o in alike)
