"""The three tasks and the bar: what passes, and what a report keeps to itself."""

import json

import pytest

from katabox.cli.report import advice_json, report_text
from katabox.feedback.view import view_of
from katabox.packs.terms import Terms
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, lesson, work_of
from tests.feedback.helpers import checked_on, file_of_tests

KATA = lesson("ticket")
BUG = "a gap of more than 10 wins too"
TEST, FIX = Terms("test"), Terms("fix", bug=BUG)
GIVEN = KATA.source(BUG)
NO_TESTS = "from ticket import ticket\n"
EASY, TELLING = "assert ticket(4, 6, 1) == 10", "assert ticket(12, 1, 0) == 0"


def looked_at(terms, code, tests):
    """Return the report, and all that the terminal, the page and JSON show of it."""
    work = work_of("ticket", code, tests)
    report = checked_on(terms, KATA, work)
    as_json = json.dumps(report.as_json() | advice_json(KATA, report, work))
    return report, f"{report_text(KATA, report, work)} {view_of(KATA, report, work)} {as_json}"


@pytest.mark.parametrize("code", [False, "def ticket(:", WRONG_TICKET + "print(1)"])
def test_only_the_tests_count_in_a_test_task(code):
    report, shown = looked_at(TEST, code, TICKET_TESTS)
    assert (report.passed, report.light, report.code.status) == (True, "green", "skipped")
    assert list(report.counted) == ["tests", "mistakes"]
    assert "four" not in shown


@pytest.mark.parametrize(
    "line",
    [
        "assert ticket(12, 1, 0) == 5",
        "assert ticket(1, 2) == 0",
        "assert ticket(1, 2, 3).own",
        EASY,
    ],
)
def test_a_test_task_neither_blames_nor_quotes_the_code(line):
    report, shown = looked_at(TEST, False, file_of_tests("ticket", line))
    assert not report.passed
    assert "your code" not in shown.lower()
    assert " ticket.py" not in shown
    assert "ab, bc, ac" not in shown


@pytest.mark.parametrize("catch", [1, 100])
@pytest.mark.parametrize("task", ["write", "test"])
def test_the_supplied_test_alone_reaches_no_bar(task, catch):
    assert not looked_at(Terms(task, catch), TICKET, None)[0].passed


def test_a_bar_is_reached_by_exactly_that_share():
    tests = file_of_tests("ticket", EASY, TELLING)
    usual = looked_at(Terms(), TICKET, tests)[0].mistakes
    share = 100 * usual.caught // usual.total
    at, above = (looked_at(Terms(catch=catch), TICKET, tests) for catch in (share, share + 1))
    assert (at[0].passed, at[0].mistakes.needed) == (True, usual.caught)
    assert (above[0].passed, above[0].mistakes.needed) == (False, usual.caught + 1)
    assert f"need {usual.caught + 1}" in above[1]


@pytest.mark.parametrize(
    ("code", "line", "statuses"),
    [
        (GIVEN, EASY, "failed failed passed"),
        (GIVEN, TELLING, "passed failed failed"),
        (TICKET, EASY, "failed passed passed"),
        (TICKET, TELLING, "passed passed passed"),
        (TICKET, "assert ticket(12, 1, 0) == 7", "failed passed failed"),
        (TICKET, "assert False", "failed passed failed"),
    ],
)
def test_a_fix_needs_a_right_test_of_the_bug_and_right_code(code, line, statuses):
    report, _ = looked_at(FIX, code, file_of_tests("ticket", line))
    assert " ".join(verdict.status for verdict in report.counted.values()) == statuses
    assert report.passed == ("failed" not in statuses)


@pytest.mark.parametrize("tests", [NO_TESTS, file_of_tests("ticket", EASY), "def test_(", False])
@pytest.mark.parametrize("code", [GIVEN, TICKET])
def test_a_fix_gives_nothing_away_before_a_test_is_red(code, tests):
    report, shown = looked_at(FIX, code, tests)
    assert not report.passed
    assert not any(name in shown for name in KATA.mistakes)
    assert not any(rule.says in shown for rule in KATA.exercise.rules)
    assert "ticket(" not in shown.replace("ticket(4, 6, 1)", "")


def test_an_untouched_fix_asks_for_a_test_that_finds_the_bug():
    _, shown = looked_at(FIX, GIVEN, NO_TESTS)
    assert "There is a bug in ticket.py" in shown


def test_a_red_test_in_a_fix_is_praised_and_explained():
    report, shown = looked_at(FIX, GIVEN, file_of_tests("ticket", TELLING))
    assert report.code.mistake == BUG
    assert "Your test shows the bug" in shown


def test_a_test_task_names_the_use_of_a_name_that_the_kata_lacks():
    tests = f"from ticket import Prize\nROWS = [Prize.BIG]\n{TICKET_TESTS}"
    report = checked_on(Terms("test"), lesson("ticket"), work_of("ticket", False, tests))
    assert "Use only the names in" in report.tests.problems[0].message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("assert ticket(x=1, y=2, z=3) == 0", "keyword argument 'x'"),
        ("from ticket import prize; assert ticket(1, 2, 3) == 0", "cannot import name 'prize'"),
    ],
)
def test_a_test_task_says_what_a_test_uses_that_is_not_promised(line, words):
    report, shown = looked_at(TEST, False, file_of_tests("ticket", line))
    assert "(ticket.py" not in shown
    assert f"line 4): `{line}`" in report.tests.problems[0].message
    assert words in report.tests.problems[0].message
