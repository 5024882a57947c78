import io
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
