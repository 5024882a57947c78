"""Running the teacher's own tests, each as a case, on whichever solution `import` finds.

Files that hold only unittest classes and bare test functions are run by unittest: starting pytest
would double the cost of a check.
"""

import ast
import os
import re
import sys
import unittest
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import Seen
from katabox.protocol.requests import CaseTerms
from katabox.protocol.values import NOT_PLAIN, shortened
from katabox.protocol.work import CONFTEST, base_name

from .scratch import restore

ONLY_UNDER_PYTEST = re.compile(
    rb"""pytest(?!\.(approx|raises)\b|\r?$)     # Marks and fixtures.
    | ^def\ test\w*\((?!\))                     # A test that asks for a fixture.
    | ^def\ (?i:setup|teardown)
    | ^class\ Test\w*(?!\w|\(.*TestCase\))
    | async\ def\ test""",
    re.MULTILINE | re.VERBOSE,
)
BARE_ASSERT = re.compile(rb"\bassert\b")


class Ended(NamedTuple):
    """How one test ended."""

    error: BaseException | None = None
    was_skipped: bool = False
    row: str = ""  # A parametrized test's values, as assignments.


Begin = Callable[[str], None]
End = Callable[[str, Ended], None]
Driver = Callable[[str, Collection[str], Callable[[str], bool], Begin, End], None]


class UncollectedTestsError(Exception):
    """A file of tests did not load. Its cause says why."""


class Suite:
    """The tests run in a folder of their own, where no settings of a learner's can reach them."""

    def __init__(self, beside: str, terms: CaseTerms) -> None:
        self.folder = os.path.join(os.path.dirname(beside), "suite")
        self.terms, self.hidden = terms, dict(terms.hidden)
        sources = [content for name, content in terms.hidden if name.endswith(".py")]
        needs_pytest = CONFTEST in self.hidden or any(map(ONLY_UNDER_PYTEST.search, sources))
        self.driver: Driver = under_unittest
        if needs_pytest:  # It is a plug-in: no other kata's code verdict may wait for pytest.
            self.driver = import_module(f"{__name__}_pytest").under_pytest

    def run(
        self, files: Mapping[str, bytes], is_wanted: Callable[[str], bool], begin: Begin, end: End
    ) -> None:
        """Run the wanted tests in their own order, beside a copy of these files."""
        files = {name: data for name, data in files.items() if base_name(name) != CONFTEST}
        with self.entered(files | self.hidden):
            self.driver(self.folder, self.terms.tests, is_wanted, begin, end)

    @contextmanager
    def entered(self, files: Mapping[str, bytes]) -> Iterator[None]:
        before, path = os.getcwd(), sys.path[:]
        os.makedirs(self.folder, exist_ok=True)
        for entry in os.scandir(self.folder):
            os.utime(entry.path)  # Another solution may have been here under the same name.
        restore(self.folder, files)
        sys.path.insert(0, self.folder)
        sys.path_importer_cache.pop(self.folder, None)
        sys.dont_write_bytecode = True
        self.forget(files)
        try:
            yield
        finally:
            os.chdir(before)
            sys.path[:] = path
            self.forget(files)

    def forget(self, files: Collection[str]) -> None:
        scratch = os.path.dirname(self.folder)
        for name in (file.removesuffix(".py") for file in files):
            if str(getattr(sys.modules.get(name), "__file__", "")).startswith(scratch):
                del sys.modules[name]


def seen_of(ended: Ended, describe: Callable[[BaseException], ErrorInfo]) -> Seen:
    """A test that passes gives True. One that is skipped has not passed."""
    if ended.error is None:
        return Seen(not ended.was_skipped, ended.row)
    info = describe(ended.error)
    if isinstance(ended.error, AssertionError):  # After a whole first line comes only a diff.
        first = str(ended.error).strip().partition("\n")[0]
        info = info if first.endswith(":") else info._replace(message=shortened(first))
    return Seen(NOT_PLAIN, ended.row, (type(ended.error).__name__,), info)


def under_unittest(
    folder: str, files: Collection[str], is_wanted: Callable[[str], bool], begin: Begin, end: End
) -> None:
    tests = {id(test): (name, test) for file in files for name, test in tests_in(folder, file)}
    wanted = {key: (name, test) for key, (name, test) in tests.items() if is_wanted(name)}
    result = Result({key: name for key, (name, _) in wanted.items()}, begin, end)
    unittest.TestSuite(test for _, test in wanted.values()).run(result)
    for name in result.waiting.values():  # The setting up of their class or module went wrong.
        end(name, result.outside)


def tests_in(folder: str, file: str) -> Iterator[tuple[str, unittest.TestCase]]:
    """Yield each test with the id that pytest gives it, in pytest's order."""
    spec: Any = spec_from_file_location(file.removesuffix(".py"), os.path.join(folder, file))
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        exec(compiled(spec.loader.get_data(spec.origin), spec.origin), vars(module))
    except Exception as error:
        raise UncollectedTestsError(file) from error
    for name, kind in list(vars(module).items()):
        if isinstance(kind, type) and issubclass(kind, unittest.TestCase):
            methods = unittest.TestLoader().getTestCaseNames(kind)
            for method in methods if getattr(kind, "__test__", True) else ():
                yield f"{file}::{name}::{method}", kind(method)
        elif name.startswith("test") and isinstance(kind, FunctionType):
            yield f"{file}::{name}", unittest.FunctionTestCase(kind)


@cache
def compiled(source: bytes, path: str) -> CodeType:
    """A failing comparison says what its two sides were, as it does under pytest."""
    tree = ast.parse(source, path)
    for node in ast.walk(tree) if BARE_ASSERT.search(source) else ():
        test = node.test if isinstance(node, ast.Assert) and not node.msg else None
        if isinstance(node, ast.Assert) and isinstance(test, ast.Compare) and len(test.ops) == 1:
            sides = ast.unparse(ast.Compare(ast.Name("{!r}"), test.ops, [ast.Name("{!r}")]))
            node.msg = ast.parse(f"'assert {sides}'.format(_left, _right)", mode="eval").body
            test.left = ast.NamedExpr(ast.Name("_left", ast.Store()), test.left)
            test.comparators = [ast.NamedExpr(ast.Name("_right", ast.Store()), test.comparators[0])]
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


class Result(unittest.TestResult):
    def __init__(self, names: dict[int, str], begin: Begin, end: End) -> None:
        super().__init__()
        self.waiting, self.begin, self.end = names, begin, end
        self.ended, self.outside = Ended(), Ended(was_skipped=True)

    def note(self, test: object, ended: Ended) -> None:
        if id(getattr(test, "test_case", test)) not in self.waiting:
            self.outside = ended
        elif self.ended.error is None:
            self.ended = ended

    def startTest(self, test: unittest.TestCase) -> None:  # noqa: N802
        self.ended = Ended()
        self.begin(self.waiting[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:  # noqa: N802
        self.end(self.waiting.pop(id(test)), self.ended)
        self.ended = Ended()

    def addError(self, test: unittest.TestCase, err: Any) -> None:  # noqa: N802
        self.note(test, Ended(err[1]))

    addFailure = addError  # noqa: N815

    def addSubTest(self, test: unittest.TestCase, subtest: object, err: Any) -> None:  # noqa: N802
        if err:
            self.addError(test, err)

    def addSkip(self, test: unittest.TestCase, reason: object = None) -> None:  # noqa: N802
        self.note(test, Ended(was_skipped=True))

    addExpectedFailure = addUnexpectedSuccess = addSkip  # type: ignore[assignment]  # noqa: N815
