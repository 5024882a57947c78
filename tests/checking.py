"""Checking made-up files against a built-in kata."""

import atexit
from functools import cache
from pathlib import Path
from textwrap import dedent

from katabox.feedback import checker
from katabox.judge.answer_key import AnswerKey
from katabox.packs import BUILT_IN
from katabox.packs.lesson import lesson_of
from katabox.runners.native.local import local_runner

LEARNERS = Path(__file__).parent / "learners"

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
    assert ticket(13, 7, 3) == 10
    assert ticket(4, 6, 1) == 10
    assert ticket(4, 1, 6) == 10

def test_five():
    assert ticket(4, 11, 1) == 5
    assert ticket(11, 4, 1) == 5
    assert ticket(9, 2, 0) == 0
    assert ticket(10, 10, 20) == 0

def test_big_gap():
    assert ticket(12, 1, 0) == 0
"""


@cache
def lesson(kata_id):
    return lesson_of(BUILT_IN.find(kata_id))


key = cache(AnswerKey)


@cache
def shared_runner():
    runner = local_runner(for_many=True)
    atexit.register(runner.close)
    return runner


def run(asking):
    return shared_runner().run(asking)


def check(kata, work):
    return run(checker.check(key(kata), work))


def check_code(kata, code):
    return run(checker.check_code(key(kata), code))


def checked(kata_id, code=None, tests=None, **others):
    return check(lesson(kata_id), work_of(kata_id, code, tests, **others))


def work_of(kata_id, code=None, tests=None, **others):
    """The code (else the reference) with the tests (else the first test)."""
    kata = lesson(kata_id)
    files = {
        kata.code_file: kata.solution if code is None else code,
        kata.test_file: kata.first_test if tests is None else tests,
        **{f"{name}.py": text for name, text in others.items()},
    }
    return {
        name: text if isinstance(text, bytes) else dedent(text).encode()
        for name, text in files.items()
        if text is not False
    }


def statuses(report):
    return " ".join(verdict.status for verdict in report.verdicts.values())


def faults(report):
    return {problem.test: problem.fault for problem in report.tests.problems}
