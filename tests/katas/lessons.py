"""Trying made-up solutions on a built-in kata's cases, in this process."""

from functools import cache
from itertools import takewhile

from benchmarks.mutants.measure import Trial
from katabox.packs.lesson import dedented


@cache
def trial(kata_id):
    return Trial(kata_id, wider=False)


def first_wrong_case(kata_id, code, cases=None):
    kata = trial(kata_id)
    wrong = next(kata.failures(kata.program(code), kata.cases if cases is None else cases), None)
    return wrong and wrong.case


def rules_passed_by(kata_id, code):
    """Count the rules, from the first, whose cases this code gets right."""

    def passes(rule):
        return not first_wrong_case(kata_id, code, map(dedented, rule.cases))

    return len(list(takewhile(passes, trial(kata_id).lesson.exercise.rules)))
