"""Checking made-up files against a built-in kata."""

from functools import cache
from pathlib import Path
from textwrap import dedent

from katabox.packs import BUILT_IN
from katabox.packs.lesson import lesson_of
from katabox.practice.checker import check
from katabox.practice.processes import Workers

LEARNERS = Path(__file__).parent / "practice" / "learners"

TICKET = """\
def ticket(x, y, z):
    if 10 in (x + y, y + z, x + z):
        return 10
    return 5 if x - z == 10 or y - z == 10 else 0
"""
WRONG_TICKET = TICKET.replace("== 10", ">= 10")
TICKET_TESTS = """\
from ticket import ticket

def test_ten_comes_first():
    assert ticket(10, 0, 0) == 10

def test_five():
    assert ticket(4, 11, 1) == 5

def test_big_gap():
    assert ticket(12, 1, 0) == 0
"""


@cache
def lesson(kata_id):
    return lesson_of(BUILT_IN.find(kata_id))


def checked(kata_id, code=None, tests=None, **others):
    """Check the code (else the reference) with the tests (else the first test)."""
    kata = lesson(kata_id)
    files = {
        kata.code_file: kata.solution if code is None else code,
        kata.test_file: kata.first_test if tests is None else tests,
        **{f"{name}.py": text for name, text in others.items()},
    }
    work = {
        name: text if isinstance(text, bytes) else dedent(text).encode()
        for name, text in files.items()
        if text is not False
    }
    return check(kata, work, Workers())


def statuses(report):
    return " ".join(verdict.status for verdict in report.verdicts.values())


def faults(report):
    return {problem.test: problem.fault for problem in report.tests.problems}
