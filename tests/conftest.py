import io
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from katabox.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def assert_refused(self, cause):
        assert (self.status, self.out) == (2, ""), self
        assert cause in self.err, self.err
        assert len(self.err.splitlines()) == 1, self.err


@pytest.fixture
def kata(capsys, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        return Result(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def own_git_settings(monkeypatch):
    """No test depends on, or changes, the settings of whoever runs it."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Learner")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "learner@example.com")


@pytest.fixture(autouse=True)
def no_screen_size(monkeypatch):
    """Piped text is wrapped when these are set, as they are under some test runners."""
    for name in ("COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def needs():
    """Skip a test whose program is missing, except in CI, where that is a failure."""

    def need(is_there, name):
        if not is_there:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} does not work here")

    return need


@pytest.fixture
def small_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("LINES", "24")


LEFT_OUT = ("slow", "browser", "exhaustive")


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("markexpr") == f"not ({' or '.join(LEFT_OUT)})":
        for marker in LEFT_OUT:
            terminalreporter.write_line(f"Left out: the {marker} tests (pytest -m {marker}).")
