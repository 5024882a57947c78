"""Passing a built-in kata means that it is well tested."""

import os
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random
from statistics import mean

import pytest

from benchmarks.mutants import TARGET_FOR_EACH, TARGET_OVERALL
from benchmarks.mutants.measure import Trial, shares_caught
from benchmarks.mutants.nearly_right import BUGS, with_bug
from katabox.files.formats import read_toml
from katabox.packs import BUILT_IN
from katabox.packs.tasks import bugs_of
from tests.katas.lessons import first_wrong_case, trial
from tests.outside import PROJECT

KATAS = [kata.id for kata in BUILT_IN.katas]
CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas if not kata.is_program][:10]


@pytest.mark.parametrize("kata_id", KATAS)
def test_every_rule_has_a_mistake_that_tests_must_catch(kata_id):
    for rule in trial(kata_id).lesson.exercise.rules:
        assert any(mistake.needs_test for mistake in rule.mistakes), rule.says


@pytest.mark.parametrize("kata", BUILT_IN.katas, ids=lambda kata: kata.id)
def test_a_kata_says_what_it_practises(kata):
    assert read_toml(kata.folder / "kata.toml")["practises"]


def commonest_answers(kata, name):
    outcomes = [lines[0] for case, lines in kata.expected.items() if case.startswith(f"{name}(")]
    answers = {repr(each.value): each.value for each in outcomes if not each.raised}
    counts = Counter(repr(each.value) for each in outcomes if not each.raised)
    return [answers[text] for text, _ in counts.most_common(4)]


@pytest.mark.parametrize("kata_id", KATAS)
def test_no_constant_answer_survives_tests_that_catch_every_mistake(kata_id):
    kata = trial(kata_id)
    exercise = kata.lesson.exercise
    for name in (name for name in exercise.names if name.islower() and name not in exercise.opaque):
        for answer in commonest_answers(kata, name):
            constant = kata.program(kata.lesson.solution)
            constant.names[name] = lambda *_, answer=answer, **__: answer
            failed = set(kata.failures(constant, kata.cases))
            is_caught = any(map(failed.issuperset, kata.catchers.values()))
            assert is_caught, f"{name} may always return {answer!r}"


@pytest.mark.parametrize("kata_id", CLASSROOM_TEN)
def test_ten_asserts_can_pass_a_classroom_kata(kata_id):
    assert max(map(len, trial(kata_id).test_files)) <= 10


class RandomOn32Bits(Random):
    """There, len() fails on a longer sequence."""

    def sample(self, population, k, **options):
        assert len(population) < 2**31
        return super().sample(population, k, **options)

    def choice(self, population):
        assert len(population) < 2**31
        return super().choice(population)

    def choices(self, population, *weights, **options):
        assert len(population) < 2**31
        return super().choices(population, *weights, **options)


@pytest.mark.parametrize("kata_id", KATAS)
def test_cases_can_be_generated_on_32_bits(kata_id):
    assert list(trial(kata_id).lesson.exercise.generate(RandomOn32Bits(kata_id)))


def test_cases_do_not_depend_on_the_order_of_a_set():
    script = (
        "from katabox.packs import BUILT_IN; from katabox.packs.lesson import lesson_of\n"
        "for kata in BUILT_IN.katas: print(ascii(lesson_of(kata).all_cases()))"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, cwd=PROJECT
        )
        for seed in "12"
    )
    assert one.splitlines() == other.splitlines()


@pytest.mark.parametrize(
    ("kata_id", "condition", "values"),
    [
        ("elevenish", "n == {}", range(-121, 122, 11)),
        ("ice_cream_party", "(ice_cream, candy) == ({0}, 2 * {0} - 1)", range(1, 12)),
        ("successful_squirrel_party", "nuts == {} and is_weekend", range(35, 66)),
        ("less_by_ten", "(b - a, c - a) == (10, {})", range(11)),
        ("ticket", "(b, c) == ({0}, 10 - {0})", range(11)),
        ("ticket", "b - c == {} and a - c > 20", range(-11, 12)),
        ("fizz_string", "text[:1] == {!r}", "abcdefghijklmnopqrstuvwxyz"),
        ("fizz_string", "text[-1:] == {!r}", "abcdefghijklmnopqrstuvwxyz"),
        ("first_last_six", "(numbers[0], numbers[-1]) == ({}, 6)", range(10)),
        ("double23", "numbers == [3, {}]", range(10)),
        ("fizzbuzz", "number == 15 * {}", range(1, 21)),
        ("calc_stats", "numbers == [{}, -1]", range(-2, 3)),
        ("phone_numbers", "any(number.startswith({!r}) for number in numbers)", "0123456789 -.()"),
    ],
)
def test_a_solution_wrong_at_one_value_of_a_small_range_fails(kata_id, condition, values):
    solution = trial(kata_id).lesson.solution
    before, docstring, after = solution.rpartition('    """\n')
    for value in values:
        wrong = f"{before}{docstring}    assert not ({condition.format(value)})\n{after}"
        assert first_wrong_case(kata_id, wrong), value


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", BUGS)
def test_a_nearly_right_solution_fails_the_cases_and_most_of_the_weakest_tests(kata_id):
    kata = trial(kata_id)
    tested = {each.case for file in kata.test_files for each in file}
    for name, edits in BUGS[kata_id].items():
        wrong = with_bug(kata.solutions("choosing")["choosing_1"], edits)
        failed = set(kata.failures(kata.program(wrong), tested))
        assert mean(not failed.isdisjoint(file) for file in kata.test_files) >= 0.75, name


@pytest.mark.parametrize("kata_id", KATAS)
def test_no_bug_to_find_does_what_the_statement_forbids(kata_id):
    kata = trial(kata_id).lesson
    for bug, forbidden in product(bugs_of(kata), kata.exercise.forbidden):
        assert not re.search(rf"\b{forbidden.rpartition('.')[2]}\(", kata.source(bug)), bug


@pytest.mark.exhaustive
def test_the_weakest_passing_tests_catch_the_held_out_mutants_and_the_cases_miss_none():
    everything = []
    for kata in map(Trial, KATAS):
        held_out = list(kata.wrong_mutants("held_out"))
        assert mean(shares_caught(held_out)) >= TARGET_FOR_EACH, kata.lesson.id
        mutants = [*held_out, *kata.wrong_mutants("choosing")]
        assert [mutant.change for mutant in mutants if mutant.passes_the_cases] == []
        everything += held_out
    assert mean(shares_caught(everything)) >= TARGET_OVERALL
