"""The one thing to do next, and hints for it."""

from dataclasses import dataclass

from katabox.packs.lesson import Lesson, dedented

from .asking import Asking
from .diagnosis import exposure
from .key import Key
from .report import PASSED, TEST, Problem, Report


@dataclass(frozen=True)
class Step:
    advice: str
    problem: Problem | None = None


def next_step(lesson: Lesson, report: Report) -> Step | None:
    """Put first what stops everything else, then follow the cycle: a test, then the code."""
    code, tests = report.code, report.tests
    code_file, test_file = lesson.code_file, lesson.test_file
    if code.is_broken:
        return Step(code.problems[0].message)
    if tests.problems and tests.problems[0].fault == TEST:
        return Step("Fix your tests.", tests.problems[0])
    if code.is_unwritten and not tests.own:
        return Step(f"Read {lesson.id}/README.md, then add a test to {test_file} and see it fail.")
    if code.problems and not code.problems[0].expected:
        return Step(f"Fix {code_file}.", code.problems[0])
    if report.rules.problems:
        return Step(report.rules.problems[0].message)
    if tests.problems and tests.problems[0].is_in_doubt:
        return Step(f"Look again at {tests.problems[0].test}.", tests.problems[0])
    if tests.problems:
        return Step(f"Make {tests.problems[0].test or 'your tests'} pass.", tests.problems[0])
    if code.problems:
        return Step(
            f"Add a test for this case, see it fail, then fix {code_file}.", code.problems[0]
        )
    if report.mistakes.problems:
        return Step(report.mistakes.problems[0].message)
    if report.mistakes.status != PASSED:
        return Step(f"Add a test that would catch this mistake: {report.mistakes.missed[0]}.")
    return None


def hints(key: Key, report: Report) -> Asking[list[str]]:
    """Return ever more telling hints for what is failing: the rule, the input, an example."""
    lesson = key.lesson
    step = next_step(lesson, report)
    if step is None:
        return []
    is_about_a_test = step.problem is not None and step.problem.fault == TEST
    if not (report.code.is_broken or is_about_a_test):
        if report.code.problems and report.code.problems[0].expected:
            return code_hints(lesson, report)
        if report.mistakes.missed and not any(v.problems for v in report.verdicts.values()):
            return (yield from mistake_hints(key, report.mistakes.missed[0]))
    if step.problem is None:
        return [step.advice]
    return [f"{step.advice} {step.problem.message}\n{step.problem.example or ''}"]


def code_hints(lesson: Lesson, report: Report) -> list[str]:
    """Choose the rule of the failure on show, or else the first rule that the code breaks."""
    shown, wrong = report.code.problems[0], report.code.wrong_cases
    broken = [
        (rule, wrong[case])
        for rule in lesson.exercise.rules
        for case in map(dedented, rule.cases)
        if case in wrong
    ]
    if broken:
        rule, problem = next((b for b in broken if b[1].example == shown.example), broken[0])
        return [rule.says, rule.try_with, example_hint(problem.as_test or problem.example)]
    return [
        "Your code passes the usual cases. Read the statement again for what it does not limit.",
        "Look in your code for a special case, or a fixed size, that the statement does not have.",
        example_hint(shown.as_test or shown.example),
    ]


def mistake_hints(key: Key, mistake: str) -> Asking[list[str]]:
    rule, example = key.lesson.rule_of(mistake), (yield from exposure(key, mistake))
    return [rule.says, rule.try_with, *([example_hint(example.as_test())] if example else [])]


def example_hint(lines: str | None) -> str:
    return f"Try this in a test:\n{lines}"
