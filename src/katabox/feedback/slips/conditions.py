"""Conditions whose answer does not depend on what they seem to ask, such as `x == 1 or 2`."""

import ast
import operator
from collections.abc import Collection, Iterator
from typing import Any

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import last_name
from katabox.messages import say

from .source_file import QUESTIONS_OF_TEXT, SourceFile, literal, quoted

ORDERINGS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
AS_EQUALITY: dict[type, ast.cmpop] = {ast.In: ast.Eq(), ast.NotIn: ast.NotEq()}
ORDERING = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
WRITTEN_OUT = (int, float, str, list)


def condition_slips(file: SourceFile, amounts: Collection[str] = ()) -> Iterator[Slip]:
    """`amounts` names the variables that are known to hold numbers, not True or False."""
    chains = list(file.every(ast.BoolOp))
    # In `test and "a" or "b"`, the old way to choose a value, a bare value is meant.
    choices = {part for node in chains if isinstance(node.op, ast.Or) for part in node.values[:-1]}
    for node in chains:
        if slip := uncompared(file, node, amounts, node in choices) or contradiction(file, node):
            yield slip
    for comparison in file.every(ast.Compare):
        yield from joined_in_brackets(file, comparison)
    yield from filter(None, (joined_values(file, node) for node in chains))
    for kind in (ast.If, ast.While, ast.IfExp, ast.Assert):
        for asking in file.every(kind):
            yield from never_asked(file, asking.test)  # type: ignore[attr-defined]


def contradiction(file: SourceFile, node: ast.BoolOp) -> Slip | None:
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
    meant = ast.BoolOp(ast.And() if is_or else ast.Or(), tests)
    cause = say(
        "{code} is {when} true, whatever {subject} is.",
        code=quoted(node),
        when=when,
        subject=quoted(tests[0].left),
    )
    fix = say("Did you mean `{word}`?", word=word_of(meant))
    return file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix, ast.unparse(meant))


def never_asked(file: SourceFile, test: ast.expr) -> Iterator[Slip]:
    """Find a question that has no brackets, like `if text.isdigit:`."""
    if isinstance(test, ast.BoolOp):
        for part in test.values:
            yield from never_asked(file, part)
    elif isinstance(test, ast.UnaryOp):
        yield from never_asked(file, test.operand)
    elif isinstance(test, ast.Name | ast.Attribute) and is_a_function(file, test):
        cause = say(
            "{code} has no brackets, so it is never run, and it always counts as true.",
            code=quoted(test),
        )
        fix = say(
            "Write {code}, with whatever it needs in the brackets.",
            code=quoted(f"{ast.unparse(test)}(...)"),
        )
        yield file.slip(test, SlipKind.ALWAYS_TRUE, cause, fix)


def is_a_function(file: SourceFile, node: ast.Name | ast.Attribute) -> bool:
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


def word_of(node: ast.BoolOp) -> str:
    return "or" if isinstance(node.op, ast.Or) else "and"


def uncompared(
    file: SourceFile, node: ast.BoolOp, amounts: Collection[str], is_a_choice: bool
) -> Slip | None:
    """Find `x == 1 or 2` and `x or y == 1`."""
    models = {n: v for n, v in enumerate(node.values) if isinstance(v, ast.Compare)}
    mended: dict[ast.expr, ast.Compare] = {}
    for place, part in enumerate(node.values if models else []):
        _, nearest = min((abs(other - place), other) for other in models)
        if whole := completed(part, models[nearest], place < nearest, amounts):
            mended[part] = whole
    if not mended or (is_a_choice and node.values[-1] in mended):
        return None
    bare, word = next(iter(mended)), word_of(node)
    if (value := literal(bare)) is ...:
        effect = say("counts as true unless it is 0 or empty")
    else:
        effect = say("always counts as true" if value else "always counts as false")
    cause = say(
        "{code} is not compared with anything, and by itself it {effect}.",
        code=quoted(bare),
        effect=effect,
    )
    if value is not ... and isinstance(mended[bare].ops[-1], ORDERING):  # Which way is unknown.
        fix = say("Each side of `{word}` needs its own comparison.", word=word)
        return file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix)
    condition = ast.unparse(ast.BoolOp(node.op, [mended.get(part, part) for part in node.values]))
    fix = say(
        "Each side of `{word}` needs its own comparison, like {whole}.",
        word=word,
        whole=quoted(mended[bare]),
    )
    return file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix, condition)


def completed(
    bare: ast.expr, model: ast.Compare, comes_first: bool, amounts: Collection[str]
) -> ast.Compare | None:
    """Return the comparison that a bare value beside this one was meant to be."""
    left, right = model.left, model.comparators[-1]
    as_left = ast.Compare(bare, model.ops, model.comparators)
    as_right = ast.Compare(left, model.ops, [*model.comparators[:-1], bare])
    twins = [(left, as_left), (right, as_right)]
    for twin, whole in twins if comes_first else twins[::-1]:
        if is_alike(bare, twin, amounts):
            return whole
    is_written_out = type(literal(bare)) in WRITTEN_OUT
    has_no_literal = literal(left) is literal(right) is ...
    is_a_search = type(model.ops[0]) in AS_EQUALITY
    return as_right if is_written_out and has_no_literal and not is_a_search else None


def is_alike(one: ast.expr, other: ast.expr, amounts: Collection[str]) -> bool:
    """Whether they are two of a kind, as `xs[0]` and `xs[-1]` are. A flag has no such twin."""
    if type(literal(one)) in WRITTEN_OUT:
        return type(literal(one)) is type(literal(other))
    if ast.dump(one) == ast.dump(other):
        return False
    if isinstance(one, ast.Name):
        return (
            one.id in amounts
            and literal(other) is ...
            and not isinstance(other, ast.Call | ast.Subscript)
        )
    if isinstance(one, ast.Subscript) and isinstance(other, ast.Subscript):
        return not isinstance(one.slice, ast.Slice)
    if isinstance(one, ast.Call) and isinstance(other, ast.Call):
        return last_name(one) == last_name(other) != "len"
    if isinstance(one, ast.BinOp) and isinstance(other, ast.BinOp):
        return type(one.op) is type(other.op)
    return False


def joined_in_brackets(file: SourceFile, node: ast.Compare) -> Iterator[Slip]:
    """Find `x == (1 or 2)` and `(x or y) == 1`, but not a default such as `(x or 0) > 1`."""
    left, right = node.left, node.comparators[0]
    for side, other in [(left, right), (right, left)] if len(node.ops) == 1 else []:
        if not isinstance(side, ast.BoolOp) or isinstance(literal(other), bool | None):
            continue
        written_out = {literal(value) is not ... for value in side.values}
        has_questions = any(isinstance(v, ast.Compare | ast.UnaryOp) for v in side.values)
        is_sure = written_out == {True} or (written_out == {False} and literal(other) is not ...)
        if is_sure and not has_questions:
            op = AS_EQUALITY.get(type(node.ops[0])) if side is right else None
            pairs = [(v, other) if side is left else (other, v) for v in side.values]
            each = ast.BoolOp(side.op, [ast.Compare(a, [op or node.ops[0]], [b]) for a, b in pairs])
            cause = say(
                "{code} is worked out first, and gives just one value to compare.",
                code=quoted(side),
            )
            fix = say("Each side of `{word}` needs its own comparison.", word=word_of(side))
            yield file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix, f"({ast.unparse(each)})")


def joined_values(file: SourceFile, node: ast.BoolOp) -> Slip | None:
    """Find `startswith("f" or "F")` and `n % (3 and 5)`."""
    values = [literal(value) for value in node.values]
    if not all(type(value) in WRITTEN_OUT for value in values):
        return None
    stopping = (value for value in values if bool(value) is isinstance(node.op, ast.Or))
    result = next(stopping, values[-1])
    cause = say(
        "{code} is worked out first, and gives just {result}.",
        code=quoted(node),
        result=quoted(repr(result)),
    )
    fix = say("Each side of `{word}` needs its own whole question.", word=word_of(node))
    return file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix)
