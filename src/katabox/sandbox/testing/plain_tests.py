"""Running a test again without pytest, when all that pytest would do is call it.

Tests run once for each mistake, and collecting them costs far more than running them.
"""

import marshal
from inspect import isasyncgenfunction, iscoroutinefunction
from types import ModuleType
from typing import Any, NamedTuple

import pytest

from .session import marks_of


class PlainTest(NamedTuple):
    class_name: str | None
    function: str
    arguments: bytes  # Marshalled, so that each run gets a copy of its own.

    def run(self, module: ModuleType) -> None:
        owner = getattr(module, self.class_name)() if self.class_name else module
        getattr(owner, self.function)(**marshal.loads(self.arguments))


def as_plain(item: pytest.Item, module: ModuleType) -> PlainTest | None:
    """Return how to call a test that has no fixture, and no mark but simple parameters."""
    if type(item) is not pytest.Function or iscoroutinefunction(item.function):
        return None
    marks = list(item.iter_markers())
    if isasyncgenfunction(item.function) or len(marks) != len(list(marks_of(item.function))):
        return None
    if any(m.name != "parametrize" or len(m.args) != 2 or "indirect" in m.kwargs for m in marks):
        return None
    named = {name for mark in marks for name in parameter_names(mark.args[0])}
    class_name = item.cls.__name__ if item.cls else None
    if set(item.fixturenames) != named or vars(module).get(class_name or "") is not item.cls:
        return None
    arguments = item.callspec.params if marks else {}
    try:
        return PlainTest(class_name, item.originalname, marshal.dumps(arguments))
    except ValueError:
        return None


def parameter_names(names: Any) -> list[str]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def outline(module: ModuleType) -> list[object]:
    """Return what decides which tests a module has, to notice if that depends on the solution."""
    classes = [(n, v) for n, v in vars(module).items() if n[:4] == "Test" and isinstance(v, type)]
    return [
        (class_name, name, repr(getattr(value, "pytestmark", None)))
        for class_name, owner in [("", module), *classes]
        for name, value in vars(owner).items()
        if name.startswith("test")
    ]
