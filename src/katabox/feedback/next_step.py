"""Where a learner is in the cycle of red, green and refactor, and the one thing to do next."""

from enum import Enum
from typing import NamedTuple

from katabox.actions import statement_file
from katabox.exercise import Rule
from katabox.judge.code_verdict import taught_cases
from katabox.judge.findings import AMBER, GREEN, RED, TEST, Flaw
from katabox.messages import Message, from_markdown, joined, say
from katabox.packs.lesson import Lesson, dedented

from .report import CodeVerdict, Problem, Remark, Report, Slip, SlipKind

IDLE_TESTS = (SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)
# Code that is right so far does these too, on an input that it is not yet written for.
OF_UNFINISHED_CODE = (SlipKind.RUN_TIME_ERROR, SlipKind.LOST_VALUE)
HARD_TO_SEE = (Flaw.TYPE, Flaw.METHOD, Flaw.CHANGED, Flaw.STATE)


class Task(Enum):
    MEND = "mend"  # Something that has a plain cause, and is not about the kata's rules.
    MEND_TEST = "mend a test"
    MAKE_PASS = "make a test pass"
    TEST_THE_CODE = "add a test that the code fails"
    TEST_A_MISTAKE = "add a test that a wrong program fails"


class NextStep(NamedTuple):
    task: Task
    headline: Message
    advice: Message  # It can stand alone, so it repeats a headline that says what to do.
    problem: Problem | None = None
    detail: Message = Message()
    is_repeated: bool = False  # The headline or the detail is the advice.
    is_step_done: bool = False  # The code is right as far as the tests go, and a rule is next.
    mistake: str | None = None  # The missed one that it names.

    def has_told(self, remark: Remark) -> bool:
        return bool(self.problem and remark.slip and remark.slip == self.problem.slip)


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


def mend(problem: Problem) -> NextStep:
    return NextStep(Task.MEND, problem.message, problem.message, problem, is_repeated=True)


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
    return step._replace(headline=say("All your tests pass. Now tidy up."), detail=step.advice)


def wrong_test(lesson: Lesson, report: Report) -> NextStep | None:
    problem = next((p for p in report.tests.problems if p.fault == TEST), None)
    if problem is None:
        return None
    if problem.test is None:  # It is about a whole file, or about there being no test.
        is_a_lack = not (problem.place or problem.slip)
        return (is_a_lack and idle_test(report)) or mend(problem)
    test = problem.test
    advice, headline = say("Mend {test}.", test=test), say("{test} is wrong.", test=test)
    if problem.slip:
        return NextStep(Task.MEND_TEST, problem.slip.text, advice, problem, headline)
    if report.light == GREEN:
        headline = say("Your tests pass, but {test} is wrong.", test=test)
        if report.code.problems:
            advice += say(" Then it can show what is wrong in {file}.", file=lesson.code_file)
    elif not report.code.problems:
        headline = say("{test} is wrong. Your code is right, so leave that alone.", test=test)
    return NextStep(Task.MEND_TEST, headline, advice, problem, problem.message)


def first_test(lesson: Lesson, report: Report) -> NextStep | None:
    if not report.code.is_unwritten or report.light == GREEN or has_written_a_test(lesson, report):
        return None
    if all(dedented(case) in lesson.first_test for case in lesson.exercise.rules[0].cases):
        return None  # The supplied test is the whole first step.
    advice = say(
        "Read {statement}, then add a test to {file} and see it fail.",
        statement=statement_file(lesson.id),
        file=lesson.test_file,
    )
    headline = say("There is no code yet, so the test that you were given fails. Tests come first.")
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
    test, file = problem.test, lesson.code_file
    if problem.is_in_doubt:
        advice = say("Look again at {test}.", test=test)
        headline = say("A test of your own design fails.")
        return NextStep(Task.MEND, headline, advice, problem, problem.message)
    accident = next((p for p in report.code.problems if p.flaw is Flaw.ACCIDENT), None)
    if accident and (problem.test is None or has_the_same_cause(problem, accident)):
        return NextStep(Task.MEND, accident.message, say("Fix {file}.", file=file), accident)
    if problem.test is None or report.light == AMBER:
        return mend(problem)
    advice = say("Make {test} pass: change {file}, not the test.", test=test, file=file)
    last = problem.outcome and problem.outcome.last
    if problem.slip:
        detail = say("{test} is right, and fails on your code", test=test)
        if last and last.gives:
            detail += say(", where {call} gives {answer}", call=last.text, answer=last.gives)
        return NextStep(Task.MAKE_PASS, problem.slip.text, advice, problem, detail + ".")
    is_earned = report.light == RED and has_written_a_test(lesson, report)
    headline = say(
        "Well done! A good test fails: now make it pass."
        if is_earned
        else "A test fails on your code: now make it pass."
    )
    causes = [p.message for p in report.code.problems if p.flaw in HARD_TO_SEE]
    causes += [say("Is a `return` missing?")] if last and last.gives == "None" else []
    return NextStep(Task.MAKE_PASS, headline, advice, problem, joined([problem.message, *causes]))


def expects_an_error(problem: Problem) -> bool:
    """Tests of invalid input come last."""
    return bool(problem.error_info and problem.error_info.did_not_raise)


def has_the_same_cause(one: Problem, other: Problem) -> bool:
    return bool(
        one.error_info and other.error_info and one.error_info.cause is other.error_info.cause
    )


def failing_case(lesson: Lesson, report: Report) -> NextStep | None:
    """The tests pass, and the code is wrong or unfinished."""
    if not report.code.problems:
        return None
    problem, file = report.code.problems[0], lesson.code_file
    if problem.expected is None:
        headline = say("Your tests pass, but not every input works. ") + problem.message
        return NextStep(Task.MEND, headline, say("Fix {file}.", file=file), problem)
    advice = say("Add a test for this case, see it fail, then fix {file}.", file=file)
    if problem.slip and not could_be_unfinished(problem.slip):
        detail = say("Your tests miss it:")
        return NextStep(Task.TEST_THE_CODE, problem.slip.text, advice, problem, detail)
    if problem.flaw in HARD_TO_SEE:
        headline = say("Your tests pass, but they miss something. ") + problem.message
        return NextStep(Task.TEST_THE_CODE, headline, advice, problem)
    headline = say("All your tests pass: this step is done.")
    detail = say("Your code does not get this right yet:")
    if problem.slip:
        detail = say("Your code does not get this right yet. ") + problem.slip.text
    advice = what_to_test(lesson, report.code, problem)
    return NextStep(Task.TEST_THE_CODE, headline, advice, problem, detail, is_step_done=True)


def what_to_test(lesson: Lesson, code: CodeVerdict, problem: Problem) -> Message:
    rule = rule_showing(lesson, code, problem)
    if rule is None:
        return say("Tidy up, then test this case.")
    if dedented(rule.cases[0]) in code.wrong_cases:
        return say("Tidy up, then test the next rule: {rule}", rule=from_markdown(rule.says))
    return say("Tidy up, then test this case. Its rule: {rule}", rule=from_markdown(rule.says))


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


def could_be_unfinished(slip: Slip) -> bool:
    return slip.kind in OF_UNFINISHED_CODE


def surviving_mistake(report: Report) -> NextStep:
    mistakes = report.mistakes
    if mistakes.problems:
        return mend(mistakes.problems[0])
    headline = say("All your tests pass, and your code is right.")
    if not (report.tests.own and mistakes.missed):
        detail = say("But wrong programs would pass too: you have no test of your own yet.")
        advice = say("Add a test of your own, for any rule of the task.")
        return NextStep(Task.TEST_A_MISTAKE, headline, advice, detail=detail)
    mistake = mistakes.missed[0]
    program = wrong_program(mistake)
    advice = say("Add a test that catches {program}.", program=program)
    detail = say("But {program}, passes all your tests.", program=program)
    return NextStep(Task.TEST_A_MISTAKE, headline, advice, detail=detail, mistake=mistake)


def wrong_program(mistake: str) -> Message:
    """Word a mistake so that it cannot be read as a rule."""
    return say("a wrong program, in which {mistake}", mistake=from_markdown(mistake))
