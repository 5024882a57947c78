"""pytest itself, set up once and run many times. Every private call to pytest is here.

Setting pytest up takes longer than a run. So each run gets new nodes and new fixtures, and keeps
only the configuration.
"""

import os
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager, suppress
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
    """It has no plugin or hook of the learner's that could sway an outcome."""

    def __init__(self, settings: tuple[str, ...]) -> None:
        self.settings = settings
        self.on_failure: OnFailure = lambda status, error: None
        self.on_set_up: Callable[[], None] = lambda: None
        self.errors: list[str] = []
        options = ["-c", os.devnull, "--rootdir=.", "--noconftest", "--disable-plugin-autoload"]
        options += ["--capture=no", "--assert=plain", "-ocache_dir=cache"]
        options += [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
        config = _prepareconfig([*options, *settings], [self])
        # Options of the unused plugins, which the others read all the same.
        vars(config.option).update(tbstyle="native", verbose=0, usepdb=False, trace=False)
        self.session = pytest.Session.from_config(config)
        config._do_configure()
        with only_plugins_with_fixtures_searched():
            config.hook.pytest_sessionstart(session=self.session)
        for name in ("lfplugin", "nfplugin"):  # They come with the `cache` fixture, and cost time.
            config.pluginmanager.unregister(name=name)
        self.own_fixtures = tables_of(vars(self.session._fixturemanager))

    def prepare(self, folder: str, files: Mapping[str, bytes]) -> None:
        """A session may have been started before its sandbox had a folder or files."""
        self.folder, self.files = Path(folder), files
        self.session.config.cache._cachedir = self.folder / ".pytest_cache"
        text = b" ".join([*files.values(), *map(str.encode, self.settings)])
        vars(pytest).update(main=lambda *_, **__: 0)  # A bare call would start a run in this one.
        if b"unittest" in text:  # These plugins are slow, so they wait until they are mentioned.
            vars(import_module("unittest")).update(main=lambda *_, **__: None)
            self.plug_in(unittest_plugin())
        if b"warn" in text or b" -W" in text:
            warnings.resetwarnings()  # A sandbox ignores them all, and a test may look for one.
            self.plug_in(import_module("_pytest.warnings"))

    def plug_in(self, plugin: ModuleType) -> None:
        plugins = self.session.config.pluginmanager
        if not plugins.is_registered(plugin):
            with only_plugins_with_fixtures_searched():
                plugins.register(plugin)

    def begin(self) -> None:
        self.end()
        vars(self.session._fixturemanager).update(tables_of(self.own_fixtures))
        self.session._collection_cache.clear()
        self.folders: dict[str, Any] = {}

    def end(self) -> None:
        with suppress(Exception):  # Only a run that stopped early has anything left.
            self.session._setupstate.teardown_exact(None)

    def collect(
        self, file: str, module: ModuleType, conftests: Mapping[str, ModuleType]
    ) -> list[pytest.Item]:
        """`conftests` is by folder: "" or a path that ends with a slash."""
        self.conftests = conftests
        parent = self.node_of(file[: file.rfind("/") + 1])
        node: Any = pytest.Module.from_parent(parent, path=self.folder / file, nodeid=file)
        node._obj = module
        node.own_markers.extend(marks_of(module))
        self.errors = []
        items = list(self.session.genitems(node))
        if self.errors:
            raise UncollectedError(self.errors[0])
        return items

    def node_of(self, folder: str) -> Any:
        """Only a conftest's fixtures reach pytest: it is never made a plugin."""
        if folder not in self.folders:
            name = folder.removesuffix("/")
            parent = self.node_of(name[: name.rfind("/") + 1]) if folder else self.session
            kind = Package if folder and f"{folder}__init__.py" in self.files else pytest.Dir
            path = self.folder / name
            node: Any = kind._create(fspath=None, parent=parent, path=path, nodeid=name)
            if folder in self.conftests:
                node.obj = self.conftests[folder]
                self.session._fixturemanager.parsefactories(node)
            self.folders[folder] = node
        return self.folders[folder]

    def chosen(self, items: list[pytest.Item]) -> list[pytest.Item]:
        session, config = self.session, self.session.config
        session.items = items = [item for item in items if is_asked_for(item.nodeid, config.args)]
        try:
            config.hook.pytest_collection_modifyitems(session=session, config=config, items=items)
        except pytest.UsageError as error:
            raise UncollectedError(error) from None
        return items

    def run(
        self, item: pytest.Item, following: pytest.Item | None, on_failure: OnFailure
    ) -> Status:
        self.on_failure, self.status = on_failure, Status.NOT_RUN
        # Nobody reads pytest's own report, and finding its source lines takes most of its time.
        unread = dict.fromkeys(("repr_failure", "_repr_failure_py"), lambda *_, **__: "")
        vars(item).update(unread, location=(item.nodeid, 0, item.name))
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException:  # Such as `pytest.exit`, which leaves its fixtures standing.
            self.end()
            raise
        return self.status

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

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        """Of a conftest's hooks, this one alone is run: it can only make tests."""
        for conftest in reversed(list(self.conftests.values())):
            if generate := vars(conftest).get("pytest_generate_tests"):
                generate(metafunc)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        self.error = call.excinfo.value if call.excinfo else None
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A test has passed only if pytest says so, and no part of it has failed."""
        error, self.error = self.error, None
        is_whole = not isinstance(report, pytest.SubtestReport)
        if report.failed or (report.skipped and is_whole and self.status is not Status.FAILED):
            self.status = Status(report.outcome)
            self.on_failure(self.status, error)
        elif report.when == "setup":
            self.on_set_up()
        elif is_whole and report.when == "call" and self.status is Status.NOT_RUN:
            self.status = Status.PASSED


class Package(pytest.Package):
    def setup(self) -> None:
        """pytest would import `__init__.py` a second time, in its own way."""


def is_asked_for(test: str, arguments: list[str]) -> bool:
    """The settings may name some of a file's tests by their ids."""
    named = [name for name in arguments if name.startswith(f"{test.partition('::')[0]}::")]
    return not named or any(f"{test}::".startswith((f"{n}::", f"{n}[")) for n in named)


def tables_of(tables: Any) -> Any:
    """Copy the containers, and nothing that is in them."""
    if type(tables) is dict:
        return {key: tables_of(value) for key, value in tables.items()}
    return tables.copy() if type(tables) in (list, set) else tables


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
    return list(item.fixturenames)


def is_pytests_own(value: object) -> bool:
    """Such as what `pytest.approx` returns."""
    return type(value).__module__.startswith("_pytest")


def unittest_plugin() -> ModuleType:
    return import_module("_pytest.unittest")


def started_session(settings: tuple[str, ...] = ()) -> PytestSession:
    """A runner may call this early, and copy the process afterwards."""
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    return session_with(settings)


session_with = cache(PytestSession)
