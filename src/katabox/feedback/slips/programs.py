"""Slips in a program that uses `input()` and `print()`."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import is_stored
from katabox.judge.source.sources import last_name, outside_functions
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Cause

from .error_site import ErrorSite
from .source_file import SourceFile, literal, quoted


def program_slips(file: SourceFile, reference: ast.Module) -> Iterator[Slip]:
    yield from never_started(file)
    # Where the answer is text too, joining and repeating typed text may be the whole point.
    is_about_numbers = any(last_name(node) in ("int", "float") for node in ast.walk(reference))
    yield from typed_text_as_a_number(file) if is_about_numbers else ()
    for line in () if any(printed_questions(reference)) else printed_questions(file.tree):
        cause = say("A question that is printed counts as part of the answer.")
        fix = say("Put it in the brackets of `input(...)` instead.")
        yield file.slip(line, SlipKind.SPELLING, cause, fix)


def printed_questions(tree: ast.Module) -> Iterator[ast.stmt]:
    """Find a `print` of fixed text, just before an `input()` that asks nothing."""
    blocks = (getattr(node, "body", None) for node in ast.walk(tree))
    for line, after in (
        pair for block in blocks if type(block) is list for pair in pairwise(block)
    ):
        match line:
            case ast.Expr(ast.Call(ast.Name("print"), [ast.Constant()])):
                asked = ast.walk(after) if isinstance(after, ast.Assign) else ()
                if any(isinstance(n, ast.Call) and is_input(n) and not n.args for n in asked):
                    yield line


def program_imported(lesson: Lesson, site: ErrorSite) -> Slip | None:
    """Explain a test file that runs the program by importing it."""
    is_asked = lesson.is_program and site.error_info.cause is Cause.INPUT
    if not (is_asked and site.file.name in site.file.sources.tests and site.function is None):
        return None
    cause = say("Importing a program runs it at once.")
    fix = say("Write `from program import run` instead, and call `run(...)` in each test.")
    is_an_import = any(
        node.lineno == site.place.line and isinstance(node, ast.Import | ast.ImportFrom)
        for node in site.file.tree.body
    )
    return site.slip(cause, fix, SlipKind.SPELLING) if is_an_import else None


def never_started(file: SourceFile) -> Iterator[Slip]:
    functions = [node for node in file.tree.body if isinstance(node, ast.FunctionDef)]
    if functions and not any(isinstance(node, ast.Call) for node in outside_functions(file.tree)):
        main = functions[-1]
        cause = say("Nothing calls `{name}`, so the program does nothing.", name=main.name)
        fix = say("Call it at the end of the file, with no spaces in front.")
        yield file.slip(main, SlipKind.LOST_VALUE, cause, fix)


def typed_text_as_a_number(file: SourceFile) -> Iterator[Slip]:
    """Find `age == 18` and `a + b`, where the names only ever hold what `input()` gave."""
    typed = {node.targets[0]: node for node in file.every(ast.Assign) if is_input(node.value)}
    others = {node.id for node in file.every(ast.Name) if is_stored(node) and node not in typed}
    sources = {
        last_name(name): node for name, node in typed.items() if last_name(name) not in others
    }
    for node in file.sources.nodes(file.name):
        match node:
            case ast.BinOp(left, ast.Add() | ast.Mult(), right) | ast.Compare(left, _, [right]):
                texts = [last_name(side) for side in (left, right) if isinstance(side, ast.Name)]
                texts = [name for name in texts if name in sources]
                has_a_number = any(type(literal(side)) in (int, float) for side in (left, right))
                if len(texts) == 2 or (texts and has_a_number):
                    cause = say(
                        "`input()` gives text, so {code} works on text and not on numbers.",
                        code=quoted(node),
                    )
                    fix = say("Put `int(...)` around `input()`, or `float(...)` for decimals.")
                    yield file.slip(sources[texts[0]], SlipKind.WRONG_TYPE, cause, fix)


def is_input(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and last_name(node) == "input"
