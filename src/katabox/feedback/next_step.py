"""Where a learner is in the cycle of red, green and refactor, and the one thing to do next."""

from enum import Enum
from typing import NamedTuple

from katabox.judge.teaching_order import rule_showing
from katabox.packs.lesson import Lesson, dedented

from .report import AMBER, GREEN, RED, TEST, CodeVerdict, Flaw, Problem, Report, Slip, SlipKind

IDLE_TESTS = (SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)


class Task(Enum):
    MEND = "mend"  # Something that has a plain cause, and is not about the kata's rules.
    MEND_TEST = "mend a test"
    MAKE_PASS = "make a test pass"
    TEST_THE_CODE = "add a test that the code fails"
    TEST_A_MISTAKE = "add a test that a wrong program fails"


class NextStep(NamedTuple):
    task: Task
    headline: str
    advice: str  # It can stand alone, so it repeats a headline that says what to do.
    problem: Problem | None = None
    detail: str = ""


def mend(problem: Problem) -> NextStep:
    return NextStep(Task.MEND, problem.message, problem.message, problem)


def mend_a_slip(report: Report, *kinds: SlipKind) -> NextStep | None:
    slip = next((slip for slip in report.slips if slip.kind in kinds), None)
    return slip and mend(Problem(slip.text, place=slip.place, slip=slip))


def work_in_the_wrong_place(report: Report) -> NextStep | None:
    """A stray file is the likeliest cause only while the right files look untouched."""
    code = report.code
    lacks_a_name = code.is_broken and code.problems[0].place is None
    is_untouched = code.is_unwritten or lacks_a_name or not report.tests.own
    return mend_a_slip(report, SlipKind.WRONG_PLACE) if is_untouched else None


def broken_code(report: Report) -> NextStep | None:
    return mend(report.code.problems[0]) if report.code.is_broken else None


def idle_test(report: Report) -> NextStep | None:
    return mend_a_slip(report, *IDLE_TESTS)


def broken_rule(report: Report) -> NextStep | None:
    if not report.rules.problems:
        return None
    step = mend(report.rules.problems[0])
    if report.light != GREEN:
        return step
    return step._replace(headline="All your tests pass. Now tidy up.", detail=step.advice)


def wrong_test(lesson: Lesson, report: Report) -> NextStep | None:
    problem = next((p for p in report.tests.problems if p.fault == TEST), None)
    if problem is None:
        return None
    if problem.test is None:  # It is about a whole file, or about there being no test.
        is_a_lack = not (problem.place or problem.slip)
        return (is_a_lack and idle_test(report)) or mend(problem)
    advice, headline = f"Mend {problem.test}.", f"{problem.test} is wrong."
    if problem.slip:
        return NextStep(Task.MEND_TEST, problem.slip.text, advice, problem, headline)
    if report.light == GREEN:
        headline = f"Your tests pass, but {headline}"
        if report.code.problems:
            advice += f" Then it can show what is wrong in {lesson.code_file}."
    elif not report.code.problems:
        headline = f"{problem.test} is wrong. Your code is right, so leave that alone."
    return NextStep(Task.MEND_TEST, headline, advice, problem, problem.message)


# Code that is right so far does these too, on an input that it is not yet written for.
OF_UNFINISHED_CODE = (SlipKind.RUN_TIME_ERROR, SlipKind.LOST_VALUE)
HARD_TO_SEE = (Flaw.TYPE, Flaw.METHOD, Flaw.CHANGED, Flaw.STATE)
STEP_DONE = "All your tests pass: this step is done."


def next_step(lesson: Lesson, report: Report) -> NextStep | None:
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


def first_test(lesson: Lesson, report: Report) -> NextStep | None:
    if not report.code.is_unwritten or report.light == GREEN or has_written_a_test(lesson, report):
        return None
    if all(dedented(case) in lesson.first_test for case in lesson.exercise.rules[0].cases):
        return None  # The supplied test is the whole first step.
    advice = f"Read {lesson.id}/README.md, then add a test to {lesson.test_file} and see it fail."
    headline = "There is no code yet, so the test that you were given fails. Tests come first."
    return NextStep(Task.TEST_THE_CODE, headline, advice)


def has_written_a_test(lesson: Lesson, report: Report) -> bool:
    """One that repeats the supplied test is not counted as their own, but they did write it."""
    failing = [problem.test for problem in report.tests.problems if problem.test]
    is_renamed = any(f"def {name}(" not in lesson.first_test for name in failing)
    return report.tests.own > 0 or is_renamed


def failing_test(lesson: Lesson, report: Report) -> NextStep | None:
    if not report.tests.problems:
        return None
    problem = min(report.tests.problems, key=expects_an_error)
    if problem.is_in_doubt:
        advice = f"Look again at {problem.test}."
        headline = "A test of your own design fails."
        return NextStep(Task.MEND, headline, advice, problem, problem.message)
    accident = next((p for p in report.code.problems if p.flaw is Flaw.ACCIDENT), None)
    if accident and (problem.test is None or has_the_same_cause(problem, accident)):
        return NextStep(Task.MEND, accident.message, f"Fix {lesson.code_file}.", accident)
    if problem.test is None or report.light == AMBER:
        return mend(problem)
    advice = f"Make {problem.test} pass: change {lesson.code_file}, not the test."
    last = problem.outcome and problem.outcome.last
    if problem.slip:
        answer = f", where {last.text} gives {last.gives}" if last and last.gives else ""
        detail = f"{problem.test} is right, and fails on your code{answer}."
        return NextStep(Task.MAKE_PASS, problem.slip.text, advice, problem, detail)
    is_earned = report.light == RED and has_written_a_test(lesson, report)
    headline = "Well done! A good test fails" if is_earned else "A test fails on your code"
    causes = [p.message for p in report.code.problems if p.flaw in HARD_TO_SEE]
    causes += ["Is a `return` missing?"] if last and last.gives == "None" else []
    detail = " ".join([problem.message, *causes])
    return NextStep(Task.MAKE_PASS, f"{headline}: now make it pass.", advice, problem, detail)


def expects_an_error(problem: Problem) -> bool:
    """Tests of invalid input come last. These are pytest's words, and unittest's."""
    said = problem.error_info.message if problem.error_info else ""
    return said.startswith("DID NOT RAISE") or said.endswith(" not raised")


def has_the_same_cause(one: Problem, other: Problem) -> bool:
    return bool(
        one.error_info and other.error_info and one.error_info.cause is other.error_info.cause
    )


def failing_case(lesson: Lesson, report: Report) -> NextStep | None:
    """The tests pass, and the code is wrong or unfinished."""
    if not report.code.problems:
        return None
    problem = report.code.problems[0]
    if problem.expected is None:
        headline = f"Your tests pass, but not every input works. {problem.message}"
        return NextStep(Task.MEND, headline, f"Fix {lesson.code_file}.", problem)
    advice = f"Add a test for this case, see it fail, then fix {lesson.code_file}."
    if problem.slip and not could_be_unfinished(problem.slip):
        return NextStep(
            Task.TEST_THE_CODE, problem.slip.text, advice, problem, "Your tests miss it:"
        )
    if problem.flaw in HARD_TO_SEE:
        headline = f"Your tests pass, but they miss something. {problem.message}"
        return NextStep(Task.TEST_THE_CODE, headline, advice, problem)
    detail = "Your code does not get this right yet"
    detail += f". {problem.slip.text}" if problem.slip else ":"
    advice = f"Tidy up, then test {what_to_test(lesson, report.code, problem)}"
    return NextStep(Task.TEST_THE_CODE, STEP_DONE, advice, problem, detail)


def what_to_test(lesson: Lesson, code: CodeVerdict, problem: Problem) -> str:
    rule = rule_showing(lesson, code, problem)
    if rule is None:
        return "this case."
    is_begun = dedented(rule.cases[0]) not in code.wrong_cases
    return f"this case. Its rule: {rule.says}" if is_begun else f"the next rule: {rule.says}"


def could_be_unfinished(slip: Slip) -> bool:
    return slip.kind in OF_UNFINISHED_CODE


def surviving_mistake(report: Report) -> NextStep:
    mistakes = report.mistakes
    if mistakes.problems:
        return mend(mistakes.problems[0])
    headline = "All your tests pass, and your code is right."
    if not (report.tests.own and mistakes.missed):
        detail = "But wrong programs would pass too: you have no test of your own yet."
        advice = "Add a test of your own, for any rule of the task."
        return NextStep(Task.TEST_A_MISTAKE, headline, advice, detail=detail)
    advice = f"Add a test that catches a wrong program, in which {mistakes.missed[0]}."
    return NextStep(
        Task.TEST_A_MISTAKE, headline, advice, detail=f"But {survival(mistakes.missed[0])}"
    )


def survival(mistake: str) -> str:
    """Word a mistake so that it cannot be read as a rule."""
    return f"a wrong program, in which {mistake}, passes all your tests."
