"""Loops that cannot go round a second time."""

import ast
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import outside_functions

from .files import File


def early_returns(file: File) -> Iterator[Slip]:
    """Find a `return` that is indented too far. Alone in a loop, it takes a first item."""
    for loop in file.every(ast.For):
        *before, last = loop.body
        may_go_on = any(isinstance(node, ast.Continue) for node in outside_functions(loop))
        if may_go_on or (isinstance(last, ast.Return) and not before):
            continue
        if found := final_return(last):
            yield file.slip(
                found,
                SlipKind.LOST_VALUE,
                "This `return` ends the function while the loop is still on its first item.",
                "To look at every item, move it after the loop, in line with the `for`.",
            )


def final_return(statement: ast.stmt) -> ast.Return | None:
    """Return its last `return`, if every way through the statement ends in one."""
    if isinstance(statement, ast.If) and statement.orelse and final_return(statement.body[-1]):
        return final_return(statement.orelse[-1])
    return statement if isinstance(statement, ast.Return) else None
