"""Importing test files with their conftests, and having pytest collect them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from types import ModuleType

import pytest

from katabox.protocol.work import CONFTEST, function_id
from katabox.sandbox.loader import LearnersFiles

from .session import PytestSession

LONGEST_ID = 300


class Collection:
    """The tests of one pytest run."""

    def __init__(self, session: PytestSession, files: LearnersFiles) -> None:
        self.session, self.files = session, files
        self.modules: dict[str, ModuleType] = {}
        self.conftests: dict[str, dict[str, ModuleType]] = {}  # By test file, then by folder.
        self.items: list[pytest.Item] = []
        session.begin()

    def add(self, file: str, conftests: Sequence[str]) -> None:
        self.load(file, conftests)
        if file in self.modules:
            self.collect(file)

    def load(self, file: str, conftests: Sequence[str]) -> None:
        """Import it, unless one of its conftests ignores it. The nearest of those comes first."""
        by_folder = {c.removesuffix(CONFTEST): self.files.load(c) for c in reversed(conftests)}
        if not any(ignores(by_folder[folder], file.removeprefix(folder)) for folder in by_folder):
            self.modules[file], self.conftests[file] = self.files.load(file), by_folder

    def collect(self, file: str) -> None:
        self.items += self.session.collect(file, self.modules[file], self.conftests[file])

    def chosen(self) -> dict[str, pytest.Item]:
        """Return the tests that the settings choose, by their ids, in pytest's order."""
        return {short_id(item, n): item for n, item in enumerate(self.session.chosen(self.items))}


def ignores(conftest: ModuleType, file: str) -> bool:
    patterns = [*vars(conftest).get("collect_ignore", ())]
    patterns += vars(conftest).get("collect_ignore_glob", ())
    return any(fnmatch(f"{file}/", f"{str(pattern).rstrip('/')}/*") for pattern in patterns)


def short_id(item: pytest.Item, number: int) -> str:
    is_short = len(item.nodeid) <= LONGEST_ID
    return item.nodeid if is_short else f"{item.nodeid[:LONGEST_ID]}...{number}]"


def as_known(tests: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Return the id that each test had on the reference.

    An id may hold one of the kata's answers, and so change. Then a function's rows are matched
    by their order, and any further rows count as part of its last.
    """
    earlier, names = by_function(known), {}
    for function, rows in by_function(tests).items():
        before = earlier.get(function, rows)
        is_changed = not set(before).issuperset(rows)
        for place, test in enumerate(rows):
            names[test] = before[min(place, len(before) - 1)] if is_changed else test
    return names


def by_function(tests: Iterable[str]) -> dict[str, list[str]]:
    rows = defaultdict(list)
    for test in tests:
        rows[function_id(test)].append(test)
    return rows
