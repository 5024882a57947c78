"""For every kata and task, one who takes the hints and thinks gets there. Pasting does not."""

import pytest

from katabox.feedback.next_step import Task
from katabox.packs import BUILT_IN
from katabox.packs.tasks import bugs_of, starting_files
from katabox.packs.terms import Terms
from tests.checking import checked, lesson
from tests.feedback.helpers import all_but, hints_for
from tests.feedback.scripted import follow, near_tests

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kata_id", all_but(["potter"]))
def test_from_right_code_to_a_pass_with_one_step_for_each_rule_at_most(kata_id):
    kata = lesson(kata_id)
    tasks = follow(kata, kata.solution, kata.first_test, Terms())
    assert set(tasks) == {Task.TEST_A_MISTAKE}
    assert len(tasks) <= len(kata.exercise.rules)


@pytest.mark.parametrize("kata_id", all_but(["recently_used"]))
def test_a_test_task_from_tests_that_come_near_the_hints_own(kata_id):
    kata = lesson(kata_id)
    tests = f"{near_tests(kata)}\n{kata.first_test}"
    assert set(follow(kata, None, tests, Terms("test"))) <= {Task.TEST_A_MISTAKE}


@pytest.mark.parametrize("kata_id", all_but(["rotate_left"]))
def test_from_wrong_code_to_a_pass(kata_id):
    kata = lesson(kata_id)
    assert Task.MAKE_PASS in follow(
        kata, kata.source([*kata.mistakes][-1]), kata.first_test, Terms()
    )


@pytest.mark.parametrize("kata_id", all_but(["ticket"]))
def test_a_fix_goes_from_the_hidden_bug_to_a_red_test_to_a_pass(kata_id):
    kata = lesson(kata_id)
    for bug in bugs_of(kata)[:2]:
        terms = Terms("fix", bug=bug)
        given = starting_files(BUILT_IN.find(kata_id), terms)
        code, tests = (given[name].decode() for name in (kata.code_file, kata.test_file))
        assert follow(kata, code, tests, terms) == [Task.FIND_THE_BUG, Task.MAKE_PASS]


@pytest.mark.parametrize("kata_id", all_but(["elevenish"]))
def test_pasting_the_last_hint_catches_nothing_more(kata_id):
    first = lesson(kata_id).first_test
    report = checked(kata_id, None, f"{first}\n{hints_for(kata_id).stages[-1].code}\n")
    assert report.mistakes.missed == checked(kata_id).mistakes.missed
    assert report.tests.problems
    assert all(problem.is_blank for problem in report.tests.problems)
