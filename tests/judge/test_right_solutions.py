"""No right solution fails: each kata, written another way from its statement alone."""

import pytest

from katabox.packs import BUILT_IN
from katabox.workspace.files import read_work
from tests.checking import LEARNERS, check, lesson

every_kata = pytest.mark.parametrize("kata_id", [kata.id for kata in BUILT_IN.katas])


@every_kata
def test_all_four_verdicts_pass(kata_id):
    report = check(lesson(kata_id), read_work(LEARNERS / kata_id))
    assert report.passed, report.as_json()


@every_kata
def test_the_same_tests_are_not_blamed_while_the_code_is_the_starter(kata_id):
    kata = lesson(kata_id)
    work = {**read_work(LEARNERS / kata_id), kata.code_file: kata.starter.encode()}
    report = check(kata, work)
    blamed = [problem.test for problem in report.tests.problems if problem.fault == "test"]
    # The starter's own MissingValueError is no KeyError, so that test is wrong until it changes.
    assert blamed == (["test_the_error_is_a_key_error"] if kata_id == "template" else [])
    assert report.tests.status == "failed"
    assert report.code.cases_right == 0
