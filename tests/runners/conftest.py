import os
import signal
import tempfile

import pytest

from katabox.feedback.checker import check
from katabox.judge import code_verdict, rounds
from katabox.runners.native import launcher, meter
from katabox.runners.native.local import local_runner
from tests.checking import key, lesson, work_of
from tests.machine import LIKE_WINDOWS, processes_in


@pytest.fixture(params=["forked", "like windows"])
def either_system(request, monkeypatch, tmp_path):
    """Run with and without fork and signals, and see that nothing is left behind."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    if request.param == "like windows":
        monkeypatch.setattr(launcher, "BOOT", LIKE_WINDOWS + launcher.BOOT)
        for name in ("fork", "killpg", "setsid"):
            monkeypatch.delattr(os, name, raising=False)
        monkeypatch.delattr(signal, "SIGUSR1", raising=False)
    yield
    assert not processes_in(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def checked(either_system, request, monkeypatch):
    """Check with a runner of its own, and wait less for a hang."""
    monkeypatch.setattr(code_verdict, "MOST_ACCIDENTS", 2)
    monkeypatch.setattr(meter, "MOST_MEMORY", 300 * 2**20)
    if request.node.callspec.params.get("cause", "").startswith(("endless loop", "waits")):
        monkeypatch.setattr(code_verdict, "CASE_SECONDS", 1.1)
        monkeypatch.setattr(rounds, "TEST_SECONDS", 1.1)

    def checked(kata_id, code=None, tests=None):
        with local_runner() as runner:
            return runner.run(check(key(lesson(kata_id)), work_of(kata_id, code, tests)))

    return checked
