"""The facts of a test's end."""

from katabox.protocol.events import TestEnded as Ended
from katabox.protocol.requests import Request, RunTests
from katabox.protocol.requests import TestsBench as Bench
from tests.checking import lesson, run, work_of

TESTS = """
import unittest, pytest

def test_pytest():
    with pytest.raises(ValueError):
        pass

def test_plain():
    assert False

class TestCase(unittest.TestCase):
    def test_unittest(self):
        self.assertRaises(ValueError, int, "1")

    def test_block(self):
        with self.assertRaises(ValueError):
            pass
"""


def test_an_expected_error_that_did_not_come_is_a_fact():
    def asking():
        files = work_of("ticket", tests=TESTS)
        bench = Bench(lesson("ticket").text, files, ("test_ticket.py",), {}, (), ())
        (transcript,) = yield [Request(bench, RunTests(3, {}, on_learner=True))]
        return [event for event in transcript.events if isinstance(event, Ended)]

    facts = {e.test.rpartition("_")[2]: e.outcome.error_info.did_not_raise for e in run(asking())}
    assert facts == {"pytest": True, "plain": False, "unittest": True, "block": True}
