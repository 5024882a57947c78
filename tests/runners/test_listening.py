"""Hearing which line is still running, and stopping a check that is no longer wanted."""

import pytest

from katabox.feedback.checker import check
from katabox.protocol.facts import Place
from katabox.runners import limits
from katabox.runners.native.local import local_runner
from katabox.runners.native.runner import StoppedError
from tests.checking import TICKET, TICKET_TESTS, key, lesson, work_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("either_system")]


@pytest.fixture(autouse=True)
def _told_soon(monkeypatch):
    monkeypatch.setattr(limits, "STILL_RUNNING_SECONDS", 0.2)


def check_of(code):
    return check(key(lesson("ticket")), work_of("ticket", code, TICKET_TESTS))


@pytest.mark.parametrize("line", ["while True: pass", "return sum(range(10**15))"])
def test_the_running_line_is_told_and_the_check_can_then_be_stopped(line):
    heard = []
    with local_runner() as runner:
        with pytest.raises(StoppedError):
            endless = check_of(f"def ticket(a, b, c):\n    a = 1\n    {line}\n")
            runner.run(endless, heard.append, should_stop=lambda: bool(heard))
        assert set(heard) == {Place("ticket.py", 3)}
        assert runner.run(check_of(TICKET), should_stop=lambda: False).passed


def test_asking_where_it_is_does_not_disturb_slow_right_code():
    slow = "import sys, time\nif not hasattr(sys, 'slept'): sys.slept = time.sleep(1.3)\n"
    heard = []
    with local_runner() as runner:
        assert runner.run(check_of(slow + TICKET), heard.append).passed
    assert set(heard) == {Place("ticket.py", 2)}
