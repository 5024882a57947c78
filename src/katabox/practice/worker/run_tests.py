"""The worker that runs a learner's tests: one pytest session, collecting again for each round."""

import re
import sys
from collections.abc import Generator
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any

import pytest

from katabox.practice.trace import Trace

from .assertions import EachAssertion
from .channel import Channel
from .guards import ACCIDENTS, ProgramRefusedError, place_of, traceback_lines
from .leniency import ignoring_wording
from .recording import Recorder, WrongCallError
from .serving import IMPORT_SECONDS, KATA_SECONDS, Bench, Request, serve
from .stand_in import StandIn

UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise "
    "terminal terminalprogress threadexception unraisableexception warnings"
)


def main() -> None:
    """Start pytest with no settings, conftest.py or plugin that could sway an outcome."""
    channel = Channel()
    Path("pytest.ini").touch()
    options = ["-c", "pytest.ini", "--noconftest", "--capture=no", "--assert=plain"]
    options += [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
    pytest.main(options, plugins=[RoundRunner(channel)])


class RoundRunner:
    """A pytest plugin that takes over the session, and runs the tests whenever it is asked to."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.unloaded: dict[str, dict[str, Any]] = {}
        self.outcome: dict[str, Any] = {}

    def pytest_configure(self, config: pytest.Config) -> None:
        config.option.tbstyle = "native"  # The cheapest; no traceback is ever shown.
        config.option.verbose = 0

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        self.session = session
        serve(self.channel, self.take_job)

    def take_job(self, bench: Bench) -> Any:
        self.bench, self.lesson, self.guards = bench, bench.lesson, bench.guards
        self.recorder = Recorder(bench.lesson, lambda call: self.channel.send(outside=call))
        self.assertions = EachAssertion(self.recorder)
        return self.run_round

    def run_round(self, request: Request) -> dict[str, Any]:
        """Send each test's outcome, and return what went wrong with the files that did not load."""
        self.unloaded = {}
        self.assertions.own_attributes = None if request["on_learner"] else request["defined"]
        self.bench.files.forget()
        with nullcontext() if request["on_learner"] else ignoring_wording():
            self.load_code(request)
            self.run_items(self.collect(request), request)
        return self.unloaded

    def load_code(self, request: Request) -> None:
        """Import the learner's module, or an empty one if it is broken, and fit it for a round."""
        self.channel.step(KATA_SECONDS, kata=self.lesson.id)
        solution = self.lesson.module(request["mistake"])
        self.channel.step(IMPORT_SECONDS, loading=self.lesson.code_file)
        self.guards.reset()
        module = ModuleType(self.lesson.id)
        try:
            if not request["without_code"]:
                module = import_module(self.lesson.id)
        except BaseException as error:
            self.unloaded[self.lesson.code_file] = self.failure(error)
        sys.modules[self.lesson.id] = module
        if request["on_learner"]:
            self.recorder.watch_learner(module)
            return
        StandIn(self.recorder, solution, module, self.own_classes).install()
        for name in request["imported"]:
            vars(module).setdefault(name, Unwritten(name, (Exception,), {}))

    def own_classes(self) -> list[type]:
        loaded = self.bench.files.loaded()
        values = [value for name in loaded for value in vars(sys.modules[name]).values()]
        return [value for value in values if isinstance(value, type) and value.__module__ in loaded]

    def collect(self, request: Request) -> list[pytest.Item]:
        names = [name for name in self.bench.files.test_files if name not in request["skip"]]
        paths = [str(self.bench.files.folder / n) for n in names if self.load_tests(n, request)]
        if not paths:
            return []
        items = self.session.perform_collect(paths)
        return [item for item in items if isinstance(item, pytest.Item)]

    def load_tests(self, name: str, request: Request) -> bool:
        self.channel.step(IMPORT_SECONDS, loading=name)
        self.guards.reset()
        try:
            members = vars(import_module(Path(name).stem))
            members.pop("pytest_plugins", None)
            for fixture in request["fixtures"]:
                members.setdefault(fixture, getattr(import_module("conftest"), fixture))
        except BaseException as error:
            status = "skipped" if isinstance(error, pytest.skip.Exception) else "failed"
            self.unloaded[name] = {"status": status, **self.failure(error)}
            return False
        return True

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = " ".join(report.longreprtext.strip().splitlines()[-4:])
            cause = f"cannot be read by pytest: {' '.join(cause.split())[:300]}"
            self.unloaded[short_id(report.nodeid)] = {"cause": cause}

    def run_items(self, items: list[pytest.Item], request: Request) -> None:
        items = [item for item in items if short_id(item.nodeid) not in request["skip"]]
        for item, following in zip(items, [*items[1:], None], strict=False):
            test = short_id(item.nodeid)
            self.channel.step(request["limits"].get(test, request["seconds"]), test=test)
            outcome = self.run_item(item, following)
            self.channel.send(test=test, outcome=outcome)
            has_failed = outcome["status"] == "failed" and not outcome["last_was_outside"]
            if test in request["until"] and has_failed:
                break
        self.session._setupstate.teardown_exact(None)

    def run_item(self, item: pytest.Item, following: pytest.Item | None) -> dict[str, Any]:
        self.guards.reset()
        self.recorder.trace, self.recorder.is_in_a_test = Trace(), True
        self.outcome = {"status": "passed"}
        self.assertions.reset()
        started = monotonic()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        self.recorder.is_in_a_test = False
        if self.outcome["status"] == "passed" and (error := self.assertions.if_all_set_aside()):
            self.outcome = {"status": "failed", **self.failure(error)}
        return vars(self.recorder.trace) | self.outcome | {"seconds": monotonic() - started}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        trace = dict(vars(self.recorder.trace))  # Before pytest reads the error's wording.
        report = yield
        if self.outcome["status"] != "failed" and not report.passed:
            self.outcome = {"status": report.outcome, "cause": "is marked as a failure, but passes"}
            if call.excinfo:
                self.outcome |= self.failure(call.excinfo.value)
            self.outcome |= trace
        return report

    def failure(self, error: BaseException) -> dict[str, Any]:
        lines = traceback_lines(error)
        folder = self.bench.files.folder
        in_tests = {str(folder / name) for name in self.bench.files.test_files}
        cause = self.guards.describe(error)
        if isinstance(error, WrongCallError):
            cause = str(error)
        if isinstance(error, pytest.FixtureLookupError):
            cause = f"takes {error.argname}, but there is no fixture or parameter of that name"
        return {
            "cause": cause,
            "kind": kind_of(error, self.recorder.reference),
            "place": self.guards.place(error),
            "test_place": place_of([line for line in lines if line[0] in in_tests], str(folder)),
            "attribute": error.name if isinstance(error, AttributeError) else None,
        }


def kind_of(error: BaseException, reference: ModuleType) -> str:
    kinds: dict[str, Any] = {
        "assertion": (AssertionError, pytest.fail.Exception),
        "accident": ACCIDENTS,
        "unwritten": NotImplementedError,
        "program": ProgramRefusedError,
        "call": WrongCallError,
    }
    classes = [name for name, value in vars(reference).items() if isinstance(value, type)]
    about_a_result = rf"'({'|'.join(['Opaque', *classes])})'|non-iterable"
    if type(error) is TypeError and re.search(about_a_result, str(error)):
        return "prying"  # It used a result in a way that the learner's own class may allow.
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return "missing"
    return next((kind for kind, classes in kinds.items() if isinstance(error, classes)), "error")


class Unwritten(type):
    """Stands in for a helper that a test imports, so that the file's other tests still run."""

    def __call__(cls, *arguments: object, **keywords: object) -> None:
        raise NotImplementedError(cls.__name__)

    def __getattr__(cls, name: str) -> None:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        raise NotImplementedError(cls.__name__)


def short_id(nodeid: str) -> str:
    return nodeid.partition("/")[2]
