"""What a learner's test files show without being run."""

import ast
import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeGuard

from katabox.packs.lesson import Lesson
from katabox.protocol.work import CONFTEST, base_name, function_id, module_name

from .names import is_set
from .plain import is_plain
from .rules import modules_of, reachable_uses
from .sources import Function, Sources, imported_modules, last_name, outside_functions, parse

MEMBER = re.compile(r"(?:def |class |self\.|^ {4}(?=\w+:))(\w+)", re.MULTILINE)
CHECKING_CALLS = ("assert", "raises", "Raises", "fail", "warns")
SET_UPS = {"setUp", "setUpClass", "setUpModule"}
SET_UPS |= {f"setup_{scope}" for scope in ("method", "function", "class", "module")}
MOCKS = {"monkeypatch", "patch", "mocker"}
OF_THE_SURROUNDINGS = ("setenv", "delenv", "chdir", "syspath_prepend")
OUTSIDE_THE_KATA = (
    *("builtins.print", "builtins.input", "os.environ", "time.sleep"),
    *("sys.std", "sys.argv", "sys.path", "sys.exit"),
)
SHORTEST_COPY = 10  # In nodes. Any two functions may be as alike as `return row[0]`.


class Facts(NamedTuple):
    """About one test, together with the helpers and fixtures that it uses."""

    checks_something: bool = True
    is_supplied: bool = False
    may_sway: bool = False  # Its mocks, or what it sets, could change the kata's answers.
    own_names: tuple[str, ...] = ()  # Names that the learner's code has and the statement lacks.
    mentions: frozenset[str] = frozenset()
    is_async: bool = False
    body: tuple[ast.stmt, ...] = ()


class Definitions(NamedTuple):
    members: dict[str, ast.AST]
    set_ups: list[Function]  # They run before each test there, unasked.


class TestFiles:
    def __init__(self, lesson: Lesson, sources: Sources) -> None:
        self.lesson, self.sources = lesson, sources
        self.known: dict[str, Facts] = {}
        self.scopes: dict[ast.AST, Definitions] = {}

    @cached_property
    def functions(self) -> dict[str, list[Function]]:
        functions: dict[str, list[Function]] = {}
        for file in self.sources.trees:
            for node in self.sources.nodes(file):
                if isinstance(node, Function):
                    functions.setdefault(node.name, []).append(node)
        return functions

    def conftests_over(self, file: str) -> tuple[str, ...]:
        """Return those that plain pytest would load for this test file, nearest first."""
        folders = file.split("/")[:-1]
        paths = ("/".join([*folders[:depth], CONFTEST]) for depth in range(len(folders), -1, -1))
        return tuple(path for path in paths if path in self.sources.work)

    @cached_property
    def conftests(self) -> dict[str, tuple[str, ...]]:
        return {file: over for file in self.sources.tests if (over := self.conftests_over(file))}

    @property
    def are_plain(self) -> bool:
        sources = self.sources
        is_unset = not (self.conftests or sources.settings.options)
        return is_unset and all(is_plain(sources, file) for file in sources.tests)

    @cached_property
    def katas_files(self) -> set[str]:
        return self.sources.imported_from(self.lesson.code_file)

    @cached_property
    def checking_files(self) -> list[str]:
        """The test files, with their conftests and the modules that assert things for them."""
        sources = self.sources
        aids = (file for file in sources.code if file not in self.katas_files)
        conftests = (file for file in sources.trees if base_name(file) == CONFTEST)
        asserting = (file for file in aids if any(map(is_assertion, sources.nodes(file))))
        return [*sources.tests, *conftests, *asserting]

    @cached_property
    def checking_nodes(self) -> list[ast.AST]:
        return [node for file in self.checking_files for node in self.sources.nodes(file)]

    @cached_property
    def has_changed_what_the_reference_imports(self) -> bool:
        """The reference shares each supplied module with the tests, and so errs with it."""
        given, trees = self.lesson.given_files, self.sources.trees
        imported = dict(imported_modules(list(ast.walk(parse(self.lesson.solution.encode())))))
        shared = (file for file in trees if file in given and module_name(file) in imported)
        return any(ast.dump(trees[file]) != ast.dump(parse(given[file])) for file in shared)

    @cached_property
    def imports(self) -> list[tuple[str, ast.alias]]:
        """What the tests import by name from the learner's code, after the module's name."""
        modules = {self.lesson.id, self.lesson.tested_module, *map(module_name, self.own_files)}
        return [
            (str(node.module), alias)
            for node in self.checking_nodes
            if isinstance(node, ast.ImportFrom) and node.module in modules
            for alias in node.names
        ]

    @cached_property
    def own_files(self) -> list[str]:
        """The code that the learner wrote, apart from what serves their tests."""
        others = {*self.checking_files, *self.lesson.given_files}
        return [file for file in self.sources.code if file not in others]

    @cached_property
    def code_nodes(self) -> list[ast.AST]:
        return [node for file in self.own_files for node in self.sources.nodes(file)]

    def defines(self, module: str, name: str) -> bool:
        trees = (self.sources.trees[file] for file in self.own_files if module_name(file) == module)
        return any(name in self.scope(tree).members for tree in trees)

    @property
    def imports_all(self) -> bool:
        return any(alias.name == "*" for _, alias in self.imports)

    @property
    def imported(self) -> list[str]:
        names = (
            alias.name for module, alias in self.imports if module == self.lesson.tested_module
        )
        return [name for name in names if name != "*"]

    @cached_property
    def defined(self) -> set[str]:
        """Every name that the learner's code binds, attributes included."""
        nodes = self.code_nodes
        names = {node.name for node in nodes if isinstance(node, Function | ast.ClassDef)}
        names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        return names | {last_name(node) for node in nodes if is_set(node)}

    @cached_property
    def own_names(self) -> set[str]:
        """The learner's helpers and attributes, written or only imported so far."""
        names = set() if self.lesson.is_program else set(self.imported) - self.defined
        for node in self.code_nodes:
            if isinstance(node, Function) or (
                isinstance(node, ast.ClassDef) and not is_error(node)
            ):
                names.add(node.name)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
        return names - self.lesson.promised_words - {"__init__", *self.lesson.exercise.names}

    @cached_property
    def helpers(self) -> set[str]:
        """The learner's own functions that the tests name."""
        own = {node.name for node in self.code_nodes if isinstance(node, Function)} & self.own_names
        own |= {
            last_name(node.targets[0])
            for node in self.code_nodes
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        }.difference(self.lesson.promised_words)
        if own:  # Most code has none, and the tests may be long.
            nodes = self.checking_nodes
            own &= {n.name if isinstance(n, ast.alias) else last_name(n) for n in nodes}
        return own | self.copies

    @cached_property
    def copies(self) -> set[str]:
        """The functions among the tests that repeat one of the code's, under whatever names."""
        outlines = (outline(node) for node in self.code_nodes if isinstance(node, Function))
        written = [each for each in outlines if len(each) >= SHORTEST_COPY]
        functions = (node for node in self.checking_nodes if isinstance(node, Function))
        aids = (function for function in functions if not function.name.startswith("test"))
        copies = {aid.name for aid in aids if not is_fixture(aid) and outline(aid) in written}
        return copies.difference(self.lesson.exercise.names)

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
        if (key := function_id(test)) not in self.known:
            file, *path = key.split("::")
            function, scopes = self.located(file, path)
            self.known[key] = self.read(function, scopes) if function else Facts()
        return self.known[key]

    def find(self, file: str, *path: str) -> Function | None:
        return self.located(file, path)[0]

    def located(self, file: str, path: Sequence[str]) -> tuple[Function | None, list[ast.AST]]:
        """Return a test's function, and the conftests, module and classes that it is under."""
        trees = self.sources.trees
        scopes: list[ast.AST] = [trees[c] for c in self.conftests.get(file, ()) if c in trees]
        node: ast.AST | None = trees.get(file)
        for name in path:
            owners = self.with_bases(node, trees[file]) if node else []
            scopes += owners
            node = next(filter(None, (self.scope(each).members.get(name) for each in owners)), None)
        return node if isinstance(node, Function) else None, scopes

    def with_bases(self, node: ast.AST, module: ast.Module) -> list[ast.AST]:
        found, classes = [node], ChainMap[str, ast.AST](self.scope(module).members, self.classes)
        for each in found:  # It grows as it goes.
            bases = (classes.get(last_name(base)) for base in getattr(each, "bases", ()))
            found += [base for base in bases if base and base not in found]
        return found

    @cached_property
    def classes(self) -> dict[str, ast.AST]:
        return {node.name: node for node in self.checking_nodes if isinstance(node, ast.ClassDef)}

    def scope(self, node: ast.AST) -> "Definitions":
        if node not in self.scopes:
            members = [m for m in outside_functions(node) if isinstance(m, Function | ast.ClassDef)]
            set_ups = [m for m in members if isinstance(m, Function) and is_set_up(m)]
            self.scopes[node] = Definitions({m.name: m for m in members}, set_ups)
        return self.scopes[node]

    def read(self, test: Function, scopes: list[ast.AST]) -> Facts:
        nodes = list(self.nodes_reached(test))
        checks_something = any(map(is_check, nodes))
        for set_up in (set_up for scope in scopes for set_up in self.scope(scope).set_ups):
            nodes += self.nodes_reached(set_up)
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        brought_in = {alias.asname or alias.name: alias.name for _, alias in self.imports}
        used = {brought_in[name] for name in names & brought_in.keys()}
        used |= names if "*" in brought_in else set()
        # Any other attribute is found missing on the reference, or is a list's or a string's.
        used |= {name for name in attributes if f".{name}" in self.lesson.solution}
        used |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and self.is_module(n.value)}
        return Facts(
            checks_something=checks_something,
            is_supplied=is_among(test, functions_in(self.lesson.first_test)),
            may_sway=may_mock_the_kata(nodes, names | attributes) or any(map(self.meddles, nodes)),
            own_names=tuple(sorted(used & self.own_names)),
            mentions=frozenset(used | attributes | names & self.copies),
            is_async=isinstance(test, ast.AsyncFunctionDef),
            body=tuple(test.body),
        )

    def meddles(self, node: ast.AST) -> bool:
        """Whether it sets or changes an attribute, or a module's variable, of the learner's own."""
        if isinstance(node, ast.Name):
            return node.id in ("setattr", "delattr")
        if not isinstance(node, ast.Expr | ast.Attribute | ast.Subscript):
            return False
        part: ast.AST = node
        if isinstance(node, ast.Expr):  # Such as `recent.items.append("a")`.
            method = getattr(node.value, "func", None)
            part = method.value if isinstance(method, ast.Attribute) else node
        elif isinstance(node.ctx, ast.Load):
            return False
        part = part.value if isinstance(part, ast.Subscript) else part
        if last_name(part) in ("vars", "__dict__"):
            return True
        if not isinstance(part, ast.Attribute) or last_name(part.value) in ("self", "cls"):
            return False
        return part.attr in self.defined and part.attr not in self.promised_attributes

    @cached_property
    def promised_attributes(self) -> set[str]:
        return set(MEMBER.findall(self.lesson.solution)).intersection(self.lesson.promised_words)

    def is_module(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in self.module_aliases

    @cached_property
    def module_aliases(self) -> dict[str, str]:
        """The learner's modules, by the names that the tests know them by."""
        modules, nodes = set(map(module_name, self.own_files)), self.checking_nodes
        aliases = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
        return {a.asname or a.name: a.name for a in aliases if a.name in modules}

    @cached_property
    def katas_words(self) -> set[str]:
        """The kata's names, but for any that a test file uses for a function of its own."""
        trees = self.sources.tests.values()
        own = {node.name for tree in trees for node in tree.body if isinstance(node, Function)}
        return {*self.lesson.exercise.names, *self.lesson.promised_words} - own

    def nodes_reached(self, test: Function) -> Iterator[ast.AST]:
        """Yield the test's nodes, and those of the helpers that it names, but not the kata's."""
        seen = {test.name, *self.katas_words}
        waiting = [test]
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                name = node.arg if isinstance(node, ast.arg) else last_name(node)
                if name not in seen:
                    seen.add(name)
                    waiting += self.functions.get(name, [])


def outline(function: Function) -> list[type]:
    """The form of its body, without its names, its constants or its docstring."""
    lines = (line for line in function.body if not isinstance(line, ast.Expr))
    return [type(node) for line in lines for node in ast.walk(line)]


def is_fixture(node: ast.AST) -> TypeGuard[Function]:
    decorators = node.decorator_list if isinstance(node, Function) else []
    return any(last_name(d) == "fixture" for d in decorators)


def is_set_up(function: Function) -> bool:
    calls = (d for d in function.decorator_list if isinstance(d, ast.Call))
    is_autouse = any(keyword.arg == "autouse" for call in calls for keyword in call.keywords)
    return is_autouse or function.name in SET_UPS


def is_assertion(node: ast.AST) -> bool:
    if isinstance(node, Function):
        return raises_on_a_difference(node)
    if isinstance(node, ast.Raise):
        return node.exc is not None and last_name(node.exc) == "AssertionError"
    is_a_call = isinstance(node, ast.Call) and last_name(node).startswith(CHECKING_CALLS)
    return is_a_call or isinstance(node, ast.Assert)


def raises_on_a_difference(function: Function) -> bool:
    """Whether it has `if got != wanted: raise`, of its parameters.

    With a variable of its own it may be checking its input, unless the error is a bare Exception.
    """
    nodes = list(ast.walk(function))
    given = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own = {last_name(node) for node in nodes if is_set(node)}
    for node in nodes:
        match node:
            case ast.If(
                ast.Compare(ast.Name(a), [ast.NotEq()], [ast.Name(b)]),
                [*_, ast.Raise(ast.expr() as error)],
            ) if {a, b} <= (given | own if last_name(error) == "Exception" else given):
                return True
    return False


def may_mock_the_kata(nodes: Sequence[ast.AST], mentioned: set[str]) -> bool:
    """Whether a test's mocks could change the kata's answers, so that it may expect others."""
    if MOCKS.isdisjoint(mentioned):
        return False
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    patches = [call for call in calls if not MOCKS.isdisjoint(names_along(call))]
    return not patches or not all(map(is_harmless, patches))


def names_along(node: ast.AST) -> Iterator[str]:
    """Yield `c`, `b` and `a` for `a.b(x).c(y)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        yield last_name(node)
        node = node.func if isinstance(node, ast.Call) else node.value
    yield last_name(node)


def is_harmless(patch: ast.Call) -> bool:
    """Its target is a dotted name, or a module and a name."""
    target = ".".join(ast.unparse(part).strip("'") for part in patch.args[:2])
    return last_name(patch) in OF_THE_SURROUNDINGS or target.startswith(OUTSIDE_THE_KATA)


def is_error(node: ast.ClassDef) -> bool:
    return any(last_name(base).endswith(("Error", "Exception")) for base in node.bases)


def is_check(node: ast.AST) -> bool:
    """Return whether this can make a test fail. `assert True` and `assert (a, b)` cannot."""
    if isinstance(node, ast.Assert):
        if isinstance(node.test, ast.Constant):
            return not node.test.value
        return not isinstance(node.test, ast.Tuple) and has_names(node.test)
    if isinstance(node, ast.Call) and last_name(node).startswith(CHECKING_CALLS):
        is_unittests = re.match("assert[A-Z]", last_name(node)) and node.args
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
