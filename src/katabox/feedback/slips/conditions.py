"""Conditions whose answer does not depend on what they seem to ask about."""

import ast
import operator
from collections.abc import Collection, Iterator
from typing import Any

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import last_name

from .files import QUESTIONS_OF_TEXT, File, literal, quoted
from .uncompared import joined_in_brackets, joined_values, uncompared

ORDERINGS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def condition_slips(file: File, amounts: Collection[str] = ()) -> Iterator[Slip]:
    """`amounts` names the variables that are known to hold numbers, not True or False."""
    joined = list(file.every(ast.BoolOp))
    # In `test and "a" or "b"`, the old way to choose a value, a bare value is meant.
    choices = {part for node in joined if isinstance(node.op, ast.Or) for part in node.values[:-1]}
    for node in joined:
        if slip := uncompared(file, node, amounts, node in choices) or contradiction(file, node):
            yield slip
    for comparison in file.every(ast.Compare):
        yield from joined_in_brackets(file, comparison)
    yield from filter(None, (joined_values(file, node) for node in joined))
    for kind in (ast.If, ast.While, ast.IfExp, ast.Assert):
        for asking in file.every(kind):
            yield from never_asked(file, asking.test)  # type: ignore[attr-defined]


def contradiction(file: File, node: ast.BoolOp) -> Slip | None:
    """Find `x != 1 or x != 2` and `x < 40 and x > 60`, by trying a value in each stretch."""
    tests: list[Any] = node.values
    if not all(isinstance(t, ast.Compare) and len(t.ops) == 1 for t in tests):
        return None
    limits = [literal(test.comparators[0]) for test in tests]
    subjects = {ast.dump(test.left) for test in tests}
    if len(subjects) > 1 or not all(type(test.ops[0]) in ORDERINGS for test in tests):
        return None
    if {type(limit) for limit in limits} <= {int}:
        tried = [2 * limit + step for limit in limits for step in (-1, 0, 1)]
        limits = [2 * limit for limit in limits]
    elif {type(limit) for limit in limits} <= {str}:
        tried = ["", *limits, *(f"{limit}\0" for limit in limits)]
    else:
        return None
    is_or = isinstance(node.op, ast.Or)
    relations = [ORDERINGS[type(test.ops[0])] for test in tests]
    rows = [
        [holds(x, limit) for holds, limit in zip(relations, limits, strict=True)] for x in tried
    ]
    if not (all(map(any, rows)) if is_or else not any(map(all, rows))):
        return None
    when = "always" if is_or else "never"
    return file.slip(
        node,
        SlipKind.ALWAYS_TRUE,
        f"{quoted(node)} is {when} true, whatever {quoted(tests[0].left)} is.",
        f"Did you mean `{'and' if is_or else 'or'}`?",
        ast.unparse(ast.BoolOp(ast.And() if is_or else ast.Or(), tests)),
    )


def never_asked(file: File, test: ast.expr) -> Iterator[Slip]:
    """Find a question that has no brackets, like `if text.isdigit:`."""
    if isinstance(test, ast.BoolOp):
        for part in test.values:
            yield from never_asked(file, part)
    elif isinstance(test, ast.UnaryOp):
        yield from never_asked(file, test.operand)
    elif isinstance(test, ast.Name | ast.Attribute) and is_a_function(file, test):
        yield file.slip(
            test,
            SlipKind.ALWAYS_TRUE,
            f"{quoted(test)} has no brackets, so it is never run, and it always counts as true.",
            f"Write {quoted(f'{ast.unparse(test)}(...)')}, with whatever it needs in the brackets.",
        )


def is_a_function(file: File, node: ast.Name | ast.Attribute) -> bool:
    name = last_name(node)
    bound = [n for n in file.every(type(node)) if isinstance(n.ctx, ast.Store)]
    if name in map(last_name, bound) or any(a.arg == name for a in file.every(ast.arg)):
        return False
    defined = [f for f in file.every(ast.FunctionDef) if f.name == name]
    if isinstance(node, ast.Name):
        return any(f in file.tree.body and not f.decorator_list for f in defined)
    if last_name(node.value) == "self" and defined:
        return not any(function.decorator_list for function in defined)
    return name in QUESTIONS_OF_TEXT and not defined
