"""Partial credit."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from katabox.errors import InputError
from katabox.judge.report import PASSED, Report


class Weights(NamedTuple):
    code: int = 50
    tests: int = 40
    rules: int = 10


def read_weights(text: str) -> Weights:
    """Read "code=60,tests=30,rules=10". A weight that is left out keeps its usual value."""
    weights = Weights()
    for item in text.split(","):
        if not (found := re.fullmatch(r"\s*(code|tests|rules)\s*=\s*([0-9]{1,3})\s*", item)):
            raise InputError(
                f"{item!r} is not a weight: write whole numbers, like code=50,tests=40,rules=10"
            )
        weights = weights._replace(**{found[1]: int(found[2])})
    if sum(weights) != 100:
        given = ", ".join(f"{name}={weight}" for name, weight in weights._asdict().items())
        raise InputError(f"the weights must add up to 100, but {given} make {sum(weights)}")
    return weights


def score(report: Report, left_to_catch: Collection[str], weights: Weights) -> int:
    """Return 0 to 100. `left_to_catch` are the mistakes that the supplied first test misses."""
    code, tests, mistakes = report.code, report.tests, report.mistakes
    code_share = 1 if code.status == PASSED else share(code.cases_right, code.cases_written) / 2
    was_hunted = mistakes.could_run and not mistakes.problems
    caught = set(left_to_catch) - set(mistakes.missed) if was_hunted else set()
    tests_share = share(len(caught), len(left_to_catch)) * share(tests.valid, tests.judged)
    keeps_rules = report.rules.status == PASSED and code.cases_right > 0
    points = weights.code * code_share + weights.tests * tests_share + weights.rules * keeps_rules
    return int(points + Fraction(1, 2))


def share(part: int, whole: int) -> Fraction:
    return Fraction(part, whole or 1)
