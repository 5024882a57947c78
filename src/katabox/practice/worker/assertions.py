"""Setting aside the single assertions that the reference cannot answer, so the rest still count."""

import ast
import builtins
from collections.abc import Collection
from types import TracebackType

from katabox.practice.values import NOT_PLAIN, plain, shown

from .recording import Recorder

GUARD = "__each_assertion__"


class Preparation(ast.NodeTransformer):
    def __init__(self) -> None:
        self.depth = 0

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        self.depth += 1
        self.generic_visit(node)
        self.depth -= 1
        return node

    def visit_Assert(self, node: ast.stmt) -> ast.AST:
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            seeing = ast.Attribute(ast.Name(GUARD, ast.Load()), "left_side", ast.Load())
            node.test.left = ast.Call(seeing, [node.test.left], [])
        guarded = ast.With([ast.withitem(ast.Name(GUARD, ast.Load()))], [node])
        return ast.copy_location(guarded if self.depth else ast.Pass(), node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        called = node.value.func if isinstance(node.value, ast.Call) else None
        is_unittests = isinstance(called, ast.Attribute) and called.attr.startswith("assert")
        return self.visit_Assert(node) if is_unittests else node


def prepared(test_file: ast.Module) -> ast.AST:
    """Guard each assertion in a function. Those outside are no tests: they go, and get a note."""
    tree: ast.AST = Preparation().visit(test_file)
    return ast.fix_missing_locations(tree)


class EachAssertion:
    """Lets a test go on past a call outside the statement, or an attribute of the learner's own."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.own_attributes: Collection[str] | None = None  # None while the learner's code runs.
        self.reset()
        setattr(builtins, GUARD, self)

    def reset(self) -> None:
        self.set_aside: BaseException | None = None
        self.has_held = False
        self.left: object = NOT_PLAIN

    def left_side(self, value: object) -> object:
        """Remember what a comparison starts from, to show if it fails."""
        self.left = value
        return value

    def if_all_set_aside(self) -> BaseException | None:
        return None if self.has_held else self.set_aside

    def __enter__(self) -> None:
        self.left = NOT_PLAIN
        self.calls_before = self.recorder.trace.calls

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        self.has_held |= error is None
        if isinstance(error, AssertionError) and plain(self.left) is not NOT_PLAIN:
            self.recorder.trace.left_side = shown(self.left)
        if self.own_attributes is None or not isinstance(error, Exception):
            return False
        asked = self.recorder.trace
        is_outside = asked.last_was_outside and asked.calls > self.calls_before
        is_own = (
            isinstance(error, AttributeError)
            and type(error.obj).__module__ == self.recorder.reference.__name__
            and error.name in self.own_attributes
        )
        if is_outside or is_own:
            self.set_aside = self.set_aside or error
        return is_outside or is_own
