"""Which call to follow, and with which expected result."""

import ast
import re

from katabox.feedback.follow import SECONDS, followed
from katabox.feedback.report import CODE, Problem, Report, SlipKind
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, together
from katabox.judge.differences import expecting_error
from katabox.judge.source.runnable import runnable
from katabox.judge.source.sources import Sources
from katabox.judge.source.tests_source import TestFiles
from katabox.protocol.facts import Outcome
from katabox.protocol.observations import lines_of, read
from katabox.protocol.requests import TraceCall, TraceTest
from katabox.protocol.work import Work

from .calls import only_asks_the_kata, statements_of
from .expecting import Expectation, expectation
from .telling import told, unreadable
from .trace import Trace


def trace_call(key: AnswerKey, work: Work, call: str) -> Asking[Trace]:
    """Follow what the learner typed. InputError says if it is not Python."""
    statements = statements_of(call, key.lesson)
    return (yield from with_expectation(key, runnable(key.lesson, work)[0], statements))


def trace_failure(key: AnswerKey, work: Work, report: Report) -> Asking[Trace]:
    """Follow the failing test, else the failing example, else the statement's first example."""
    trace = yield from of_what_fails(key, runnable(key.lesson, work)[0], report)
    astray = [slip.text for slip in report.slips if slip.kind is SlipKind.WRONG_PLACE]
    return trace._replace(remark=" ".join([trace.remark, *astray[:1]]).strip())


def of_what_fails(key: AnswerKey, sources: Sources, report: Report) -> Asking[Trace]:
    failing = [p for p in report.tests.problems if p.test_id and p.outcome and not p.outcome.passed]
    examples = [problem for problem in report.code.problems if problem.example]
    if failing and not report.code.is_broken:
        return (yield from of_a_test(key, sources, failing[0]))
    if examples:
        trace = yield from of_an_example(key, sources, examples[0])
        return trace._replace(about="Your code goes wrong on this example.")
    case = key.lesson.written_cases[0]
    yield from key.learn([None], [case])
    trace = yield from with_expectation(key, sources, carrying_on(key, case))
    return trace._replace(about="This is the statement's first example.")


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
    expected = problem.expected
    if (
        expected is None and case in key.observations[None]
    ):  # An accident's example is a whole case.
        expected = str(key.expected(case)[-1])
    run = yield from followed(key.lesson, sources, TraceCall(statements, SECONDS))
    is_of_the_result = expected is None or not expected.startswith("it is still ")
    remark = (
        "" if is_of_the_result else f"{problem.message} It should still be {str(expected)[12:]}."
    )
    expecting = Expectation(expected if is_of_the_result else None, remark=remark)
    return told(key.lesson, sources, "\n".join(statements), run, expecting, is_right=False)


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
        if trace.is_right is False or (problem.fault != CODE and trace.expected):
            blame = "fails at this call" if problem.fault == CODE else "is wrong about this call"
            return trace._replace(about=f"{problem.test} {blame}.")
    test = str(problem.test_id)
    conftests = TestFiles(key.lesson, sources).conftests.get(test.partition("::")[0], ())
    run = yield from followed(key.lesson, sources, TraceTest(test, conftests, SECONDS))
    trace = told(key.lesson, sources, str(problem.test), run, Expectation(), None)
    error_info = run.ending.error_info
    if error_info is None or error_info.error in ("AssertionError", "Failed"):
        result = "the test fails" if error_info else "the test passes"
        trace = trace._replace(result=result, remark=problem.message, slip=problem.slip)
    return trace._replace(about="This is the test, run on your code.")


def last_call(key: AnswerKey, outcome: Outcome | None) -> str | None:
    """Return the test's last call to the kata, if its text can be run as it stands."""
    call = outcome.last.text if outcome and outcome.last else ""
    try:
        is_whole = not re.search(r"\.\.\.$", call) and bool(ast.parse(call).body)
    except (SyntaxError, ValueError):
        return None
    return call if is_whole and only_asks_the_kata(call, key.lesson) else None
