"""The tests of one file in one round: loaded afresh, and collected by pytest only if need be."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from inspect import isasyncgenfunction, iscoroutinefunction, isfunction, isgeneratorfunction
from itertools import pairwise, product
from types import ModuleType
from typing import Any, NamedTuple

import pytest

from katabox.sandbox.loader import LearnersFiles

from .session import (
    PytestSession,
    fixtures_of,
    fixtures_to_ask_for,
    given_to,
    marks_of,
    row_of,
    simple_fixture,
)

Arguments = dict[str, Any]
SET_UP_OTHERWISE = ("setUpClass", "tearDownClass", "tearDown", "run", "debug", "__call__")


class Function(NamedTuple):
    class_name: str | None
    name: str


class PlainTest(NamedTuple):
    function: Function
    number: int  # Among the function's combinations of parameters.
    fixtures: tuple[str, ...]


class Tests:
    """The tests of one import of a module, run without pytest where it would only call them.

    Tests run once for each mistake, and collecting them costs far more than running them. So pytest
    collects a file once, and says which tests it has. Anything less than simple is left to it.
    """

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self.known: dict[Function, list[Arguments]] = {}

    def owner(self, function: Function) -> Any:
        return getattr(self.module, function.class_name) if function.class_name else self.module

    def combinations(self, function: Function) -> list[Arguments]:
        """Return the parameters of each of a function's tests, in pytest's order."""
        if function not in self.known:
            owner = self.owner(function)
            holders = [getattr(owner, function.name), *([owner] if function.class_name else [])]
            choices = [list(choices_of(mark)) for holder in holders for mark in marks_of(holder)]
            self.known[function] = [
                {name: value for part in parts for name, value in part.items()}
                for parts in product(*choices)
            ]
        return self.known[function]

    def has(self, counts: dict[Function, int]) -> bool:
        """Whether it has the tests that an earlier import had. They may depend on the solution."""
        try:
            return all(len(self.combinations(f)) == count for f, count in counts.items())
        except Exception:
            return False

    def run(self, test: PlainTest) -> None:
        owner, name = self.owner(test.function), test.function.name
        if is_unittests(owner):
            case = owner(name)
            try:
                case.debug()
            finally:
                case.doCleanups()
            return
        made = dict(self.combinations(test.function)[test.number])
        function = getattr(owner() if test.function.class_name else owner, name)
        if test.fixtures:
            self.call(function, made)
        else:
            function(**made)

    def call(self, function: Any, made: Arguments) -> Any:
        """Call a test or a fixture, making each fixture that it asks for once."""
        wanted = parameters_of(function)
        for name in wanted:
            if name not in made:
                made[name] = self.call(simple_fixture(getattr(self.module, name)), made)
        return function(**{name: made[name] for name in wanted})

    def as_plain(self, item: pytest.Item, number: int) -> PlainTest | None:
        """`number` counts the earlier tests of the same function."""
        found: Any = item
        function = function_of(item)
        if function is None or vars(self.module).get(function.class_name or "") is not found.cls:
            return None
        if any(mark.name != "parametrize" for mark in item.iter_markers()):
            return None
        if is_unittests(found.cls):
            return PlainTest(function, 0, ()) if is_simple_case(found) else None
        given = given_to(item)
        try:
            read = self.combinations(function)[number]
        except Exception:
            return None
        if read.keys() != given.keys() or any(read[name] is not given[name] for name in read):
            return None
        fixtures = tuple(name for name in fixtures_of(item) if name not in given)
        needs = [found.function, *(simple_fixture(vars(self.module).get(n)) for n in fixtures)]
        is_simple = all(map(is_simple_function, needs)) or (not fixtures and is_called(needs[0]))
        is_overridden = any(hasattr(found.cls, name) for name in fixtures)
        is_indirect = any("indirect" in mark.kwargs for mark in item.iter_markers())
        is_plain = is_simple and not (is_overridden or is_indirect)
        return PlainTest(function, number, fixtures) if is_plain else None


def function_of(item: pytest.Item) -> Function | None:
    if not isinstance(item, pytest.Function):
        return None
    return Function(item.cls.__name__ if item.cls else None, item.originalname)


def choices_of(mark: pytest.Mark) -> Iterator[Arguments]:
    names, values = mark.args
    is_single = isinstance(names, str) and "," not in names
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    for value in values:
        yield dict(zip(names, row_of(value, is_single), strict=True))


def parameters_of(function: Any) -> tuple[str, ...]:
    code = function.__code__
    names: tuple[str, ...] = code.co_varnames[hasattr(function, "__self__") : code.co_argcount]
    return names


def is_called(function: Any) -> bool:
    """Whether calling it runs it."""
    kinds = (iscoroutinefunction, isasyncgenfunction, isgeneratorfunction)
    return isfunction(function) and not any(is_kind(function) for is_kind in kinds)


def is_simple_function(function: Any) -> bool:
    if not is_called(function) or hasattr(function, "__wrapped__"):
        return False
    return not (function.__defaults__ or function.__code__.co_kwonlyargcount)


def is_unittests(owner: Any) -> bool:
    unittest = sys.modules.get("unittest")
    return unittest is not None and isinstance(owner, type) and issubclass(owner, unittest.TestCase)


def is_simple_case(item: Any) -> bool:
    own = [kind for kind in item.cls.__mro__[:-1] if kind.__module__ != "unittest.case"]
    hooks = (*SET_UP_OTHERWISE, "setup_method", "teardown_method", "asyncSetUp")
    has_hooks = any(name in vars(kind) for kind in own for name in hooks)
    is_marked = any("__unittest" in name for x in (item.function, *own) for name in vars(x))
    fixtures = [name for name in fixtures_of(item) if name != "request"]
    return is_called(item.function) and not (has_hooks or is_marked or fixtures)


LONGEST_ID = 300


class FilePlan(NamedTuple):
    """What pytest found in a file. It holds for as long as the file has the same tests."""

    names: list[str]
    counts: dict[Function, int]
    tests: dict[str, PlainTest | None]


class LoadedFile:
    def __init__(
        self, file: str, module: ModuleType, session: PytestSession, plan: FilePlan | None
    ) -> None:
        self.file, self.module, self.session = file, module, session
        self.collected: dict[str, pytest.Item] | None = None
        self.tests = Tests(module)
        names = [name for name in vars(module) if name.lower().startswith("test")]
        is_current = plan and plan.names == names and self.tests.has(plan.counts)
        self.plan = plan if plan and is_current else self.planned(names)

    def planned(self, names: list[str]) -> FilePlan:
        counts: Counter[Function | None] = Counter()
        tests = {}
        for test, item in self.items.items():
            tests[test] = self.tests.as_plain(item, counts[function_of(item)])
            counts[function_of(item)] += 1
        functions = {plain.function for plain in tests.values() if plain}
        return FilePlan(names, {function: counts[function] for function in functions}, tests)

    @property
    def items(self) -> dict[str, pytest.Item]:
        if self.collected is None:
            found = self.session.collect(self.file, self.module)
            self.collected = {short_id(item, number): item for number, item in enumerate(found)}
        return self.collected

    def to_run(self, skip: frozenset[str]) -> Iterator[tuple[str, PlainTest | None, str | None]]:
        """Yield each test, with how to call it, or else the next one that pytest will run."""
        tests = {test: plain for test, plain in self.plan.tests.items() if test not in skip}
        for_pytest = [test for test, plain in tests.items() if plain is None]
        following = dict(pairwise(for_pytest))
        return ((test, plain, following.get(test)) for test, plain in tests.items())


def short_id(item: pytest.Item, number: int) -> str:
    is_short = len(item.nodeid) <= LONGEST_ID
    return item.nodeid if is_short else f"{item.nodeid[:LONGEST_ID]}...{number}]"


def load_with_fixtures(
    files: LearnersFiles, file: str, conftests: Sequence[str], kata: ModuleType
) -> ModuleType:
    """Import a test file, and give it the fixtures of these files."""
    before = dict(vars(kata))
    offered = [fixtures_to_ask_for(files.load(conftest)) for conftest in conftests]
    vars(kata).update(before)  # A conftest.py may not put another solution in the kata's place.
    module = files.load(file)
    for name, fixture in (item for fixtures in offered for item in fixtures.items()):
        vars(module).setdefault(name, fixture)
    return module
