"""One pytest session that collects and runs on demand. Every private call to pytest is here."""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.fixtures import FixtureFunctionDefinition, FixtureManager
from _pytest.mark import ParameterSet

from katabox.protocol.facts import Status

UNUSED_PLUGINS = (
    "debugging doctest faulthandler junitxml pastebin setuponly setupplan stepwise terminal "
    "terminalprogress threadexception unittest unraisableexception warnings"
)
OnFailure = Callable[[Status, BaseException | None], None]


class UncollectedError(Exception):
    """pytest could not make tests of a module."""


class PytestSession:
    """It has no settings, conftest.py or plugin that could sway an outcome."""

    def __init__(self) -> None:
        self.on_failure: OnFailure = lambda status, error: None
        self.errors: list[str] = []
        options = ["-c", os.devnull, "--rootdir=.", "--noconftest", "--disable-plugin-autoload"]
        options += ["--capture=no", "--assert=plain", "-ocache_dir=cache"]
        options += [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
        config = _prepareconfig(options, [self])
        # Options of the unused plugins, which the others read all the same.
        vars(config.option).update(tbstyle="native", verbose=0, usepdb=False, trace=False)
        self.session = pytest.Session.from_config(config)
        config._do_configure()
        with only_plugins_with_fixtures_searched():
            config.hook.pytest_sessionstart(session=self.session)
        for name in ("lfplugin", "nfplugin"):  # They come with the `cache` fixture, and cost time.
            config.pluginmanager.unregister(name=name)

    def admit_test_runners(self, files: Mapping[str, bytes]) -> None:
        """A bare `unittest.main()` would end the import, and hide the tests above it."""
        vars(pytest).update(main=lambda *_, **__: 0)
        if any(b"unittest" in content for content in files.values()):
            import unittest

            vars(unittest).update(main=lambda *_, **__: None)
            self.support_unittest()

    def support_unittest(self) -> None:
        """Loading it is slow, so it waits until a learner's file mentions it."""
        self.session.config.pluginmanager.register(unittest_plugin())

    def move_to(self, folder: str) -> None:
        """A session may have been started before its sandbox had a folder."""
        self.session.config.cache._cachedir = Path(folder, ".pytest_cache")

    def collect(self, file: str, module: ModuleType) -> list[pytest.Item]:
        node: Any = pytest.Module.from_parent(
            self.session, path=Path(str(module.__file__)), nodeid=file
        )
        node._obj = module
        node.own_markers.extend(marks_of(module))
        self.errors = []
        items = list(self.session.genitems(node))
        if self.errors:
            raise UncollectedError(self.errors[0])
        return items

    def run(self, item: pytest.Item, following: pytest.Item | None, on_failure: OnFailure) -> None:
        self.on_failure = on_failure
        # Nobody reads pytest's own report, and finding its source lines takes most of its time.
        unread = dict.fromkeys(("repr_failure", "_repr_failure_py"), lambda *_, **__: "")
        vars(item).update(unread, location=(item.nodeid, 0, item.name))
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)

    def tear_down(self) -> None:
        self.session._setupstate.teardown_exact(None)

    @pytest.fixture
    def record_property(self) -> Callable[[str, object], None]:
        """These three are for a report in XML, which a check does not write."""
        return lambda name, value: None

    @pytest.fixture
    def record_xml_attribute(self, record_property: object) -> object:
        return record_property

    @pytest.fixture(scope="session")
    def record_testsuite_property(self) -> Callable[[str, object], None]:
        return lambda name, value: None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.errors.append(" ".join(report.longreprtext.strip().splitlines()[-4:]))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if not report.passed:
            self.on_failure(Status(report.outcome), call.excinfo.value if call.excinfo else None)
        return report


@contextmanager
def only_plugins_with_fixtures_searched() -> Iterator[None]:
    """Searching all of them, member by member, is two fifths of the session's start."""
    search = FixtureManager.pytest_plugin_registered

    def search_if_need_be(manager: FixtureManager, plugin: object, plugin_name: str) -> None:
        members = vars(plugin if isinstance(plugin, ModuleType | type) else type(plugin)).values()
        if any(type(member) is FixtureFunctionDefinition for member in members):
            search(manager, plugin, plugin_name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FixtureManager, "pytest_plugin_registered", search_if_need_be)
        yield


def marks_of(owner: object) -> Iterator[pytest.Mark]:
    found = getattr(owner, "pytestmark", [])
    marks: Any = found if isinstance(found, list | tuple) else [found]
    return (mark.mark if isinstance(mark, pytest.MarkDecorator) else mark for mark in marks)


def row_of(value: Any, is_single: bool) -> Any:
    """Return the values in one row of a `parametrize` mark, with or without `pytest.param`."""
    return value.values if isinstance(value, ParameterSet) else [value] if is_single else value


def given_to(item: Any) -> dict[str, Any]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def fixtures_of(item: Any) -> list[str]:
    """Leave out those that pytest adds to every unittest class."""
    return [name for name in item.fixturenames if not name.startswith("_unittest")]


def is_pytests_own(value: object) -> bool:
    """Such as what `pytest.approx` returns."""
    return type(value).__module__.startswith("_pytest")


def unittest_plugin() -> ModuleType:
    return import_module("_pytest.unittest")


def simple_fixture(value: object) -> Any:
    """Return the function of a fixture that is made anew for each test that asks, or None."""
    if not isinstance(value, FixtureFunctionDefinition):
        return None
    marker = value._fixture_function_marker
    is_simple = marker.scope == "function" and not (marker.params or marker.autouse or marker.name)
    return value._get_wrapped_function() if is_simple else None


def fixtures_to_ask_for(module: ModuleType) -> dict[str, object]:
    """An autouse fixture is left out: no test asked for it, and it could change any of them."""
    return {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, FixtureFunctionDefinition)
        and not value._fixture_function_marker.autouse
    }


@cache
def started_session() -> PytestSession:
    """A runner may call this early, and copy the process afterwards."""
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    return PytestSession()
