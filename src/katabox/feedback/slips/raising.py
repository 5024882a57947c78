"""An error that a test expects in a way that cannot work."""

import ast
import re

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import last_name
from katabox.protocol.facts import ErrorInfo, Place

from .files import File, literal, quoted, spans

EXPECTING = ("raises", "assertRaises", "assertRaisesRegex")
MAKING_NO_RESULT = ("partial", "getattr", "itemgetter", "methodcaller", "escape", "compile")
ERROR_NAME = re.compile(r"[A-Z]\w*(Error|Exception)|Exception")
KIND = SlipKind.RAISES_TOO_EARLY


def expected_wrongly(file: File, place: Place, error_info: ErrorInfo) -> Slip | None:
    """Explain a test that failed at this place even on the reference."""
    calls = [call for call in file.every(ast.Call) if spans(call, place)]
    for call in filter(expects, calls):
        if slip := runs_too_early(file, call, error_info.error) or given_no_class(file, call):
            return slip
    tests = [function for function in file.every(ast.FunctionDef) if spans(function, place)]
    raising = [call for call in calls if not is_of_testing(call)]
    if not (tests and raising and is_meant(error_info.error, tests[-1], place)):
        return None
    cause = f"{quoted(raising[0])} raises {error_info.error}, which ends the test there and then."
    return with_form(file, cause, error_info.error, raising[0])


def runs_too_early(file: File, expecting: ast.Call, raised: str) -> Slip | None:
    """Find `assertRaises(ValueError, f([]))`. Later arguments are the function's own."""
    name = last_name(expecting)
    for given in expecting.args[: 3 if name.endswith("Regex") else 2]:
        is_a_result = isinstance(given, ast.Call) and last_name(given) not in MAKING_NO_RESULT
        if is_a_result and not error_named(given):
            cause = f"{quoted(given)} runs too early, before `{name}` is ready to catch its error."
            error = next(filter(None, map(error_named, expecting.args)), raised)
            return with_form(file, cause, error, given)
    return None


def given_no_class(file: File, expecting: ast.Call) -> Slip | None:
    """Find `raises(ValueError())` and `raises("ValueError")`."""
    for given in expecting.args[:1]:
        if (name := error_named(given)) and isinstance(given, ast.Call | ast.Constant):
            cause = f"`{last_name(expecting)}` needs the error's name, with no brackets or quotes."
            return file.slip(given, KIND, cause, f"Write just `{name}`.", name)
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


def with_form(file: File, cause: str, error: str, call: ast.expr) -> Slip:
    cases = (kind for kind in file.every(ast.ClassDef) if kind.bases)
    is_unittests = any(spans(kind, file.place(call)) for kind in cases)
    opening = f"with {'self.assertRaises' if is_unittests else 'pytest.raises'}({error}):"
    fix = f"Write `{opening}` and put {quoted(call)} indented under it."
    return file.slip(call, KIND, cause, fix)._replace(mended=f"{opening}\n    {ast.unparse(call)}")
