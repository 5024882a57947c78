"""What plain pytest would run is understood, and what a check does not run gets a true note."""

import pytest

from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, check, faults, lesson

ASKING = "def test_fixture(draw):\n    assert draw(9, 1, 0) == 10\n"
OFFERING = "import pytest, ticket\n@pytest.fixture\ndef draw(): return ticket.ticket\n"
WRONG_TEST = "from ticket import ticket\ndef test_old(): assert ticket(1, 1, 1) == 5\n"


def report_on(files):
    files = {"ticket.py": TICKET} | files
    return check(lesson("ticket"), {name: text.encode() for name, text in files.items()})


@pytest.mark.parametrize(
    "files",
    [
        {"tests/test_a.py": TICKET_TESTS + ASKING, "tests/conftest.py": OFFERING},
        {"tests/unit/test_a.py": TICKET_TESTS + ASKING, "conftest.py": OFFERING},
        {
            "tests/test_a.py": TICKET_TESTS + ASKING,
            "tests/conftest.py": "from aids import *",
            "tests/aids.py": OFFERING,
        },
        {
            "a/test_ticket.py": TICKET_TESTS,
            "b/test_ticket.py": TICKET_TESTS.partition("def test_b")[0],
        },
        {"__init__.py": "", "test_ticket.py": TICKET_TESTS.replace("from ticket", "from .ticket")},
        {
            "my tests/test_a.py": "from aid import TEN\n" + TICKET_TESTS.replace("== 10", "== TEN"),
            "my tests/aid.py": "TEN = 10",
        },
        {"__init__.py": "", "test_a.py": TICKET_TESTS.replace("from ticket", "from ticket.ticket")},
        {"test_a.py": TICKET_TESTS + "import unittest\nunittest.main()"},
        {"test_a.py": TICKET_TESTS + "import pytest\npytest.main()\ntest_five()"},
        {
            "ticket.py": "from numbers import TEN\n" + TICKET.replace("return 10", "return TEN"),
            "numbers.py": "TEN = 10",
            "test_a.py": "import fractions\n" + TICKET_TESTS,
        },
        {"test_a.py": "import random\nrandom.random()\n" + TICKET_TESTS, "random.py": "input()"},
    ],
    ids=lambda files: " ".join(files),
)
def test_these_layouts_pass(files):
    report = report_on(files)
    assert report.passed, report.as_json()


@pytest.mark.parametrize(
    "fixture",
    [
        "cache",
        "capsys",
        "capfd",
        "capsysbinary",
        "caplog",
        "monkeypatch",
        "pytestconfig",
        "record_property",
        "recwarn",
        "request",
        "subtests",
        "tmp_path",
        "tmp_path_factory",
        "tmpdir",
    ],
)
def test_pytests_own_fixtures_work(fixture):
    using = f"def test_it({fixture}):\n    assert ticket(9, 1, 0) == 10 and {fixture} is not None"
    report = report_on({"test_a.py": TICKET_TESTS + using})
    assert (report.passed, report.tests.valid, report.tests.notes) == (True, 4, [])


def test_a_fixture_is_torn_down_when_a_round_stops_early():
    holding = """
import os, pytest
@pytest.fixture(scope="module", autouse=True)
def held():
    os.mkdir("held")
    yield
    os.rmdir("held")
"""
    assert report_on({"test_a.py": TICKET_TESTS + holding}).passed


def test_a_modules_marks_count():
    skipping = "import pytest\npytestmark = pytest.mark.skip\n"
    report = report_on({"test_a.py": TICKET_TESTS, "test_b.py": skipping + WRONG_TEST})
    assert report.passed
    assert "is skipped" in report.tests.notes[0]


@pytest.mark.parametrize(
    "backup",
    [
        {"old/test_ticket.py": WRONG_TEST},
        {"Backup 2/test_ticket.py": "def test_(:"},
        {"monday/test_ticket.py": WRONG_TEST, "monday/ticket.py": "import katabox"},
    ],
)
def test_a_backup_costs_nothing_and_is_mentioned(backup):
    report = report_on({"test_ticket.py": TICKET_TESTS} | backup)
    assert report.passed
    assert "looks like an older copy" in report.tests.notes[0]


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"test_b.py": "def test_it(mocker): assert mocker"}, "from the plugin pytest-mock"),
        ({"test_b.py": "async def test_it(): assert ticket"}, "a plugin for async tests"),
        ({"aid.py": '"""\n>>> 1 + 1\n3\n"""'}, "aid.py, line 2 has a doctest"),
        ({"test_b (1).py": WRONG_TEST}, "test_b (1).py is not run"),
        (
            {
                "test_b.py": "def test_it(n): assert n",
                "conftest.py": "pytest_plugins = ['more']",
            },
            "needs pytest_plugins of conftest.py",
        ),
    ],
)
def test_what_is_not_run_gets_a_note_and_no_blame(files, note):
    report = report_on({"test_a.py": TICKET_TESTS} | files)
    assert report.passed
    assert any(note in given for given in report.tests.notes), report.tests.notes


@pytest.mark.parametrize(
    "swaying",
    [
        "def pytest_runtest_setup(item): pytest.skip()",
        "def pytest_pyfunc_call(pyfuncitem): return True",
        "def pytest_collection_modifyitems(items): items.clear()",
    ],
)
def test_a_conftests_hooks_turn_no_failure_into_a_pass(swaying):
    files = {"ticket.py": WRONG_TICKET, "tests/test_a.py": TICKET_TESTS + ASKING}
    report = report_on(files | {"tests/conftest.py": OFFERING + swaying})
    assert faults(report) == {"test_big_gap": "code"}


SET_UP_ONCE = """
import unittest
from ticket import ticket

class TestPrizes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.draws = [(4, 11, 1), (11, 4, 1)]

    def test_plainly(self):
        self.assertEqual(ticket(*self.draws[0]), 5)

    def test_in_parts(self):
        for draw in self.draws:
            with self.subTest(draw):
                self.assertEqual(ticket(*draw), 5)
"""


def test_a_test_case_that_only_pytest_can_set_up_is_judged_like_any_other():
    fair = report_on({"test_a.py": SET_UP_ONCE})
    assert (fair.tests.problems, fair.tests.own) == ([], 2)
    assert fair.mistakes.caught
    wrong = report_on({"test_a.py": SET_UP_ONCE.replace("5)", "0)")})
    assert ["contradicts" in problem.message for problem in wrong.tests.problems] == [True, True]
