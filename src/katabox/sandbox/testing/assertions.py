"""Watching each assertion: what it compared, and whether the reference could answer it at all."""

import ast
import builtins
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from numbers import Number
from types import CodeType, TracebackType
from typing import Any, NamedTuple, TypeGuard

from katabox.protocol.facts import Comparison
from katabox.protocol.requests import TestsBench
from katabox.protocol.values import NOT_PLAIN, plain, shown
from katabox.protocol.work import is_taken

from ..output import CapturedOutput
from .recorder import Recorder
from .scripts import is_of_the_output
from .session import is_pytests_own

GUARD, LOADED = "__each_assertion__", "__each_module__"
ROUNDING = 1e-9
OPERATORS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
UNITTEST_OPERATORS = {
    "assertNotEqual": "!=",
    "assertIs": "is",
    "assertIsNot": "is not",
    "assertIn": "in",
    "assertNotIn": "not in",
    "assertLess": "<",
    "assertGreater": ">",
    "assertLessEqual": "<=",
    "assertGreaterEqual": ">=",
}
OF_A_PART = ("in", "startswith", "endswith")
OF_ONE_VALUE = ("assertTrue", "assertFalse", "assertIsNone", "assertIsNotNone")


def prepared(bench: TestsBench, file: str, source: bytes, path: str) -> CodeType:
    """Compile a learner's file. Outside the kata's own code, each assertion is under the guard."""
    if file in bench.code:
        return prepared_module(file, source, path)
    tree = ast.parse(source, path)
    tree.body = Preparation(file, bench.echoes).block(tree.body)
    for place, node in reversed(list(enumerate(tree.body, start=1))):
        if isinstance(node, ast.FunctionDef) and node.name in bench.helpers:
            tree.body.insert(place, call_of_loaded(file, node.lineno))  # A table may use it next.
    return prepared_module(file, tree, path) if file not in bench.tests else compiled(tree, path)


def prepared_module(file: str, source: bytes | ast.Module, path: str) -> CodeType:
    """Call LOADED once everything is defined: at the end, or as the main block begins."""
    tree = ast.parse(source, path) if isinstance(source, bytes) else source
    for node in tree.body:
        if isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test):
            node.body.insert(0, call_of_loaded(file, node.lineno))
    tree.body.append(call_of_loaded(file, tree.body[-1].lineno if tree.body else 1))
    return compiled(tree, path)


def call_of_loaded(file: str, line: int) -> ast.stmt:
    text = f"{LOADED}({file!r}, (lambda: 0).__globals__)"  # A learner may have their own `globals`.
    return ast.increment_lineno(ast.parse(text).body[0], line - 1)


def compiled(tree: ast.Module, path: str) -> CodeType:
    return compile(tree, path, "exec", dont_inherit=True)


class Preparation:
    """Visits statements alone: that is several times quicker than visiting every node."""

    def __init__(self, file: str, echoes: Collection[tuple[str, int, int]]) -> None:
        self.folders = file.split("/")[:-1]
        self.echoes = {(line, column) for name, line, column in echoes if name == file}

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return list(map(self.statement, statements))

    def statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, ast.Assert) or called(node).startswith(".assert"):
            is_an_echo = (node.lineno, node.col_offset) in self.echoes
            return as_an_echo(guarded(node)) if is_an_echo else guarded(node)
        if isinstance(node, ast.ImportFrom) and node.level:
            return self.absolute(node)
        if isinstance(node, ast.ImportFrom):  # An editor may write `from ticket.ticket import`.
            folder, _, module = (node.module or "").partition(".")
            node.module = module if folder == module and not is_taken(folder) else node.module
        for owner in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for part in ("body", "orelse", "finalbody"):
                if statements := getattr(owner, part, None):
                    setattr(owner, part, self.block(statements))
        return node

    def absolute(self, node: ast.ImportFrom) -> ast.stmt:
        """The kata's folder is not a package here, whatever `__init__.py` it has."""
        package = self.folders[: max(0, len(self.folders) - node.level + 1)]
        module = ".".join([*package, *filter(None, [node.module])])
        found = ast.ImportFrom(module, node.names, 0) if module else ast.Import(node.names)
        return ast.copy_location(found, node)


def called(node: ast.stmt) -> str:
    """Return `f` for the statement `f(...)`, and `.f` for `a.f(...)`."""
    call = node.value if isinstance(node, ast.Expr) else None
    if not isinstance(call, ast.Call):
        return ""
    return (
        f".{call.func.attr}"
        if isinstance(call.func, ast.Attribute)
        else getattr(call.func, "id", "")
    )


def guarded(node: ast.stmt) -> ast.stmt:
    """Return `with GUARD(operator):` around the assertion, with each side passed through GUARD."""
    operator = ""
    if isinstance(node, ast.Assert):
        test = node.test
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            return part_by_part(node, [ast.Assert(part, node.msg) for part in test.values])
        if is_a_comparison(test):
            operator = watch_sides(test)
        elif isinstance(test, ast.UnaryOp):
            test.operand = watched(test.operand)
        else:
            node.test = watched(test)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = called(node)[1:]
        operator = UNITTEST_OPERATORS.get(method, "==" if method.endswith("Equal") else "")
        count = 2 if operator else method in OF_ONE_VALUE
        first = next(iter(node.value.args), None)
        if method == "assertTrue" and isinstance(first, ast.BoolOp) and type(first.op) is ast.And:
            call = node.value
            calls = (
                ast.Call(call.func, [it, *call.args[1:]], call.keywords) for it in first.values
            )
            return part_by_part(node, [ast.Expr(ast.copy_location(it, call)) for it in calls])
        if method == "assertTrue" and is_a_comparison(first):
            operator = watch_sides(first)
        else:
            node.value.args[:count] = map(watched, node.value.args[:count])
    entering = guards_call("comparing", node, ast.copy_location(ast.Constant(operator), node))
    return ast.copy_location(ast.With([ast.withitem(entering)], [node]), node)


def as_an_echo(node: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.With([ast.withitem(guards_call("echo", node))], [node]), node)


def part_by_part(node: ast.stmt, parts: list[ast.stmt]) -> ast.stmt:
    """Make `assert a and b` two assertions, so that it is known which of them failed."""
    each = [guarded(ast.copy_location(part, node)) for part in parts]
    return ast.copy_location(ast.If(ast.copy_location(ast.Constant(True), node), each, []), node)


def is_a_comparison(test: ast.expr | None) -> TypeGuard[ast.Compare | ast.Call]:
    match test:
        case ast.Call(ast.Name("isclose") | ast.Attribute(_, "isclose"), [_, _]):
            return True
        case ast.Call(ast.Attribute(_, "startswith" | "endswith"), [_]):
            return True
    return isinstance(test, ast.Compare)


def watch_sides(test: ast.Compare | ast.Call) -> str:
    """Return its operator, if it has just one."""
    if isinstance(test, ast.Call):
        test.args = list(map(watched, test.args))
        if isinstance(test.func, ast.Attribute) and test.func.attr != "isclose":
            test.func.value = watched(test.func.value)
            return test.func.attr
        return "isclose"
    test.left, test.comparators[0] = watched(test.left), watched(test.comparators[0])
    return OPERATORS[type(test.ops[0])] if len(test.ops) == 1 else ""


def watched(side: ast.expr) -> ast.expr:
    if isinstance(side, ast.Starred):
        return side
    return guards_call("literal" if is_written_out(side) else "side", side, side)


def is_written_out(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return all(map(is_written_out, node.elts))
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def guards_call(method: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    guard = ast.copy_location(ast.Name(GUARD, ast.Load()), at)
    function = ast.copy_location(ast.Attribute(guard, method, ast.Load()), at)
    return ast.copy_location(ast.Call(function, [*arguments], []), at)


class Side(NamedTuple):
    value: object
    is_literal: bool
    calls: int  # How many the test had made once this side was worked out.


class EachAssertion:
    """Lets a test go on past a call outside the statement, or an attribute of the learner's own."""

    def __init__(self, recorder: Recorder, output: CapturedOutput) -> None:
        self.recorder, self.output = recorder, output
        self.own_attributes: Collection[str] | None = None  # None while the learner's code runs.
        self.is_on_a_mistake = False
        self.comparing("")
        self.reset()
        setattr(builtins, GUARD, self)

    def reset(self) -> None:
        self.set_aside: BaseException | None = None
        self.has_held = False
        self.failed: Comparison | None = None
        self.writes_before = 0

    def printed(self) -> str:
        """What the latest assertion printed, or else the whole test."""
        return self.output.since(self.writes_before) or self.output.since()

    def comparing(self, operator: str) -> "EachAssertion":
        self.operator = operator
        self.sides: list[tuple[object, bool, int]] = []  # A `Side` takes long to make.
        asked = self.recorder.asked
        self.held_outside_answer, self.calls_before = asked.holds_outside_answer, asked.calls
        self.writes_before = self.output.writes
        return self

    def echo(self) -> AbstractContextManager[None]:
        """It compares the kata with the learner's own code, so it may not catch a mistake."""
        return suppress(Exception) if self.is_on_a_mistake else nullcontext()

    def side(self, value: object) -> object:
        self.sides.append((value, False, self.recorder.asked.calls))
        return value

    def literal(self, value: object) -> object:
        self.sides.append((value, True, self.recorder.asked.calls))
        return value

    def if_all_set_aside(self) -> BaseException | None:
        return None if self.has_held else self.set_aside

    def __enter__(self) -> None:
        return None

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if error is None:
            self.has_held, self.recorder.asked.holds_outside_answer = True, self.held_outside_answer
            return False
        if isinstance(error, AssertionError) and self.recorder.is_detailed:
            self.failed = self.failed or self.comparison()
        if self.own_attributes is None or not isinstance(error, Exception):
            return False
        if self.is_on_a_mistake and not self.recorder.is_in_a_test:
            return True  # An assertion outside any test catches nothing.
        asked = self.recorder.asked
        is_outside = asked.last_was_outside and asked.calls > self.calls_before
        is_own = (
            isinstance(error, AttributeError)
            and self.recorder.is_the_katas(type(error.obj))
            and error.name in self.own_attributes
        )
        if is_outside or is_own:
            self.set_aside, self.failed = self.set_aside or error, None
            asked.has_set_aside, asked.holds_outside_answer = True, self.held_outside_answer
        return is_outside or is_own

    def comparison(self) -> Comparison:
        sides = [Side(*side) for side in self.sides[-2:]]
        if not sides:
            return Comparison()
        # The side under test is the one that called the kata, else the first not written out.
        is_reversed = sides[0].is_literal or sides[0].calls == self.calls_before < sides[-1].calls
        examined, *wanted = (side.value for side in (sides[::-1] if is_reversed else sides))
        if differ_only_in_form(examined, wanted):
            self.recorder.mark_unpromised()
        asked = self.recorder.asked
        answers = asked.answers or self.recorder.shared.answers or self.recorder.earlier
        is_free_text = type(examined) is str and self.is_free_text(examined, answers, wanted)
        is_of_an_answer = not is_free_text and is_made_of(plain(examined), answers, wanted)
        left, right = (*(self.text_of(side.value) for side in sides), None)[:2]
        has_literal = any(side.is_literal for side in sides)
        may_be_outside = asked.holds_outside_answer or asked.has_outside_state
        is_inside = is_of_an_answer and asked.calls > 0 and not may_be_outside
        comparison = Comparison(
            self.operator, left, right, has_literal, is_of_an_answer, is_inside=is_inside
        )
        if self.operator != "==" or not wanted:  # Such as `x >= 0`, or `not x`.
            one, other = plain(examined), plain(wanted[0]) if wanted else 0
            is_near = {type(one), type(other)} <= {float, int} and one != other
            return comparison._replace(rounding=rounding_between(one, other) if is_near else None)
        one, other = (side.value for side in sides)
        is_an_object = self.recorder.is_the_katas(type(examined)) and plain(examined) is NOT_PLAIN
        if is_an_object and plain(wanted[0]) is not NOT_PLAIN:
            return comparison._replace(kinds=(type(one).__name__, type(other).__name__))
        return comparison._replace(rounding=rounding_between(plain(one), plain(other)))

    def is_free_text(self, text: str, answers: Sequence[Any], wanted: Sequence[object]) -> bool:
        """Whether a test may be after the words around an answer, rather than the answer."""
        lesson, is_unpromised = self.recorder.lesson, self.recorder.asked.unpromised
        if text in answers:
            return False
        if is_unpromised:  # Such as `str()` of an object, or a screen that shows prompts too.
            is_a_screen = lesson.is_program and wanted
            return not (is_a_screen and is_of_the_output(self.operator, wanted[0], lesson))
        return self.operator in OF_A_PART and text.strip() not in map(str, answers)

    def text_of(self, value: object) -> str | None:
        if is_pytests_own(value) or plain(value) is not NOT_PLAIN:
            return shown(value)
        if self.own_attributes is not None:  # How the reference's objects look is not promised.
            return None
        from katabox.sandbox.variables import brief

        return brief(value)


def rounding_between(one: Any, other: Any) -> float | None:
    """Return None unless they may differ only by rounding. Else return what must pass for a 0."""
    kinds = {type(one), type(other)}
    is_inexact = kinds <= {float, complex, int} and kinds != {int}
    if is_inexact and (size := max(abs(one), abs(other))) < 1e300:
        if abs(one - other) <= ROUNDING * size:
            return 0.0
        return None if one and other else float(abs(one or other))
    if kinds == {dict} and one.keys() == other.keys():
        return rounding_between(list(one.values()), [other[key] for key in one])
    if kinds in ({list}, {tuple}) and len(one) == len(other):
        gaps = list(map(rounding_between, one, other))
        return None if None in gaps else max(filter(None, gaps), default=0.0)
    with suppress(ArithmeticError):
        return 0.0 if one is not NOT_PLAIN and one == other else None
    return None


def differ_only_in_form(examined: object, wanted: Sequence[object]) -> bool:
    """The exact class of a result or an error is not promised, nor how an amount is written."""
    if any(isinstance(v, type) and v.__module__ != "builtins" for v in (examined, *wanted)):
        return isinstance(examined, type) and examined.__module__ not in ("builtins", "decimal")
    with suppress(ValueError, IndexError):
        if type(examined) is str and type(wanted[0]) is str and "." in examined + wanted[0]:
            return float(examined) == float(wanted[0])
    return False


def is_made_of(value: Any, answers: Sequence[Any], wanted: Sequence[object]) -> bool:
    """Return whether this is an answer of the kata's, several of them, or one within a text."""
    if value is NOT_PLAIN or not answers:
        return False
    if any(is_the_same(value, answer) for answer in answers):
        return True
    if isinstance(value, str):
        answer = shown(answers[-1]) if type(answers[-1]) is int else str(answers[-1])
        texts = (other if isinstance(other, str) else shown(other) for other in wanted)
        is_wanted = any(all(line in text for line in answer.splitlines()) for text in texts)
        return answer in value and not is_wanted
    items = list(value.values()) if isinstance(value, dict) else value
    is_collection = isinstance(items, list | tuple | set) and len(items) > 0
    return is_collection and all(is_made_of(item, answers, wanted) for item in items)


def is_the_same(value: Any, answer: Any) -> bool:
    if isinstance(value, bool) != isinstance(answer, bool):
        return False
    with suppress(TypeError, ValueError, ArithmeticError):
        if isinstance(value, float) and isinstance(answer, Number):
            return value == float(answer)  # type: ignore[arg-type]
    return bool(value == answer)
