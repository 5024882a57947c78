"""Where a learner is in the cycle of red, green and refactor, and the one thing to do next."""

from katabox.packs.lesson import Lesson, dedented

from .mending import (
    Step,
    Task,
    broken_code,
    broken_rule,
    idle_test,
    mend,
    work_in_the_wrong_place,
    wrong_test,
)
from .report import AMBER, GREEN, RED, CodeVerdict, Flaw, Problem, Report, Slip, SlipKind
from .teaching_order import rule_showing

__all__ = ["STEP_DONE", "Step", "could_be_unfinished", "next_step", "survival"]

# Code that is right so far does these too, on an input that it is not yet written for.
OF_UNFINISHED_CODE = (SlipKind.RUN_TIME_ERROR, SlipKind.LOST_VALUE)
HARD_TO_SEE = (Flaw.TYPE, Flaw.METHOD, Flaw.CHANGED, Flaw.STATE)
STEP_DONE = "All your tests pass: this step is done."


def next_step(lesson: Lesson, report: Report) -> Step | None:
    """Put first what stops everything else, then follow the cycle: a test, then the code."""
    if report.passed:
        return None
    return (
        work_in_the_wrong_place(report)
        or broken_code(report)
        or wrong_test(lesson, report)
        or (None if report.tests.own else idle_test(report))
        or first_test(lesson, report)
        or failing_test(lesson, report)
        or idle_test(report)
        or failing_case(lesson, report)
        or broken_rule(report)
        or surviving_mistake(report)
    )


def first_test(lesson: Lesson, report: Report) -> Step | None:
    if not report.code.is_unwritten or report.light == GREEN or has_written_a_test(lesson, report):
        return None
    if all(dedented(case) in lesson.first_test for case in lesson.exercise.rules[0].cases):
        return None  # The supplied test is the whole first step.
    advice = f"Read {lesson.id}/README.md, then add a test to {lesson.test_file} and see it fail."
    headline = "There is no code yet, so the test that you were given fails. Tests come first."
    return Step(Task.TEST_THE_CODE, headline, advice)


def has_written_a_test(lesson: Lesson, report: Report) -> bool:
    """One that repeats the supplied test is not counted as their own, but they did write it."""
    failing = [problem.test for problem in report.tests.problems if problem.test]
    is_renamed = any(f"def {name}(" not in lesson.first_test for name in failing)
    return report.tests.own > 0 or is_renamed


def failing_test(lesson: Lesson, report: Report) -> Step | None:
    if not report.tests.problems:
        return None
    problem = min(report.tests.problems, key=expects_an_error)
    if problem.is_in_doubt:
        advice = f"Look again at {problem.test}."
        headline = "A test of your own design fails."
        return Step(Task.MEND, headline, advice, problem, problem.message)
    accident = next((p for p in report.code.problems if p.flaw is Flaw.ACCIDENT), None)
    if accident and (problem.test is None or has_the_same_cause(problem, accident)):
        return Step(Task.MEND, accident.message, f"Fix {lesson.code_file}.", accident)
    if problem.test is None or report.light == AMBER:
        return mend(problem)
    advice = f"Make {problem.test} pass: change {lesson.code_file}, not the test."
    last = problem.outcome and problem.outcome.last
    if problem.slip:
        answer = f", where {last.text} gives {last.gives}" if last and last.gives else ""
        detail = f"{problem.test} is right, and fails on your code{answer}."
        return Step(Task.MAKE_PASS, problem.slip.text, advice, problem, detail)
    is_earned = report.light == RED and has_written_a_test(lesson, report)
    headline = "Well done! A good test fails" if is_earned else "A test fails on your code"
    causes = [p.message for p in report.code.problems if p.flaw in HARD_TO_SEE]
    causes += ["Is a `return` missing?"] if last and last.gives == "None" else []
    detail = " ".join([problem.message, *causes])
    return Step(Task.MAKE_PASS, f"{headline}: now make it pass.", advice, problem, detail)


def expects_an_error(problem: Problem) -> bool:
    """Tests of invalid input come last. These are pytest's words, and unittest's."""
    said = problem.trouble.message if problem.trouble else ""
    return said.startswith("DID NOT RAISE") or said.endswith(" not raised")


def has_the_same_cause(one: Problem, other: Problem) -> bool:
    return bool(one.trouble and other.trouble and one.trouble.cause is other.trouble.cause)


def failing_case(lesson: Lesson, report: Report) -> Step | None:
    """The tests pass, and the code is wrong or unfinished."""
    if not report.code.problems:
        return None
    problem = report.code.problems[0]
    if problem.expected is None:
        headline = f"Your tests pass, but not every input works. {problem.message}"
        return Step(Task.MEND, headline, f"Fix {lesson.code_file}.", problem)
    advice = f"Add a test for this case, see it fail, then fix {lesson.code_file}."
    if problem.slip and not could_be_unfinished(problem.slip):
        return Step(Task.TEST_THE_CODE, problem.slip.text, advice, problem, "Your tests miss it:")
    if problem.flaw in HARD_TO_SEE:
        headline = f"Your tests pass, but they miss something. {problem.message}"
        return Step(Task.TEST_THE_CODE, headline, advice, problem)
    detail = "Your code does not get this right yet"
    detail += f". {problem.slip.text}" if problem.slip else ":"
    advice = f"Tidy up, then test {what_to_test(lesson, report.code, problem)}"
    return Step(Task.TEST_THE_CODE, STEP_DONE, advice, problem, detail)


def what_to_test(lesson: Lesson, code: CodeVerdict, problem: Problem) -> str:
    rule = rule_showing(lesson, code, problem)
    if rule is None:
        return "this case."
    is_begun = dedented(rule.cases[0]) not in code.wrong_cases
    return f"this case. Its rule: {rule.says}" if is_begun else f"the next rule: {rule.says}"


def could_be_unfinished(slip: Slip) -> bool:
    return slip.kind in OF_UNFINISHED_CODE


def surviving_mistake(report: Report) -> Step:
    mistakes = report.mistakes
    if mistakes.problems:
        return mend(mistakes.problems[0])
    headline = "All your tests pass, and your code is right."
    if not (report.tests.own and mistakes.missed):
        detail = "But wrong programs would pass too: you have no test of your own yet."
        advice = "Add a test of your own, for any rule of the task."
        return Step(Task.TEST_A_MISTAKE, headline, advice, detail=detail)
    advice = f"Add a test that catches a wrong program, in which {mistakes.missed[0]}."
    return Step(Task.TEST_A_MISTAKE, headline, advice, detail=f"But {survival(mistakes.missed[0])}")


def survival(mistake: str) -> str:
    """Word a mistake so that it cannot be read as a rule."""
    return f"a wrong program, in which {mistake}, passes all your tests."
