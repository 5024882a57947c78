"""Lines in a test that look as if they compare two things, and do not."""

import ast
import re
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Function, last_name
from katabox.judge.source.tests_source import has_names
from katabox.messages import say
from katabox.packs.lesson import Lesson

from .source_file import SourceFile, literal, quoted

NOTHING = SlipKind.COMPARES_NOTHING
OF_ONE_VALUE = ("assertTrue", "assertFalse", "assertIsNone", "assertIsNotNone")
AN_EXPECTED_VALUE = "expect|want|answer|correct"


def empty_checks(lesson: Lesson, file: SourceFile) -> Iterator[Slip]:
    for node in file.sources.nodes(file.name):
        if isinstance(node, ast.Assert):
            is_usual = isinstance(node.test, ast.Compare) and isinstance(node.test.left, ast.Call)
            slip = None if is_usual else in_assert(lesson, file, node)
        elif isinstance(node, ast.Expr):
            slip = in_method_call(lesson, file, node.value)
        elif isinstance(node, Function) and node.name.startswith("test"):
            yield from without_assert(file, node.body)
            continue
        else:
            continue
        if slip:
            yield slip


def comparing(left: ast.expr, right: ast.expr) -> str:
    return f"assert {ast.unparse(ast.Compare(left, [ast.Eq()], [right]))}"


def in_assert(lesson: Lesson, file: SourceFile, node: ast.Assert) -> Slip | None:
    test = node.test
    if isinstance(test, ast.Tuple) and len(test.elts) == 2:
        first, second = test.elts
        if isinstance(first, ast.Compare):
            cause = say("The brackets and the comma make a pair, which always counts as true.")
            fix = say("Delete the outer brackets.")
            return file.slip(node, NOTHING, cause, fix, ast.unparse(ast.Assert(first, second)))
        cause = say(
            "{code} is not compared: the comma makes a pair, which counts as true.",
            code=quoted(second),
        )
        fix = say("Write `==` instead of the comma.")
        return file.slip(node, NOTHING, cause, fix, comparing(first, second))
    if node.msg and is_meant_as_the_answer(lesson, test, node.msg):
        cause = say(
            "{code} is not compared: after the comma comes only a message to show.",
            code=quoted(node.msg),
        )
        fix = say("Write `==` instead of the comma.")
        return file.slip(node, NOTHING, cause, fix, comparing(test, node.msg))
    if slip := closed_too_late(lesson, file, node):
        return slip
    if isinstance(test, ast.GeneratorExp | ast.ListComp) and isinstance(test.elt, ast.Compare):
        cause = say("This asks only whether there are any comparisons, not whether they are true.")
        return file.slip(node, NOTHING, cause, say("Put `all(...)` around them."))
    if isinstance(test, ast.Name) and test.id in lesson.exercise.names:
        cause = say(
            "`{name}` has no brackets, so it is never run, and it always counts as true.",
            name=test.id,
        )
        fix = say("Write `assert {name}(...) == ...`.", name=test.id)
        return file.slip(node, NOTHING, cause, fix)
    if isinstance(test, ast.Tuple) or (not has_names(test) and literal(test)):
        cause = say("{code} always counts as true, so this line cannot fail.", code=quoted(test))
        fix = say("Compare what your code gives with the right answer, using `==`.")
        return file.slip(node, NOTHING, cause, fix)
    return None


def closed_too_late(lesson: Lesson, file: SourceFile, node: ast.Assert) -> Slip | None:
    """Find `assert f(1, 2 == 3)`."""
    call = node.test
    if not (isinstance(call, ast.Call) and last_name(call) in lesson.exercise.names and call.args):
        return None
    last = call.args[-1]
    if not (isinstance(last, ast.Compare) and isinstance(last.ops[0], ast.Eq | ast.Is)):
        return None
    if has_names(last):  # It may be working out a flag.
        return None
    meant = ast.Call(call.func, [*call.args[:-1], last.left], [])
    mended = ast.unparse(ast.Assert(ast.Compare(meant, last.ops, last.comparators)))
    cause = say("{code} is inside the brackets, so the answer is not compared.", code=quoted(last))
    return file.slip(node, NOTHING, cause, say("Close the bracket before the comparison."), mended)


def is_meant_as_the_answer(lesson: Lesson, examined: ast.expr, second: ast.expr) -> bool:
    """Tell `assert f(1), 5` from a real message, which is a sentence or repeats the input."""
    if not isinstance(examined, ast.Call | ast.Subscript | ast.Attribute | ast.Name):
        return False
    if ast.dump(second) in map(ast.dump, ast.walk(examined)):
        return False
    value = literal(second)
    if isinstance(value, str):
        gives_text = re.search(
            rf"def {last_name(examined)}\([^:]*(?::[^)]*)?\) -> str", lesson.solution
        )
        return bool(gives_text) and (" " not in value or value in lesson.statement)
    return value is not ... or (
        isinstance(second, ast.Name) and bool(re.search(AN_EXPECTED_VALUE, second.id.lower()))
    )


def in_method_call(lesson: Lesson, file: SourceFile, call: ast.expr) -> Slip | None:
    if not (isinstance(call, ast.Call) and last_name(call) in OF_ONE_VALUE and len(call.args) == 2):
        return None
    if not is_meant_as_the_answer(lesson, *call.args):
        return None
    cause = say(
        "{code} is not compared: `{name}` looks at one value.",
        code=quoted(call.args[1]),
        name=last_name(call),
    )
    mended = ast.unparse(call).replace(last_name(call), "assertEqual", 1)
    fix = say("Write `assertEqual` to compare two values.")
    return file.slip(call, NOTHING, cause, fix, mended)


def without_assert(file: SourceFile, body: list[ast.stmt]) -> Iterator[Slip]:
    """Find a comparison that is dropped. Under `with` or `try`, an error may be its point."""
    for node in body:
        if isinstance(node, ast.For | ast.If):
            yield from without_assert(file, node.body)
        elif isinstance(node, ast.Expr | ast.Return) and isinstance(node.value, ast.Compare):
            cause = say("This comparison has no `assert`, so nothing happens when it is false.")
            mended = f"assert {ast.unparse(node.value)}"
            yield file.slip(node, NOTHING, cause, say("Start the line with `assert`."), mended)


def checks_nothing(lesson: Lesson, file: SourceFile, test: Function) -> Slip:
    cause = say("{test} asserts nothing about your code, so it cannot fail.", test=test.name)
    if any(isinstance(node, ast.Try) for node in test.body):
        fix = say("To expect an error, write `with pytest.raises(...):` instead of `try:`.")
        return file.slip(test, NOTHING, cause, fix)
    fix = say("Add a line like `assert {name}(...) == ...`.", name=lesson.exercise.names[0])
    return file.slip(test, NOTHING, cause, fix)
