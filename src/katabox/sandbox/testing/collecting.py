"""The tests of one file in one round: loaded afresh, and collected by pytest only if need be."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple

import pytest

from ..loading import LearnersFiles
from .plain_tests import PlainTest, as_plain, outline
from .session import Session, fixtures_to_ask_for

LONGEST_ID = 300


class Plan(NamedTuple):
    """What pytest found in a file. It holds for as long as the file's outline is the same."""

    outline: list[object]
    tests: dict[str, PlainTest | None]


class LoadedFile:
    def __init__(self, file: str, module: ModuleType, session: Session, plan: Plan | None) -> None:
        self.file, self.module, self.session = file, module, session
        self.collected: dict[str, pytest.Item] | None = None
        shape = outline(module)
        if plan is None or plan.outline != shape:
            plan = Plan(shape, {test: as_plain(item, module) for test, item in self.items.items()})
        self.plan = plan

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
