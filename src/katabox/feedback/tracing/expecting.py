"""What the statement says that a call gives, if it says."""

import ast
from textwrap import indent
from typing import NamedTuple

from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, ask
from katabox.judge.rounds import Round
from katabox.judge.source.sources import last_name
from katabox.protocol.facts import Cause
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.requests import Request, RunTests, TestsBench
from katabox.protocol.values import NOT_PLAIN

from .calls import only_asks_the_kata

PROBE_FILE, PROBE_SECONDS = "test_call.py", 1.0
PROBE = """\
from {kata} import *

def _small(value):
    if isinstance(value, (str, list, tuple, dict, set)) and len(value) > 100_000:
        raise AssertionError

def test_call():
{body}
"""
LEFT_OPEN = "The statement does not say what this gives."
SEVERAL = "More than one answer is right here."


class Expectation(NamedTuple):
    text: str | None = None
    seen: Seen | None = None  # Only where a result can be compared with it.
    remark: str = ""


def expectation(key: AnswerKey, statements: tuple[str, ...]) -> Asking[Expectation]:
    lesson, case = key.lesson, "\n".join(statements)
    if not only_asks_the_kata(case, lesson) or len(lines_of(case)) != len(statements):
        return Expectation()
    last = ast.parse(statements[-1]).body[0]
    if isinstance(last, ast.Expr) and last_name(last.value) in lesson.exercise.opaque:
        return Expectation(remark="The statement leaves the form of this result to you.")
    if case not in key.observations[None] and (why := (yield from why_not_to_ask(key, case))):
        return Expectation(remark=why)
    yield from key.learn([None], [case])
    *earlier, seen = key.expected(case)
    if error := next((line for line in earlier if line.raised), None):
        return Expectation(remark=f"The statement says that an earlier line {error}.")
    if seen.raised or (seen.value is not NOT_PLAIN and seen.own_text is None):
        return Expectation(str(seen), seen)
    is_worth_showing = seen.text != "None" and not seen.text.startswith("<")
    return Expectation(seen.text if is_worth_showing else None)


def why_not_to_ask(key: AnswerKey, case: str) -> Asking[str | None]:
    """Run it as a test first. That shows whether the statement covers it, and whether it ends."""
    lesson = key.lesson
    lines = [
        f"_small({ast.unparse(node.value)})" if isinstance(node, ast.Expr) else ast.unparse(node)
        for node in ast.parse(case).body
    ]
    test = PROBE.format(kata=lesson.id, body=indent("\n".join(lines), "    "))
    bench = TestsBench(lesson.text, {PROBE_FILE: test.encode()}, (PROBE_FILE,), {}, (), ())
    transcript = yield from ask(Request(bench, RunTests(PROBE_SECONDS, {}, without_code=True)))
    outcome = next(iter(Round(transcript).outcomes.values()), None)
    if outcome is None or outcome.outside or outcome.unpromised:
        return LEFT_OPEN
    if (error := outcome.error_info) and outcome.cause is Cause.WRONG_CALL:
        return f"The statement gives {error.name} {error.message} argument(s)."
    if transcript.accident or outcome.cause in (Cause.RECURSION, Cause.ASSERTION):
        return "This is too large for the expected result to be worked out."
    if outcome.varies:
        return SEVERAL
    error = outcome.error_info.error if outcome.error_info else None
    return LEFT_OPEN if error and error not in lesson.promised_words else None
