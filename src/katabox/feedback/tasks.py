"""How a check of a `test` or a `fix` differs from one of the usual task, `write`.

The judge knows nothing of tasks. What a task leaves out, or keeps secret, is taken out of the
report itself, so that no front end can show it by accident.
"""

from katabox.actions import STATEMENT
from katabox.judge.findings import TEST, Kind
from katabox.judge.source.tests_source import TestFiles
from katabox.messages import Message, say
from katabox.packs.lesson import Lesson
from katabox.packs.terms import Terms
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.work import Work

from .phrases import at_place, what_it_did
from .report import PASSED, BugVerdict, CodeVerdict, MistakesVerdict, Problem, Report

STILL_WRONG = say("The code has a bug.")
NOT_CAUGHT = say("No right test of your own fails on the code as it was given.")
TOLD = (Cause.ERROR, Cause.NOT_IN_MODULE, Cause.PRYING)  # Python's own words say what is lacking.


def as_checked(lesson: Lesson, work: Work, terms: Terms) -> Work:
    """Where there is no code to write, the reference takes its place."""
    return {**work, lesson.code_file: lesson.solution.encode()} if terms.task == "test" else work


def hold_to_the_task(files: TestFiles, report: Report) -> None:
    if report.terms.task == "test":
        leave_out_the_code(files, report)
    elif report.terms.task == "fix":
        judge_the_bug(files.lesson, report)
    if report.mistakes.status == PASSED:
        report.mistakes.why = None


def leave_out_the_code(files: TestFiles, report: Report) -> None:
    report.code = CodeVerdict(could_run=False)
    report.rules.problems = [p for p in report.rules.problems if p.kind is Kind.IMPORTS_KATABOX]
    report.rules.could_run = False
    report.tests.problems = [as_the_tests_fault(files, each) for each in report.tests.problems]
    report.tests.own_red = 0


def as_the_tests_fault(files: TestFiles, problem: Problem) -> Problem:
    """The code is the reference, which is neither to be blamed nor to be quoted."""
    if problem.fault == TEST:
        return problem
    if problem.kind in (Kind.ROUNDING, Kind.NEEDS_FILE):  # Their words are about the test alone.
        return problem
    error = problem.error_info
    place = error and error.test_place
    template = "Your tests do not get to the end, even on right code. Make them simpler."
    if problem.test:
        template = "{test} fails on right code{at}{line}.{why} Use only what {statement} promises."
    elif error and error.cause is Cause.UNWRITTEN:
        template = "Your tests cannot load, even on right code. Use only the names in {statement}."
    line = files.sources.line_at(place)
    why = cause_told(error, files.lesson) if error and error.cause in TOLD else ""
    facts = {"at": at_place(place), "line": line and say(": `{it}`", it=line), "why": why}
    message = say(template, test=problem.test, statement=STATEMENT, **facts)
    return Problem(message, test=problem.test, fault=TEST, place=place, test_id=problem.test_id)


def cause_told(error: ErrorInfo, lesson: Lesson) -> Message:
    """An ImportError ends by naming the code's file, which this task does not have."""
    words = error.message.removesuffix(f" ({lesson.code_file})")
    return say(" It {did}.", did=what_it_did(error._replace(message=words)))


def judge_the_bug(lesson: Lesson, report: Report) -> None:
    tests, mistakes, code = report.tests, report.mistakes, report.code
    if report.terms.bug not in lesson.mistakes_to_catch:  # No other is hunted, so none is missed.
        raise ValueError("the terms of a fix must name its bug")
    was_hunted = mistakes.could_run and not mistakes.problems
    is_caught = was_hunted and report.terms.bug not in mistakes.missed
    report.bug = BugVerdict([] if is_caught else [Problem(NOT_CAUGHT)])
    report.mistakes = MistakesVerdict(could_run=False)
    # No test is supplied in a fix, so every one is their own.
    tests.own = tests.valid
    tests.own_red = sum(problem.kind is Kind.RIGHT_TEST for problem in tests.problems)
    if is_caught:
        return
    code.mistake, code.wrong_cases = None, {}
    if code.problems and not code.is_broken:
        code.problems, code.is_unwritten = [Problem(STILL_WRONG)], False
