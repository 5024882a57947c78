"""Where a learner is in the cycle of red, green and refactor, and the one thing to do next."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from katabox.actions import STATEMENT, statement_file
from katabox.exercise import Rule
from katabox.judge.code_verdict import taught_cases
from katabox.judge.findings import AMBER, GREEN, RED, TEST, Flaw, Kind
from katabox.messages import Message, from_markdown, joined, say
from katabox.messages import code as as_code
from katabox.packs.lesson import Lesson, dedented

from .report import PASSED, CodeVerdict, Problem, Remark, Report, Slip, SlipKind
from .suggested_tests import error_expected_by

IDLE_TESTS = (SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)
# Code that is right so far does these too, on an input that it is not yet written for.
OF_UNFINISHED_CODE = (SlipKind.RUN_TIME_ERROR, SlipKind.LOST_VALUE)
HARD_TO_SEE = (Flaw.TYPE, Flaw.METHOD, Flaw.CHANGED, Flaw.STATE)
MOST_NAMED = 3  # Of the mistakes that are asked for together.
# The headline and the advice for a failing test that is not known to be right or wrong.
UNCLEAR = ("{test} fails. Either it or your code may be wrong.", "Look again at {test}.")
IN_DOUBT: dict[Kind | None, tuple[str, str]] = {
    Kind.OWN_DESIGN_FAILS: (
        "{test} checks something that the task does not ask for, and fails.",
        "Change {test} to check only what the task says, or else make your code pass it.",
    ),
    Kind.ROUNDING: (
        "{test} needs to allow for rounding.",
        "Put `pytest.approx(...)` round the answer that {test} expects.",
    ),
    Kind.NEEDS_FILE: (
        "{test} needs a file that is not there.",
        "Put the file beside your tests, or change {test} to do without it.",
    ),
}


class Task(Enum):
    MEND = "mend"  # Something that has a plain cause, and is not about the kata's rules.
    MEND_TEST = "mend a test"
    FILL_A_BLANK = "fill a blank"
    FIND_THE_BUG = "add a test that the given code fails"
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
    mistakes: tuple[str, ...] = ()  # The missed ones that it asks for, all of one rule.
    briefly: Message = Message()  # The advice, for one who has just read the detail.

    @property
    def mistake(self) -> str | None:
        """The one that it names."""
        return next(iter(self.mistakes), None)

    def has_told(self, remark: Remark) -> bool:
        return bool(self.problem and remark.slip and remark.slip == self.problem.slip)


def next_step(lesson: Lesson, report: Report) -> NextStep | None:
    """Put first what stops everything else, then follow the cycle: a test, then the code."""
    if report.passed:
        return None
    return (
        work_in_the_wrong_place(report)
        or broken_code(report)
        or blank_left_in(report)
        or hidden_bug(lesson, report)
        or wrong_test(lesson, report)
        or (None if report.tests.own else idle_test(report))
        or first_test(lesson, report)
        or failing_test(lesson, report)
        or idle_test(report)
        or forbidden_shortcut(lesson, report)
        or failing_case(lesson, report)
        or broken_rule(report)
        or surviving_mistake(lesson, report)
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


def forbidden_shortcut(lesson: Lesson, report: Report) -> NextStep | None:
    """It comes before a wrong answer, or they would build on code that has to go."""
    problem = next((p for p in report.rules.problems if p.kind is Kind.FORBIDDEN), None)
    if problem is None or "rules" not in report.counted:
        return None
    instead = say("Write that part yourself, in {file}.", file=lesson.code_file)
    advice = joined([problem.message, instead])
    return NextStep(
        Task.MEND, breaks_a_rule(report), advice, problem, problem.message, briefly=instead
    )


def broken_rule(report: Report) -> NextStep | None:
    if not (report.rules.problems and "rules" in report.counted):
        return None
    step = mend(report.rules.problems[0])
    return step._replace(headline=breaks_a_rule(report), detail=step.advice)


def breaks_a_rule(report: Report) -> Message:
    return say(
        "Your code breaks a rule of this kata."
        if report.code.problems
        else "Your code gives the right answers, but it breaks a rule."
    )


def blank_left_in(report: Report) -> NextStep | None:
    problem = next((p for p in report.tests.problems if p.is_blank), None)
    if problem is None:
        return None
    advice = say(
        "Work out the answer from {statement}, and write it in place of the blank.",
        statement=STATEMENT,
    )
    return NextStep(Task.FILL_A_BLANK, problem.message, advice, problem)


def hidden_bug(lesson: Lesson, report: Report) -> NextStep | None:
    """A `fix` starts with no test, so that is no fault. Any other problem with them comes first."""
    if not report.hides_the_bug or any(p.kind is not Kind.NO_TESTS for p in report.tests.problems):
        return None
    names = {"code": lesson.code_file, "tests": lesson.test_file, "task": statement_file(lesson.id)}
    if report.code.problems:
        headline = "There is a bug in {code}, and no test of yours shows it yet."
        advice = "Read {task}, then add tests of its rules to {tests} until one fails."
    else:
        headline = "Your code is right now, but no test of yours would have shown the bug."
        advice = "Add a test to {tests} that fails on the code as it was given."
    step = NextStep(Task.FIND_THE_BUG, say(headline, **names), say(advice, **names))
    return idle_test(report) or step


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
    if report.light == GREEN and report.code.could_run:
        headline = say("Your tests pass, but {test} is wrong.", test=test)
        if report.code.problems:
            advice += say(" Then it can show what is wrong in {file}.", file=lesson.code_file)
    elif report.code.status == PASSED and not report.rules.problems:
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
    headline = say(
        "{code} is not written yet, so the test that you were given fails. Tests come first.",
        code=as_code(report.code.unwritten) if report.code.unwritten else say("The code"),
    )
    return NextStep(Task.TEST_THE_CODE, headline, advice)


def has_written_a_test(lesson: Lesson, report: Report) -> bool:
    """One that repeats the supplied test is not counted as their own, but they did write it."""
    failing = [problem.test for problem in report.tests.problems if problem.test]
    is_renamed = any(f"def {name}(" not in lesson.first_test for name in failing)
    return report.tests.own > 0 or is_renamed


def failing_test(lesson: Lesson, report: Report) -> NextStep | None:
    if not report.tests.problems:
        return None
    # A test that may be wrong says least about the code, and tests of invalid input can wait.
    problem = min(report.tests.problems, key=lambda p: (may_be_wrong(p), expects_an_error(p)))
    test, file = problem.test, lesson.code_file
    if may_be_wrong(problem):
        headline, advice = (say(each, test=test) for each in IN_DOUBT.get(problem.kind, UNCLEAR))
        return NextStep(Task.MEND, headline, advice, problem, problem.message)
    accident = next((p for p in report.code.problems if p.flaw is Flaw.ACCIDENT), None)
    if accident and (problem.test is None or has_the_same_cause(problem, accident)):
        return NextStep(Task.MEND, accident.message, say("Fix {file}.", file=file), accident)
    if problem.test is None or report.light == AMBER:
        return mend(problem)
    advice = say("Make {test} pass: change {file}, not the test.", test=test, file=file)
    if problem.to_raise:
        advice += say(' To raise an error, write `raise {it}("the reason")`.', it=problem.to_raise)
    last = problem.outcome and problem.outcome.last
    if problem.slip:
        detail = say("{test} is right, and fails on your code", test=test)
        if last and last.gives:
            detail += say(", where {call} gives {answer}", call=last.text, answer=last.gives)
        return NextStep(Task.MAKE_PASS, problem.slip.text, advice, problem, detail + ".")
    headline = say("A test fails on your code: now make it pass.")
    if report.light == RED and is_progress(lesson, report, problem):
        headline = say(
            "Well done! Your test shows the bug: now fix it."
            if report.bug
            else "Well done! A good test fails: now make it pass."
        )
    causes = [cause.message for cause in hard_to_see(report, problem)]
    causes += [say("Is a `return` missing?")] if gives_nothing(problem) else []
    return NextStep(Task.MAKE_PASS, headline, advice, problem, joined([problem.message, *causes]))


def may_be_wrong(failing: Problem) -> bool:
    return failing.is_in_doubt or bool(failing.test and failing.kind is Kind.OWN_DESIGN_FAILS)


def is_progress(lesson: Lesson, report: Report, problem: Problem) -> bool:
    """A new test that fails is a step forward. An old one, or a finished set, means broken code."""
    if report.bug:
        return report.bug.is_caught and report.code.mistake == report.terms.bug
    name = str(problem.test).partition("[")[0].rpartition("::")[2]
    is_new = name in report.tests.newest or report.code.is_unwritten
    return is_new and has_written_a_test(lesson, report) and report.mistakes.status != PASSED


def hard_to_see(report: Report, failing: Problem) -> list[Problem]:
    """Return the code's problem, if it could be why this test fails and the test cannot show it."""
    last = failing.outcome and failing.outcome.last
    return [
        problem
        for problem in report.code.problems
        if problem.flaw in HARD_TO_SEE
        and (problem.flaw is not Flaw.TYPE or not last or last.gives == problem.actual)
    ]


def gives_nothing(failing: Problem) -> bool:
    """Whether the test compared an answer of None. A call that only sets the scene gives it too."""
    outcome = failing.outcome
    if not (outcome and outcome.last and outcome.last.gives == "None"):
        return False
    sides = outcome.comparison[1:3] if outcome.comparison else ()
    return not expects_an_error(failing) and ("None" in sides or not any(sides))


def expects_an_error(problem: Problem) -> bool:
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
    headline = say(
        "All your tests pass, but your code is not right yet."
        if report.light == GREEN
        else "Your code is not right yet, and no test that counts shows it."
    )
    told = joined([headline, problem.message])
    if problem.expected is None and not problem.as_test:
        return NextStep(Task.MEND, told, say("Fix {file}.", file=file), problem)
    how = how_to_expect(error_expected_by(problem.as_test) if report.tests.first_errors else None)
    advice = say("Add a test for this case, see it fail, then fix {file}.", file=file) + how
    if problem.slip and not could_be_unfinished(problem.slip):
        detail = say("Your tests miss it:")
        return NextStep(Task.TEST_THE_CODE, problem.slip.text, advice, problem, detail)
    if problem.flaw in HARD_TO_SEE:
        return NextStep(Task.TEST_THE_CODE, told, advice, problem)
    cause = problem.slip and problem.slip.text
    is_plain_to_see = problem.flaw is Flaw.ANSWER or any(pair.actual for pair in problem.lines)
    if not is_plain_to_see:
        cause = cause or problem.message
    detail = joined([cause, problem.flaw is not Flaw.TEST and say("It goes wrong here:")])
    if rule := rule_showing(lesson, report.code, problem):
        template = "Add a test for this case, and see it fail. Its rule: {rule}"
        advice = say(template, rule=from_markdown(rule.says)) + how
    return NextStep(Task.TEST_THE_CODE, headline, advice, problem, detail, is_step_done=True)


def how_to_expect(error: str | None) -> Message:
    """Nothing else shows a beginner how to test for an error."""
    template = (
        " To test for an error, put `import pytest` at the top, "
        "and indent the call under `with pytest.raises({error}):`."
    )
    return say(template, error=error) if error else Message()


def broken_cases(lesson: Lesson, code: CodeVerdict) -> list[tuple[Rule, Problem]]:
    wrong = code.wrong_cases
    return [(rule, wrong[case]) for rule, case in taught_cases(lesson) if case in wrong]


def case_showing(lesson: Lesson, code: CodeVerdict, problem: Problem) -> str | None:
    """Return the rule's case that this failure comes from. It may have more lines."""
    lines, wrong = str(problem.example).splitlines(), code.wrong_cases
    broken = [case for _, case in taught_cases(lesson) if case in wrong]
    for case in sorted(broken, key=lambda case: wrong[case].example != problem.example):
        whole = str(wrong[case].example).splitlines()
        if whole[-1:] == lines[-1:] and set(lines) <= set(whole):
            return case
    return None


def rule_showing(lesson: Lesson, code: CodeVerdict, problem: Problem) -> Rule | None:
    shown = case_showing(lesson, code, problem)
    return next((rule for rule, case in taught_cases(lesson) if case == shown), None)


def could_be_unfinished(slip: Slip) -> bool:
    return slip.kind in OF_UNFINISHED_CODE


def surviving_mistake(lesson: Lesson, report: Report) -> NextStep:
    mistakes = report.mistakes
    if mistakes.problems:
        return mend(mistakes.problems[0])
    headline = say(
        "Your code is right, but your tests would miss a bug."
        if report.code.could_run
        else "Your tests are right so far, but they would miss a bug."
    )
    if not (report.tests.own and mistakes.missed):
        detail = say("Wrong programs would pass too: you have no test of your own yet.")
        advice = say(
            "Add a test of your own to {file}, for any rule of the task.", file=lesson.test_file
        )
        return NextStep(Task.TEST_A_MISTAKE, headline, advice, detail=detail)
    asked = asked_together(lesson, mistakes.missed)
    rule = lesson.rule_of(asked[0])
    detail = all_passing(asked[:MOST_NAMED])
    if more := len(asked[MOST_NAMED:]):
        others = "So does one more that breaks" if more == 1 else "So do {more} more that break"
        detail += say(f" {others} the same rule.", more=more)
    advice = briefly = say("Test all of this rule: {rule}", rule=from_markdown(rule.says))
    if len(asked) == 1:
        advice = say("Add a test that catches {program}.", program=wrong_program(asked[0]))
        briefly = say("Add a test that this wrong program would fail.")
    how = how_to_expect(report.tests.first_errors.get(rule.says))
    step = NextStep(Task.TEST_A_MISTAKE, headline, advice + how, detail=detail, mistakes=asked)
    return step._replace(briefly=briefly + how)


def asked_together(lesson: Lesson, missed: list[str]) -> tuple[str, ...]:
    """The mistakes of one rule are one lesson. Told one at a time, they would be dictation."""
    rule = lesson.rule_of(missed[0])
    return tuple(name for name in missed if lesson.rule_of(name) is rule)


def all_passing(mistakes: Sequence[str]) -> Message:
    first = say("{it:capital}, passes all your tests.", it=wrong_program(mistakes[0]))
    others = joined(map(from_markdown, mistakes[1:]), "; and one in which ")
    return joined([first, others and say("So does one in which {names}.", names=others)])


def wrong_program(mistake: str) -> Message:
    """Word a mistake so that it cannot be read as a rule."""
    return say("a wrong program, in which {mistake}", mistake=from_markdown(mistake))
