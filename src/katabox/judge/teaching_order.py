"""The order in which a kata is best learnt: rule by rule, with invalid input last."""

from collections.abc import Iterator

from katabox.exercise import Rule
from katabox.feedback.report import CodeVerdict, Problem
from katabox.packs.lesson import Lesson, dedented


def taught_cases(lesson: Lesson) -> Iterator[tuple[Rule, str]]:
    """A rule's cases need only the rules before it. The statement's examples may need them all."""
    return ((rule, dedented(case)) for rule in lesson.exercise.rules for case in rule.cases)


def broken_cases(lesson: Lesson, code: CodeVerdict) -> list[tuple[Rule, Problem]]:
    wrong = code.wrong_cases
    return [(rule, wrong[case]) for rule, case in taught_cases(lesson) if case in wrong]


def rule_showing(lesson: Lesson, code: CodeVerdict, problem: Problem) -> Rule | None:
    """Return the rule that has this failure among its cases, perhaps with more lines."""
    lines = str(problem.example).splitlines()
    for rule, other in broken_cases(lesson, code):
        whole = str(other.example).splitlines()
        if whole[-1:] == lines[-1:] and set(lines) <= set(whole):
            return rule
    return None
