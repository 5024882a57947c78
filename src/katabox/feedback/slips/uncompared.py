"""`or` and `and` used as in English, where one comparison is shared among several values."""

import ast
from collections.abc import Collection, Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import last_name

from .files import File, literal, quoted

AS_EQUALITY: dict[type, ast.cmpop] = {ast.In: ast.Eq(), ast.NotIn: ast.NotEq()}
ORDERING = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
WRITTEN_OUT = (int, float, str, list)


def word_of(node: ast.BoolOp) -> str:
    return "or" if isinstance(node.op, ast.Or) else "and"


def uncompared(
    file: File, node: ast.BoolOp, amounts: Collection[str], is_a_choice: bool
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
        effect = "counts as true unless it is 0 or empty"
    else:
        effect = f"always counts as {'true' if value else 'false'}"
    cause = f"{quoted(bare)} is not compared with anything, and by itself it {effect}."
    fix = f"Each side of `{word}` needs its own comparison"
    if value is not ... and isinstance(mended[bare].ops[-1], ORDERING):  # Which way is unknown.
        return file.slip(node, SlipKind.ALWAYS_TRUE, cause, f"{fix}.")
    condition = ast.unparse(ast.BoolOp(node.op, [mended.get(part, part) for part in node.values]))
    fix += f", like {quoted(mended[bare])}."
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


def joined_in_brackets(file: File, node: ast.Compare) -> Iterator[Slip]:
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
            cause = f"{quoted(side)} is worked out first, and gives just one value to compare."
            fix = f"Each side of `{word_of(side)}` needs its own comparison."
            yield file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix, f"({ast.unparse(each)})")


def joined_values(file: File, node: ast.BoolOp) -> Slip | None:
    """Find `startswith("f" or "F")` and `n % (3 and 5)`."""
    values = [literal(value) for value in node.values]
    if not all(type(value) in WRITTEN_OUT for value in values):
        return None
    stopping = (value for value in values if bool(value) is isinstance(node.op, ast.Or))
    result = next(stopping, values[-1])
    cause = f"{quoted(node)} is worked out first, and gives just {quoted(repr(result))}."
    fix = f"Each side of `{word_of(node)}` needs its own whole question."
    return file.slip(node, SlipKind.ALWAYS_TRUE, cause, fix)
