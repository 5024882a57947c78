"""A call that a learner has typed, and what the statement says that it gives."""

import ast
import builtins
import re
from textwrap import dedent, indent
from typing import NamedTuple

from katabox.actions import STATEMENT, action
from katabox.errors import InputError
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, ask
from katabox.judge.rounds import Round
from katabox.judge.source.sources import last_name, parse
from katabox.messages import Action, Message, say
from katabox.packs.lesson import Lesson
from katabox.plural import counted
from katabox.protocol.facts import Cause
from katabox.protocol.observations import Seen, is_test, lines_of
from katabox.protocol.requests import Request, RunTests, TestsBench
from katabox.protocol.values import NOT_PLAIN

LONGEST_CALL = 100_000
HARMLESS_NAMES = frozenset(
    re.findall(
        r"\w+",
        "abs all any bool dict enumerate float int len list max min range repr reversed round set "
        "sorted str sum tuple zip append count index join lower split splitlines upper",
    )
)
ONLY_CALCULATING = (
    ast.Module | ast.Expr | ast.Assign | ast.For | ast.expr_context | ast.keyword | ast.Starred,
    ast.Constant | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Subscript | ast.Slice | ast.Call,
    ast.UnaryOp | ast.BinOp | ast.Compare | ast.unaryop | ast.operator | ast.cmpop,
    ast.ListComp | ast.comprehension,
)
PROBE_FILE, PROBE_SECONDS = "test_call.py", 1.0
PROBE = """\
from {kata} import *

def _small(value):
    if isinstance(value, (str, list, tuple, dict, set)) and len(value) > 100_000:
        raise AssertionError

def test_call():
{body}
"""
ANY_FORM = say("{statement:capital} leaves the form of this result to you.", statement=STATEMENT)
LEFT_OPEN = say("{statement:capital} does not say what this gives.", statement=STATEMENT)


def statements_of(call: str, lesson: Lesson) -> tuple[str, ...]:
    """Split what was typed. Prompts and a leading `assert` may have been pasted along with it."""
    lines = dedent(call).strip().splitlines()
    source = "\n".join(line.removeprefix(">>> ").removeprefix("... ") for line in lines)
    try:
        if len(source) > LONGEST_CALL:
            raise ValueError("it is too long")
        body = parse(source.encode()).body
        if not body:
            raise ValueError("it is empty")
        ast.unparse(ast.Module(body, []))  # What is too deep for this is refused here, not later.
        statements = [ast.get_source_segment(source, node) or "" for node in body]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
        how = how_to_call(lesson)
        raise InputError(say("that call is not Python ({why}). {how}", why=why, how=how)) from None
    last = body[-1]
    if isinstance(last, ast.Assert):
        examined = last.test.left if isinstance(last.test, ast.Compare) else last.test
        statements[-1] = ast.unparse(examined)
    elif len(body) == 1 and isinstance(last, ast.Expr) and isinstance(last.value, ast.Name):
        how = how_to_call(lesson)
        raise InputError(say("{name} is a name, not a call. {how}", name=last.value.id, how=how))
    return tuple(statements)


def how_to_call(lesson: Lesson) -> Action:
    cases = [case for case in lesson.written_cases if not is_test(case)][:3]
    example = min(cases or [f"{lesson.exercise.names[0]}(...)"], key=len).replace("\n", "; ")
    return action(
        'Put a whole call in quotes, like this: kata try "{for_a_shell}"',
        "Type a whole call, like this: `{example}`",
        example=example,
        for_a_shell=example.replace('"', "'"),
    )


def only_asks_the_kata(script: str, lesson: Lesson) -> bool:
    """Whether it is fit to run on the reference: it uses no helper, and cannot look inside."""
    nodes = list(ast.walk(ast.parse(script)))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names = {*lesson.exercise.names, *HARMLESS_NAMES, *own}
    attributes = (lesson.promised_words | HARMLESS_NAMES) - {"format", "format_map"}

    def is_fit(node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            is_pythons = node.id not in HARMLESS_NAMES and node.id in vars(builtins)
            return node.id in lesson.exercise.names or (node.id in names and not is_pythons)
        if isinstance(node, ast.Attribute):
            return node.attr in attributes and not node.attr.startswith("_")
        return isinstance(node, ONLY_CALCULATING)

    is_hidden = any(name.startswith("__") for name in own)
    uses_the_kata = not set(map(last_name, nodes)).isdisjoint(lesson.exercise.names)
    return uses_the_kata and not is_hidden and all(map(is_fit, nodes))


class Expectation(NamedTuple):
    text: str | None = None
    seen: Seen | None = None  # Only where a result can be compared with it.
    remark: Message = Message()


def expectation(key: AnswerKey, statements: tuple[str, ...]) -> Asking[Expectation]:
    lesson, case = key.lesson, "\n".join(statements)
    if not only_asks_the_kata(case, lesson) or len(lines_of(case)) != len(statements):
        return Expectation()
    last = ast.parse(statements[-1]).body[0]
    if isinstance(last, ast.Expr) and last_name(last.value) in lesson.exercise.opaque:
        return Expectation(remark=ANY_FORM)
    if case not in key.observations[None] and (why := (yield from why_not_to_ask(key, case))):
        return Expectation(remark=why)
    yield from key.learn([None], [case])
    *earlier, seen = key.expected(case)
    if error := next((line for line in earlier if line.raised), None):
        remark = say("{it:capital} says that an earlier line {raises}.", it=STATEMENT, raises=error)
        return Expectation(remark=remark)
    if seen.raised or (seen.value is not NOT_PLAIN and seen.own_text is None):
        return Expectation(str(seen), seen)
    is_worth_showing = seen.text != "None" and not seen.text.startswith("<")
    return Expectation(seen.text if is_worth_showing else None)


def why_not_to_ask(key: AnswerKey, case: str) -> Asking[Message | None]:
    """Run it as a test first. That shows whether the statement covers it, and whether it ends."""
    lesson = key.lesson
    lines = [
        f"_small({ast.unparse(node.value)})" if isinstance(node, ast.Expr) else ast.unparse(node)
        for node in ast.parse(case).body
    ]
    test = PROBE.format(kata=lesson.tested_module, body=indent("\n".join(lines), "    "))
    files = lesson.given_files | {PROBE_FILE: test.encode()}
    bench = TestsBench(lesson.text, files, (PROBE_FILE,), {}, (), ())
    transcript = yield from ask(Request(bench, RunTests(PROBE_SECONDS, {}, without_code=True)))
    outcome = next(iter(Round(transcript).outcomes.values()), None)
    if outcome is None or outcome.outside or outcome.uncounted or outcome.unpromised:
        return LEFT_OPEN
    if (error := outcome.error_info) and outcome.cause is Cause.WRONG_CALL:
        return say(
            "{statement:capital} gives {name} {inputs}.",
            statement=STATEMENT,
            name=error.name,
            inputs=counted(int(error.message), "input"),
        )
    if transcript.accident or outcome.cause in (Cause.RECURSION, Cause.ASSERTION):
        return say("This is too large for the expected result to be worked out.")
    if outcome.varies:
        return say("More than one answer is right here.")
    raised = outcome.error_info.error if outcome.error_info else None
    return LEFT_OPEN if raised and raised not in lesson.promised_words else None
