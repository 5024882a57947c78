"""The teacher's tests, where they need pytest itself."""

import os
from collections.abc import Callable, Collection, Generator
from typing import Any

import pytest

from .suite import Begin, End, Ended, UncollectedTestsError

UNUSED_PLUGINS = (
    "debugging doctest faulthandler junitxml pastebin threadexception unraisableexception"
)


def under_pytest(
    folder: str, files: Collection[str], is_wanted: Callable[[str], bool], begin: Begin, end: End
) -> None:
    options = ["-c", os.devnull, f"--rootdir={folder}", f"--confcutdir={folder}", "-qq", "--tb=no"]
    options += ["--disable-plugin-autoload", "--capture=no", "--no-summary", "-ocache_dir=cache"]
    options += [f"--basetemp={folder}-temp", *(f"-pno:{name}" for name in UNUSED_PLUGINS.split())]
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    plugin = Plugin(is_wanted, begin, end)
    status = pytest.main([*options, *files], [plugin])
    if plugin.raised:
        raise plugin.raised
    if status == pytest.ExitCode.USAGE_ERROR:  # What pytest calls a conftest.py that fails.
        raise UncollectedTestsError("conftest.py")


class Plugin:
    def __init__(self, is_wanted: Callable[[str], bool], begin: Begin, end: End) -> None:
        self.is_wanted, self.begin, self.end = is_wanted, begin, end
        self.ended = Ended()
        self.raised: BaseException | None = None  # Kept from pytest, which would swallow it.

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo and not self.raised:
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError)
            self.raised = UncollectedTestsError(node.nodeid)
            self.raised.__cause__ = (error.__cause__ or error) if is_wrapped else error

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        items = [] if self.raised else [i for i in session.items if self.is_wanted(i.nodeid)]
        try:
            for item, following in zip(items, [*items[1:], None], strict=False):
                self.run(item, following)
        except BaseException as error:
            self.raised = error
        return True

    def run(self, item: Any, following: pytest.Item | None) -> None:
        item.repr_failure = lambda *_, **__: ""  # Nobody reads it, and it is slow to make.
        self.ended = Ended()
        self.begin(item.nodeid)
        values = item.callspec.params if hasattr(item, "callspec") else {}
        row = "\n".join(f"{name} = {written(value)}" for name, value in values.items())
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        self.end(item.nodeid, self.ended._replace(row=row))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self.ended.error is None and not report.passed:
            error = call.excinfo.value if call.excinfo else AssertionError(report.longreprtext)
            self.ended = Ended(error) if report.failed else Ended(was_skipped=True)
        return report


def written(value: object) -> str:
    if hasattr(value, "expected") and type(value).__module__.startswith("_pytest"):
        return f"pytest.approx({value.expected!r})"
    return getattr(value, "__name__", None) or repr(value)
