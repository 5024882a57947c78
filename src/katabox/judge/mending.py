"""What a step is, and the steps that mend something before the cycle can go on."""

from enum import Enum
from typing import NamedTuple

from katabox.packs.lesson import Lesson

from .report import GREEN, TEST, Problem, Report, SlipKind

IDLE_TESTS = (SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)


class Task(Enum):
    MEND = "mend"  # Something that has a plain cause, and is not about the kata's rules.
    MEND_TEST = "mend a test"
    MAKE_PASS = "make a test pass"
    TEST_THE_CODE = "add a test that the code fails"
    TEST_A_MISTAKE = "add a test that a wrong program fails"


class Step(NamedTuple):
    task: Task
    headline: str
    advice: str  # It can stand alone, so it repeats a headline that says what to do.
    problem: Problem | None = None
    detail: str = ""


def mend(problem: Problem) -> Step:
    return Step(Task.MEND, problem.message, problem.message, problem)


def mend_a_slip(report: Report, *kinds: SlipKind) -> Step | None:
    slip = next((slip for slip in report.slips if slip.kind in kinds), None)
    return slip and mend(Problem(slip.text, place=slip.place, slip=slip))


def work_in_the_wrong_place(report: Report) -> Step | None:
    """A stray file is the likeliest cause only while the right files look untouched."""
    code = report.code
    lacks_a_name = code.is_broken and code.problems[0].place is None
    is_untouched = code.is_unwritten or lacks_a_name or not report.tests.own
    return mend_a_slip(report, SlipKind.WRONG_PLACE) if is_untouched else None


def broken_code(report: Report) -> Step | None:
    return mend(report.code.problems[0]) if report.code.is_broken else None


def idle_test(report: Report) -> Step | None:
    return mend_a_slip(report, *IDLE_TESTS)


def broken_rule(report: Report) -> Step | None:
    if not report.rules.problems:
        return None
    step = mend(report.rules.problems[0])
    if report.light != GREEN:
        return step
    return step._replace(headline="All your tests pass. Now tidy up.", detail=step.advice)


def wrong_test(lesson: Lesson, report: Report) -> Step | None:
    problem = next((p for p in report.tests.problems if p.fault == TEST), None)
    if problem is None:
        return None
    if problem.test is None:  # It is about a whole file, or about there being no test.
        is_a_lack = not (problem.place or problem.slip)
        return (is_a_lack and idle_test(report)) or mend(problem)
    advice, headline = f"Mend {problem.test}.", f"{problem.test} is wrong."
    if problem.slip:
        return Step(Task.MEND_TEST, problem.slip.text, advice, problem, headline)
    if report.light == GREEN:
        headline = f"Your tests pass, but {headline}"
        if report.code.problems:
            advice += f" Then it can show what is wrong in {lesson.code_file}."
    elif not report.code.problems:
        headline = f"{problem.test} is wrong. Your code is right, so leave that alone."
    return Step(Task.MEND_TEST, headline, advice, problem, problem.message)
