"""Long ways of saying True or False."""

import ast
from collections.abc import Iterator
from functools import cached_property

from katabox.feedback.report import Suggestion
from katabox.feedback.slips.files import (
    QUESTIONS_OF_TEXT,
    File,
    examples_arguments,
    literal,
    quoted,
)
from katabox.judge.source.sources import last_name
from katabox.packs.lesson import Lesson

from .suggesting import blocks, source_of, suggestion

QUESTIONS = {"all", "any", "bool", "isinstance", *QUESTIONS_OF_TEXT}
LONGEST_SHOWN = 70
AGREEING, DISAGREEING = (ast.Eq, ast.Is), (ast.NotEq, ast.IsNot)


class Truths:
    def __init__(self, lesson: Lesson, file: File) -> None:
        self.lesson, self.file = lesson, file

    def needless_comparisons(self) -> Iterator[Suggestion]:
        for node in self.file.every(ast.Compare):
            if (plain := self.plainly(node)) is not node:
                says = f"{quoted(node)} can be just {quoted(plain)}: that is True or False already."
                after = ast.unparse(plain)
                is_loose = isinstance(plain, ast.BoolOp | ast.IfExp)
                yield suggestion(
                    self.file,
                    "compared with True",
                    [node],
                    says,
                    f"({after})" if is_loose else after,
                )

    def plainly(self, node: ast.expr) -> ast.expr:
        """Return `x` for `x == True`, if x can only be True or False: `2 == True` is false."""
        if not (isinstance(node, ast.Compare) and len(node.ops) == 1):
            return node
        for subject, other in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
            value, op = truth_in(other), node.ops[0]
            if (
                value is not None
                and isinstance(op, AGREEING + DISAGREEING)
                and self.is_bool(subject)
            ):
                return subject if value is isinstance(op, AGREEING) else opposite(subject)
        return node

    def roundabout_returns(self) -> Iterator[Suggestion]:
        for block in blocks(self.file):
            for node, following in zip(block, [*block[1:], None], strict=True):
                if isinstance(node, ast.If) and (found := self.roundabout_if(node, following)):
                    yield found
        for choice in self.file.every(ast.IfExp):
            if {truth_in(choice.body), truth_in(choice.orelse)} == {True, False}:
                plain = self.as_answer(choice.test, truth_in(choice.body))
                says = f"{quoted(choice)} can be just {quoted(plain)}."
                yield suggestion(self.file, "roundabout return", [choice], says, plain)

    def roundabout_if(self, node: ast.If, following: ast.stmt | None) -> Suggestion | None:
        otherwise = node.orelse or ([following] if following else [])
        if {returned_by(node.body), returned_by(otherwise)} != {True, False}:
            return None
        answer = self.as_answer(node.test, returned_by(node.body))
        after = f"{'' if self.stands_alone(node) else 'else: '}return {answer}"
        shown = f"`{after}`"
        if len(after) > LONGEST_SHOWN:
            outline = after.replace(self.written(node.test), "...")
            shown = f"`{outline}`, with its condition for the dots"
        says = f"This `if` only chooses between True and False, so it can be just {shown}."
        return suggestion(self.file, "roundabout return", [node, otherwise[-1]], says, after)

    def stands_alone(self, node: ast.If) -> bool:
        """An `elif` can become a plain `return` only if each branch above it has returned."""
        above = next((n for n in self.file.every(ast.If) if n.orelse == [node]), None)
        if above is None or above.col_offset != node.col_offset:
            return True
        return always_returns(above.body) and self.stands_alone(above)

    def as_answer(self, test: ast.expr, when_true: bool | None) -> str:
        text, test = self.written(test), self.plainly(test)
        if when_true:
            return text if self.is_bool(test) else f"bool({text})"
        is_one_thing = isinstance(test, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
        return f"not {text}" if is_one_thing else f"not ({text})"

    def written(self, test: ast.expr) -> str:
        """Return the condition in the learner's own layout, if it is on one line."""
        plain = self.plainly(test)
        is_as_it_was = plain is test and test.lineno == test.end_lineno
        return source_of(self.file, test, test) if is_as_it_was else ast.unparse(plain)

    def is_bool(self, node: ast.expr | None, depth: int = 4) -> bool:
        if isinstance(node, ast.BoolOp):
            return all(self.is_bool(value, depth) for value in node.values)
        if isinstance(node, ast.UnaryOp):
            return isinstance(node.op, ast.Not)
        if isinstance(node, ast.Name | ast.Call) and depth:
            origins = self.origins(node)
            return bool(origins) and all(self.is_bool(origin, depth - 1) for origin in origins)
        return isinstance(node, ast.Compare) or truth_in(node) is not None

    def origins(self, node: ast.Name | ast.Call) -> list[ast.expr | None]:
        """Return all that a variable is given, or a function returns. None is an unknown value."""
        name = last_name(node)
        if isinstance(node, ast.Name):
            return self.given.get(name, [])
        own = [function for function in self.file.every(ast.FunctionDef) if function.name == name]
        if not own:
            return [ast.Constant(True)] if name in QUESTIONS and name not in self.given else []
        if any(f.decorator_list or not always_returns(f.body) for f in own):
            return []
        return [n.value for f in own for n in ast.walk(f) if isinstance(n, ast.Return)]

    @cached_property
    def given(self) -> dict[str, list[ast.expr | None]]:
        """By name, over the whole file, which errs on the safe side."""
        values: dict[ast.AST, ast.expr] = dict(examples_arguments(self.lesson, self.file))
        values |= {t: node.value for node in self.file.every(ast.Assign) for t in node.targets}
        given: dict[str, list[ast.expr | None]] = {}
        for node in self.file.sources.nodes(self.file.name):
            if isinstance(node, ast.arg):
                given.setdefault(node.arg, []).append(values.get(node))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                given.setdefault(node.id, []).append(values.get(node))
        return given


def truth_in(node: ast.expr | None) -> bool | None:
    value = literal(node) if isinstance(node, ast.Constant) else None
    return value if isinstance(value, bool) else None


def returned_by(block: list[ast.stmt]) -> bool | None:
    only = block[0] if len(block) == 1 else None
    return truth_in(only.value) if isinstance(only, ast.Return) else None


def always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return always_returns(last.body) and always_returns(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)


def opposite(node: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), node)
