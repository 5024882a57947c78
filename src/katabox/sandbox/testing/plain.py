"""The quick path, for tests that pytest would do no more than call.

Tests run once for each mistake, and collecting them costs far more than running them. So where
`judge.source.plain` finds every file plain, and each test that pytest collects is plain too, later
rounds import the files afresh and call the same tests.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from inspect import isasyncgenfunction, iscoroutinefunction, isfunction, isgeneratorfunction
from itertools import product
from types import ModuleType
from typing import Any, NamedTuple

import pytest

from katabox.protocol.facts import Status

from .session import fixtures_of, given_to, marks_of, row_of

Arguments = dict[str, Any]


class TestFunction(NamedTuple):
    file: str
    class_name: str | None
    name: str

    def owner(self, module: ModuleType) -> Any:
        return getattr(module, self.class_name) if self.class_name else module

    def rows(self, module: ModuleType) -> list[Arguments]:
        """Return the parameters of each of its tests, in pytest's order."""
        owner = self.owner(module)
        holders = [getattr(owner, self.name), *([owner] if self.class_name else [])]
        choices = [list(choices_of(mark)) for holder in holders for mark in marks_of(holder)]
        if not choices:
            return [{}]
        return [{name: p[name] for p in parts for name in p} for parts in product(*choices)]

    def call(self, module: ModuleType, arguments: Arguments) -> Status:
        owner = self.owner(module)
        getattr(owner() if self.class_name else owner, self.name)(**arguments)
        return Status.PASSED


Plan = dict[TestFunction, list[str]]
"""The ids of each function's tests."""


def plan_of(items: Mapping[str, Any], modules: Mapping[str, ModuleType]) -> Plan | None:
    """Return None unless every test is plain, and is given just what `rows` finds for it."""
    plan: Plan = {}
    rows: dict[TestFunction, list[Arguments]] = {}
    counts: Counter[TestFunction] = Counter()
    try:
        for test, item in items.items():
            file = test.partition("::")[0]
            function = TestFunction(file, item.cls and item.cls.__name__, item.originalname)
            if function not in rows:
                rows[function] = function.rows(modules[file])
            given, read = given_to(item), rows[function][counts[function]]
            is_same = given.keys() == read.keys() and all(given[n] is read[n] for n in read)
            is_same &= function.owner(modules[file]) is (item.cls or modules[file])
            if not (is_same and is_plain(item, modules[file])):
                return None
            plan.setdefault(function, []).append(test)
            counts[function] += 1
    except Exception:  # Its marks are in a form that only pytest reads.
        return None
    return plan


def is_plain(item: Any, module: ModuleType) -> bool:
    kinds = (iscoroutinefunction, isasyncgenfunction, isgeneratorfunction)
    function = item.function
    return (
        type(item) is pytest.Function
        and isfunction(function)
        and function.__globals__ is vars(module)
        and not any(is_kind(function) for is_kind in kinds)
        and all(mark.name == "parametrize" for mark in item.iter_markers())
        and given_to(item).keys() >= set(fixtures_of(item))
    )


def calls_of(plan: Plan, modules: Mapping[str, ModuleType]) -> dict[str, Callable[[], Status]]:
    """Return how to call each test, or nothing if this import has other tests than the plan."""
    try:
        return {
            test: partial(function.call, modules[function.file], row)
            for function, tests in plan.items()
            for test, row in zip(tests, function.rows(modules[function.file]), strict=True)
        }
    except Exception:
        return {}


def choices_of(mark: pytest.Mark) -> Iterator[Arguments]:
    names, values = mark.args
    is_single = isinstance(names, str) and "," not in names
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    for value in values:
        yield dict(zip(names, row_of(value, is_single), strict=True))
