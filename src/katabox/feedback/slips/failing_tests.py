"""The slip behind a test that fails even on a correct solution."""

import ast

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.failure import FailedTest
from katabox.judge.source.sources import Function, last_name
from katabox.messages import Message, say
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Cause, ErrorInfo, Place

from .runtime_errors import slip_in_error
from .source_file import SourceFile, literal, quoted, spans
from .statements import ERROR_NAME
from .wrong_types import mismatch

EXPECTING = ("raises", "assertRaises", "assertRaisesRegex")
MAKING_NO_RESULT = ("partial", "getattr", "itemgetter", "methodcaller", "escape", "compile")
KIND = SlipKind.RAISES_TOO_EARLY


def slip_in_test(failure: FailedTest, noted: list[Slip]) -> Slip | None:
    """`noted` holds the slips that were read in the test files, whatever happened."""
    sources, lesson, place = failure.files.sources, failure.files.lesson, failure.place
    if place is None or place.file not in sources.trees:
        return None
    file, error_info = SourceFile(place.file, sources), failure.error_info
    on_the_line = [s for s in noted if s.place == place and s.kind is SlipKind.COMPARES_NOTHING]
    if slip := expected_wrongly(file, place, error_info) or next(iter(on_the_line), None):
        return slip
    if error_info.cause is Cause.WRONG_CALL:
        return class_not_called(file, place, lesson) or items_not_in_a_list(file, place, lesson)
    if failure.outcome.comparison:
        return wrong_type_expected(failure, file) or is_for_equals(failure, file)
    if failure.is_the_katas_error or failure.attribute_meant or failure.attribute_as_key:
        return None
    return slip_in_error(lesson, sources, error_info)


def class_not_called(file: SourceFile, place: Place, lesson: Lesson) -> Slip | None:
    """Find `game = Game`, after which every method lacks its `self`."""
    classes = {n.name for n in ast.parse(lesson.solution).body if isinstance(n, ast.ClassDef)}
    used = {last_name(node.value) for node in file.every(ast.Attribute) if spans(node, place)}
    above = [node for node in file.every(ast.Assign) if node.lineno < place.line]
    latest = {last_name(n.targets[0]): n.value for n in sorted(above, key=lambda n: n.lineno)}
    for made in (latest[name] for name in latest if name in used):
        if not isinstance(made, ast.Call) and last_name(made) in classes:
            cause = say("Without brackets, {code} makes no object.", code=quoted(made))
            mended = f"{ast.unparse(made)}()"
            fix = say("Write {code}.", code=quoted(mended))
            return file.slip(made, SlipKind.LOST_VALUE, cause, fix, mended)
    return None


def items_not_in_a_list(file: SourceFile, place: Place, lesson: Lesson) -> Slip | None:
    """Find `total(1, 2, 3)`, where the statement's examples give one list."""
    examples = (node for case in lesson.statement_cases() for node in ast.walk(ast.parse(case)))
    given = {last_name(call): call.args for call in examples if isinstance(call, ast.Call)}
    for call in file.every(ast.Call):
        match given.get(last_name(call)):
            case [one] if ast.unparse(one)[0] == "[" and spans(call, place) and call.args[1:]:
                cause = say("`{name}` takes one list.", name=last_name(call))
                mended = ast.unparse(ast.Call(call.func, [ast.List(call.args, ast.Load())], []))
                fix = say("Put square brackets round the items: {code}.", code=quoted(mended))
                return file.slip(call, SlipKind.SPELLING, cause, fix, mended)
    return None


def sides_of(failure: FailedTest, file: SourceFile) -> tuple[str | None, str | None]:
    """Return what the kata gave, and then what the test expects."""
    left, right = failure.comparison.left, failure.comparison.right
    last = failure.outcome.last
    compared = [node for node in file.every(ast.Compare) if spans(node, failure.place)]
    is_reversed = any(literal(node.left) is not ... for node in compared[:1])
    is_reversed |= bool(last and last.gives == right != left)
    return (right, left) if is_reversed else (left, right)


def wrong_type_expected(failure: FailedTest, file: SourceFile) -> Slip | None:
    found = failure.comparison.operator in ("==", "is") and mismatch(*sides_of(failure, file))
    if not found:
        return None
    return Slip(SlipKind.WRONG_TYPE, *found, failure.place, file.sources.line_at(failure.place))


def is_for_equals(failure: FailedTest, file: SourceFile) -> Slip | None:
    operator, left, right, *_ = failure.comparison
    if operator != "is" or left != right or left is None:
        return None
    cause = say(
        "`is` asks whether two things are the very same object, not whether they are equal."
    )
    fix = say("Compare values with ==, and keep `is` for True, False and None.")
    return Slip(SlipKind.SPELLING, cause, fix, failure.place, file.sources.line_at(failure.place))


def expected_wrongly(file: SourceFile, place: Place, error_info: ErrorInfo) -> Slip | None:
    """Explain a test that failed at this place even on the reference."""
    calls = [call for call in file.every(ast.Call) if spans(call, place)]
    for call in filter(expects, calls):
        if slip := runs_too_early(file, call, error_info.error) or given_no_class(file, call):
            return slip
    tests = [function for function in file.every(ast.FunctionDef) if spans(function, place)]
    raising = [call for call in calls if not is_of_testing(call)]
    if not (tests and raising and is_meant(error_info.error, tests[-1], place)):
        return None
    cause = say(
        "{code} raises {error}, which ends the test there and then.",
        code=quoted(raising[0]),
        error=error_info.error,
    )
    return with_form(file, cause, error_info.error, raising[0])


def runs_too_early(file: SourceFile, expecting: ast.Call, raised: str) -> Slip | None:
    """Find `assertRaises(ValueError, f([]))`. Later arguments are the function's own."""
    name = last_name(expecting)
    for given in expecting.args[: 3 if name.endswith("Regex") else 2]:
        is_a_result = isinstance(given, ast.Call) and last_name(given) not in MAKING_NO_RESULT
        if is_a_result and not error_named(given):
            cause = say(
                "{code} runs too early, before `{name}` is ready to catch its error.",
                code=quoted(given),
                name=name,
            )
            error = next(filter(None, map(error_named, expecting.args)), raised)
            return with_form(file, cause, error, given)
    return None


def given_no_class(file: SourceFile, expecting: ast.Call) -> Slip | None:
    """Find `raises(ValueError())` and `raises("ValueError")`."""
    for given in expecting.args[:1]:
        if (name := error_named(given)) and isinstance(given, ast.Call | ast.Constant):
            cause = say(
                "`{name}` needs the error's name, with no brackets or quotes.",
                name=last_name(expecting),
            )
            return file.slip(given, KIND, cause, say("Write just `{name}`.", name=name), name)
    return None


def is_meant(error: str, test: ast.FunctionDef, place: Place) -> bool:
    """Whether the test names this error, other than in a `with` block that does its job."""
    working = [
        block
        for block in ast.walk(test)
        if isinstance(block, ast.With | ast.Try)
        and any(isinstance(node, ast.Call) for line in block.body for node in ast.walk(line))
    ]
    excused = {node for block in working for node in ast.walk(block)}
    named = (error_named(node) for node in ast.walk(test) if node not in excused)
    return error in named and not any(spans(block, place) for block in working)


def expects(call: ast.Call) -> bool:
    return last_name(call) in EXPECTING


def is_of_testing(call: ast.Call) -> bool:
    name = last_name(call)
    return name.startswith("assert") or name in ("raises", "isinstance") or bool(error_named(call))


def error_named(node: ast.AST) -> str | None:
    name = literal(node) if isinstance(node, ast.Constant) else last_name(node)
    return name if isinstance(name, str) and ERROR_NAME.fullmatch(name) else None


def with_form(file: SourceFile, cause: Message, error: str, call: ast.expr) -> Slip:
    cases = (kind for kind in file.every(ast.ClassDef) if kind.bases)
    is_unittests = any(spans(kind, file.place(call)) for kind in cases)
    opening = f"with {'self.assertRaises' if is_unittests else 'pytest.raises'}({error}):"
    fix = say(
        "Write `{opening}` and put {call} indented under it.", opening=opening, call=quoted(call)
    )
    return file.slip(call, KIND, cause, fix)._replace(mended=f"{opening}\n    {ast.unparse(call)}")


def self_in_a_test(file: SourceFile, test: Function) -> Slip | None:
    """A test in a class needs `self`, and one outside must not have it."""
    is_a_method, parameters = test not in file.tree.body, [each.arg for each in test.args.args]
    if is_a_method and not parameters and not test.decorator_list:
        cause = say("{test} is in a class, but has no `self`.", test=test.name)
        fix = say("Put `self` in its brackets.")
    elif not is_a_method and parameters[:1] == ["self"]:
        cause = say("{test} has `self`, but is not in a class.", test=test.name)
        fix = say("Delete `self`.")
    else:
        return None
    return file.slip(test, SlipKind.RUN_TIME_ERROR, cause, fix)
