"""The tests of one file in one round: loaded afresh, and collected by pytest only if need be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple

import pytest

from ..loading import LearnersFiles
from .plain_tests import Function, PlainTest, Tests, function_of
from .session import Session, fixtures_to_ask_for

LONGEST_ID = 300


class Plan(NamedTuple):
    """What pytest found in a file. It holds for as long as the file has the same tests."""

    names: list[str]
    counts: dict[Function, int]
    tests: dict[str, PlainTest | None]


class LoadedFile:
    def __init__(self, file: str, module: ModuleType, session: Session, plan: Plan | None) -> None:
        self.file, self.module, self.session = file, module, session
        self.collected: dict[str, pytest.Item] | None = None
        self.tests = Tests(module)
        names = [name for name in vars(module) if name.lower().startswith("test")]
        is_current = plan and plan.names == names and self.tests.has(plan.counts)
        self.plan = plan if plan and is_current else self.planned(names)

    def planned(self, names: list[str]) -> Plan:
        counts: Counter[Function | None] = Counter()
        tests = {}
        for test, item in self.items.items():
            tests[test] = self.tests.as_plain(item, counts[function_of(item)])
            counts[function_of(item)] += 1
        functions = {plain.function for plain in tests.values() if plain}
        return Plan(names, {function: counts[function] for function in functions}, tests)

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
