"""Chooses a call, follows it on the learner's code, and says how it went."""

import ast
import re
from contextlib import suppress

from katabox.actions import STATEMENT, action
from katabox.feedback.follow import SECONDS, Followed, followed
from katabox.feedback.phrases import at_place, what_it_did
from katabox.feedback.problems import sentence
from katabox.feedback.report import Problem, Report, SlipKind
from katabox.feedback.slips.failing_code import slip_behind
from katabox.feedback.slips.source_file import TOO_TANGLED
from katabox.feedback.slips.syntax_errors import slip_in_syntax
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, together
from katabox.judge.differences import expecting_error
from katabox.judge.findings import TEST, Finding, Kind
from katabox.judge.source.runnable import runnable
from katabox.judge.source.sources import Sources
from katabox.judge.source.tests_source import TestFiles
from katabox.judge.teacher_tests import body_of
from katabox.messages import Message, joined, say
from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause, Outcome
from katabox.protocol.observations import is_test, lines_of, read
from katabox.protocol.requests import FIRST_STEPS, TraceCall, TraceTest
from katabox.protocol.work import Work

from .calls import Expectation, expectation, only_asks_the_kata, statements_of
from .trace import Trace, steps_from

ERRORS = (Cause.ERROR, Cause.UNWRITTEN)
FAILS_HERE, IS_WRONG_HERE = "{test} fails at this call.", "{test} is wrong about this call."
ONLY_THE_START = say("Only its first {count} steps are known.", count=FIRST_STEPS)
# In a terminal the whole call is in double quotes already.
QUOTES = action("'single quotes'", "quotes")
BREAKPOINT = say("It went past a breakpoint. Delete that line before you check your work.")


def trace_call(key: AnswerKey, work: Work, call: str) -> Asking[Trace]:
    """Follow what the learner typed. InputError says if it is not Python."""
    statements = statements_of(call, key.lesson)
    return (yield from with_expectation(key, runnable(key.lesson, work)[0], statements))


def trace_failure(key: AnswerKey, work: Work, report: Report) -> Asking[Trace]:
    """Follow the failing test, else the failing example, else the statement's first example."""
    trace = yield from of_what_fails(key, runnable(key.lesson, work)[0], report)
    astray = [slip.text for slip in report.slips if slip.kind is SlipKind.WRONG_PLACE]
    return trace._replace(remark=joined([trace.remark, *astray[:1]]))


def of_what_fails(key: AnswerKey, sources: Sources, report: Report) -> Asking[Trace]:
    failing = [p for p in report.tests.problems if p.test_id and p.outcome and not p.outcome.passed]
    examples = [problem for problem in report.code.problems if problem.example]
    if failing and not report.code.is_broken:
        return (yield from of_a_test(key, sources, failing[0]))
    if examples:
        trace = yield from of_an_example(key, sources, examples[0])
        return trace._replace(about=say("Your code goes wrong on this example."))
    case = key.lesson.written_cases[0]
    if is_test(case):
        case = body_of(key.lesson, case)
    else:
        yield from key.learn([None], [case])
    trace = yield from with_expectation(key, sources, carrying_on(key, case))
    return trace._replace(about=say("This is {statement}'s first example.", statement=STATEMENT))


def with_expectation(
    key: AnswerKey, sources: Sources, statements: tuple[str, ...]
) -> Asking[Trace]:
    call = "\n".join(statements)
    if stuck := unreadable(key.lesson, sources, call):
        return stuck
    following = followed(key.lesson, sources, TraceCall(statements, SECONDS))
    run, expected = yield from together(following, expectation(key, statements))
    is_right = None
    if expected.seen and run.ending.observation:
        is_right = read(run.ending.observation)[0].agrees_with(expected.seen)
    return told(key.lesson, sources, call, run, expected, is_right)


def of_an_example(key: AnswerKey, sources: Sources, problem: Problem) -> Asking[Trace]:
    case = str(problem.example)
    statements = carrying_on(key, case)
    if problem.argument is not None:  # The result is not what is wrong.
        advice = say("It should still be {argument}.", argument=problem.argument)
        expected = Expectation(remark=joined([problem.message, advice]))
    elif problem.expected is None and case in key.observations[None]:
        expected = Expectation(str(key.expected(case)[-1]))  # An accident's example is a case.
    else:
        expected = Expectation(problem.expected)
    run = yield from followed(key.lesson, sources, TraceCall(statements, SECONDS))
    return told(key.lesson, sources, "\n".join(statements), run, expected, is_right=False)


def carrying_on(key: AnswerKey, case: str) -> tuple[str, ...]:
    """Split a case. Its earlier lines may be meant to raise errors, which must not end it."""
    *earlier, last = lines_of(case)
    if case not in key.observations[None]:
        return (*earlier, last)
    pairs = zip(earlier, key.expected(case), strict=False)
    return (*(expecting_error(line, seen) if seen.raised else line for line, seen in pairs), last)


def of_a_test(key: AnswerKey, sources: Sources, problem: Problem) -> Asking[Trace]:
    """Its last call is shorter to read than the whole test, if that call goes wrong by itself."""
    if call := last_call(key, problem.outcome):
        trace = yield from with_expectation(key, sources, (call,))
        if trace.is_right is False or (problem.fault == TEST and trace.expected):
            about = IS_WRONG_HERE if problem.fault == TEST else FAILS_HERE
            return trace._replace(about=say(about, test=problem.test))
    test = str(problem.test_id)
    conftests = TestFiles(key.lesson, sources).conftests.get(test.partition("::")[0], ())
    task = TraceTest(test, conftests, SECONDS, sources.settings.options)
    run = yield from followed(key.lesson, sources, task)
    trace = told(key.lesson, sources, str(problem.test), run, Expectation(), None)
    error_info = run.ending.error_info
    if error_info is None or error_info.error in ("AssertionError", "Failed"):
        result = "the test fails" if error_info else "the test passes"
        trace = trace._replace(result=result, remark=problem.message, slip=problem.slip)
    return trace._replace(about=say("This is the test, run on your code."))


def last_call(key: AnswerKey, outcome: Outcome | None) -> str | None:
    """Return the test's last call to the kata, if its text can be run as it stands."""
    call = outcome.last.text if outcome and outcome.last else ""
    try:
        is_whole = not re.search(r"\.\.\.$", call) and bool(ast.parse(call).body)
    except (SyntaxError, ValueError):
        return None
    return call if is_whole and only_asks_the_kata(call, key.lesson) else None


def unreadable(lesson: Lesson, sources: Sources, call: str) -> Trace | None:
    """Return a trace of nothing, if the code cannot even be read."""
    file = lesson.code_file
    if file not in sources.work:
        missing = Finding(Kind.MISSING_FILE, {"file": file, "kata": lesson.id})
        return Trace(call, remark=sentence(missing))
    for name in sorted(sources.imported_from(file).intersection(sources.unreadable)):
        slip = slip_in_syntax(sources, name)
        why = slip.text if slip else sentence(sources.unreadable[name])
        return Trace(call, remark=say("Nothing can run. {why}", why=why), slip=slip)
    return None


def told(
    lesson: Lesson,
    sources: Sources,
    call: str,
    run: Followed,
    expected: Expectation,
    is_right: bool | None,
) -> Trace:
    ending, slip = run.ending, None
    steps = steps_from(run.steps, sources, has_ended=ending.error_info is None)
    if is_right is False or (ending.error_info and not is_right):
        with suppress(*TOO_TANGLED):
            slip = slip_behind(lesson, sources, ending, expected.text)
    remarks = [why_it_ended(lesson, ending), slip and slip.text]
    remarks += [BREAKPOINT] if ending.met_a_breakpoint else []
    remarks += [ONLY_THE_START] if run.was_killed and len(steps) >= FIRST_STEPS else []
    remark = joined([*remarks, expected.remark])
    printed = ending.printed or "\n".join(step.printed for step in steps if step.printed)[:600]
    result = result_of(ending)
    return Trace(
        call, Message(), steps, ending.steps, printed, result, expected.text, is_right, remark, slip
    )


def result_of(ending: Traced) -> str | None:
    if ending.error_info is None:
        return ending.result
    has_raised = ending.has_loaded and ending.error_info.cause in ERRORS
    return what_it_did(ending.error_info) if has_raised else None


def why_it_ended(lesson: Lesson, ending: Traced) -> Message:
    """An ordinary error needs no words here, since it is shown as the result."""
    error_info = ending.error_info
    if error_info is None:
        return Message()
    place = at_place(error_info.place)
    if not ending.has_loaded:
        file = error_info.place.file if error_info.place else lesson.code_file
        return sentence(Finding(Kind.NOT_IMPORTED, {"file": file}, error_info.place, error_info))
    if error_info.error == "NameError" and error_info.name and error_info.place is None:
        return unknown_in_the_call(lesson, error_info.name)
    if error_info.cause is Cause.UNWRITTEN:
        return say("Your code is not written yet{place}.", place=place)
    if error_info.cause is Cause.TOO_SLOW:
        return say("It was stopped{place}: it is in an endless loop, or very slow.", place=place)
    if error_info.cause is Cause.ERROR:
        return Message()
    return say("It {did}{place}.", did=what_it_did(error_info), place=place)


def unknown_in_the_call(lesson: Lesson, name: str) -> Message:
    if name in lesson.exercise.names:
        advice = say("Define it.")
    elif near := nearest(name, set(lesson.exercise.names)):
        advice = say("Did you mean {near}?", near=near)
    else:
        advice = say("If it is text, put it in {quotes}.", quotes=QUOTES)
    return say("{file} has no `{name}`. {advice}", file=lesson.code_file, name=name, advice=advice)
