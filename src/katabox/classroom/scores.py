"""Partial credit."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import InputError
from katabox.feedback.report import PASSED, Report
from katabox.messages import say

MOST_POINTS = 1_000_000


Share = tuple[Fraction, str]  # Of a part's points, and why.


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


def check_points(points: float) -> None:
    if not 0 < points <= MOST_POINTS:
        text = "{points} must be more than 0, and at most {most:,}"
        raise InputError(say(text, points=action("--points", "the points"), most=MOST_POINTS))


class ScorePart(NamedTuple):
    name: str
    points: Fraction
    most: int
    reason: str


def total_of(parts: Iterable[ScorePart]) -> int:
    return int(sum(part.points for part in parts) + Fraction(1, 2))


def breakdown(report: Report, left_to_catch: Collection[str], weights: Weights) -> list[ScorePart]:
    """`left_to_catch` are the mistakes that the supplied first test misses."""
    if report.terms.task == "test":
        earned, reason = tests_share(report, left_to_catch)
        return [ScorePart("tests", 100 * earned, 100, reason)]
    shares = code_share(report), tests_share(report, left_to_catch), rules_share(report)
    if report.terms.task == "fix":
        shares = fix_shares(report)
    return [
        ScorePart(name, most * earned, most, reason)
        for name, most, (earned, reason) in zip(Weights._fields, weights, shares, strict=True)
    ]


def untouched(parts: Iterable[ScorePart]) -> list[ScorePart]:
    """What a starter does by itself is not the student's doing."""
    reason = "The starter is untouched."
    return [p._replace(points=Fraction(0), reason=reason) if p.points else p for p in parts]


def fix_shares(report: Report) -> tuple[Share, Share, Share]:
    """The code as given is right on most cases, so only mending it earns anything."""
    tests = Fraction(0), "No right test fails on the code as it was given."
    if not report.hides_the_bug:
        tests = with_validity(
            report, Fraction(1), "A right test fails on the code as it was given."
        )
    if report.code.status == PASSED:
        return (Fraction(1), "The bug is mended."), tests, rules_share(report)
    rules = Fraction(0), "These count once the bug is mended."
    return (Fraction(0), "The code is not right yet."), tests, rules


def code_share(report: Report) -> Share:
    code = report.code
    if code.status == PASSED:
        return Fraction(1), "Right on every case."
    earned = share(code.cases_right, code.cases_written) / 2
    if not earned:
        return earned, "Not written yet." if code.is_unwritten else "No case is right yet."
    others = ", but not on all the others" if code.cases_right == code.cases_written else ""
    right = f"Right on {code.cases_right} of {code.cases_written} written cases{others}."
    return earned, f"{right} Until it passes, code earns at most half."


def tests_share(report: Report, left_to_catch: Collection[str]) -> Share:
    tests, mistakes = report.tests, report.mistakes
    if not left_to_catch:
        has_own = bool(tests.own and tests.valid)
        reason = "There is a test of their own." if has_own else "There is no test of their own."
        return with_validity(report, Fraction(has_own), reason)
    if not mistakes.could_run or mistakes.problems:
        return Fraction(0), "No valid test could be tried on the wrong programs."
    caught = len(set(left_to_catch) - set(mistakes.missed))
    needed = max(len(left_to_catch) - mistakes.may_miss, 1)
    reason = (
        f"They catch {caught} of {len(left_to_catch)} wrong programs that the first test misses."
    )
    if mistakes.may_miss:
        reason += " That is enough." if mistakes.status == PASSED else f" {needed} would be enough."
    earned = Fraction(1) if mistakes.status == PASSED else min(share(caught, needed), Fraction(1))
    return with_validity(report, earned, reason)


def with_validity(report: Report, earned: Fraction, reason: str) -> Share:
    tests = report.tests
    valid = Fraction(tests.valid_share).limit_denominator()
    if tests.valid < tests.judged:
        reason += f" Valid tests: {tests.valid} of {tests.judged}."
    if valid != share(tests.valid, tests.judged):
        reason += (
            f" They weigh {int(100 * valid)}%, since a test's generated rows count as one test,"
            " and so do all the tests that use none of the code."
        )
    return earned * valid, reason


def rules_share(report: Report) -> Share:
    if report.rules.problems:
        return Fraction(0), "A rule is broken."
    if report.rules.status != PASSED or not (
        report.code.cases_right or report.code.status == PASSED
    ):
        return Fraction(0), "These count once the code gets a case right."
    return Fraction(1), "All are kept."


def share(part: int, whole: int) -> Fraction:
    return Fraction(part, whole or 1)
