"""Mutants: copies of a solution with one small slip each."""

import ast
from collections.abc import Iterator
from copy import copy
from enum import Enum
from typing import Any, NamedTuple

OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
OPPOSITES = [("min", "max"), ("any", "all"), ("startswith", "endswith"), ("lower", "upper")]
OPPOSITE = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
FORGETTABLE_FUNCTIONS = {"abs", "sorted", "reversed", "list", "set", "tuple", "str", "int", "float"}
FORGETTABLE_METHODS = {"lower", "upper", "strip", "replace", "copy"}
FORGETTABLE_STATEMENTS = (ast.Expr, ast.AugAssign, ast.Assign, ast.Raise, ast.Delete)
NOT_BEHAVIOUR = {"annotation", "returns", "decorator_list", "bases", "pattern", "format_spec"}
CHOOSERS = ("max", "min", "sorted", "Counter", "mode")
BINDS_LOOSELY = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.IfExp, ast.Lambda)
BINDS_TIGHTLY = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.Attribute, ast.Subscript)


class EditKind(Enum):
    """Each value says what is wrong, without quoting the solution."""

    COMPARISON = "a comparison is not quite right"
    LOGIC = "a condition is not quite right"
    ARITHMETIC = "a calculation goes wrong"
    NUMBER = "a number is off by one"
    TEXT = "some text is not quite right"
    MIX_UP = "one thing is taken for another"
    OMISSION = "a step is left out"
    ONE_TURN = "a loop stops after its first turn"
    SHORT_LOOP = "a loop misses a turn"
    FROM_ZERO = "a running value starts from 0"
    OVERWRITTEN = "a running value forgets what came before"
    NOT_EXCLUSIVE = "two branches are both taken"


BEGINNERS_KINDS = frozenset(list(EditKind)[-5:])
Edit = tuple[EditKind, ast.AST]


class Mutant(NamedTuple):
    kind: EditKind
    original: str  # The whole solution.
    old: Any  # The node that is replaced,
    new: str  # and its replacement.

    @property
    def source(self) -> str:
        lines = self.original.encode().splitlines(keepends=True)  # A node's columns count bytes.
        before = [*lines[: self.old.lineno - 1], lines[self.old.lineno - 1][: self.old.col_offset]]
        last = self.old.end_lineno - 1
        after = [lines[last][self.old.end_col_offset :], *lines[last + 1 :]]
        margin = before[-1][: len(before[-1]) - len(before[-1].lstrip())]
        return b"".join(
            [*before, self.new.encode().replace(b"\n", b"\n" + margin), *after]
        ).decode()

    @property
    def change(self) -> str:
        old, new = (text.partition("\n")[0] for text in (ast.unparse(self.old), self.new))
        return f"line {self.old.lineno}: {old}  ->  {new}"


def mutants_of(source: str) -> Iterator[Mutant]:
    """Yield each mutant, in the order of the source. A few may not compile."""
    for holder, key, parents in places(ast.parse(source), []):
        node, parent = holder[key], parents[-1]
        # Before Python 3.12, what is inside an f-string has no reliable position.
        text = next((each for each in parents if isinstance(each, ast.JoinedStr)), None)
        for kind, slip in slips(node, parents):
            if text:
                holder[key] = slip
                mutant = Mutant(kind, source, text, ast.unparse(text))
                holder[key] = node
                yield mutant
            else:
                new = ast.unparse(ast.fix_missing_locations(slip))
                needs_brackets = isinstance(slip, BINDS_LOOSELY) and (
                    isinstance(parent, BINDS_TIGHTLY) or node.lineno != node.end_lineno
                )
                yield Mutant(kind, source, node, f"({new})" if needs_brackets else new)


def tie_breaks(source: str) -> Iterator[Mutant]:
    """Yield the copies that would choose the other of two equally good items."""
    for holder, key, parents in places(ast.parse(source), []):
        node = holder[key]
        if any(isinstance(each, ast.JoinedStr) for each in parents):
            continue
        match node, parents[-1]:
            case ast.Compare(
                left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]
            ), ast.If():
                is_a_choice = any(isinstance(line, ast.Assign) for line in parents[-1].body)
                if is_a_choice and not any(isinstance(s, ast.Constant) for s in (left, right)):
                    other = next(wrong_operators(node))
                    yield Mutant(EditKind.COMPARISON, source, node, ast.unparse(other))
            case ast.expr(), ast.Call(ast.Name(name), [first]) if (
                first is node and name in CHOOSERS
            ):
                yield Mutant(EditKind.MIX_UP, source, node, f"(list({ast.unparse(node)})[::-1])")
            case ast.Expr(ast.Call(ast.Attribute(items, "sort"))), _:
                new = f"{ast.unparse(items)}.reverse(); {ast.unparse(node)}"
                yield Mutant(EditKind.MIX_UP, source, node, new)


def places(node: ast.AST, parents: list[ast.AST]) -> Iterator[tuple[Any, Any, list[ast.AST]]]:
    """Yield where each statement and expression is held, with the nodes around it."""
    if isinstance(node, ast.Raise) or is_a_prompt(node):
        return  # No statement promises an error's message, and prompts do not count.
    parents = [*parents, node]
    for field, value in ast.iter_fields(node):
        is_list = isinstance(value, list)
        holder: Any = value if is_list else vars(node)
        keys: Any = range(len(value)) if is_list else [field]
        for key in keys if field not in NOT_BEHAVIOUR else ():
            child = holder[key]
            if isinstance(child, ast.AST) and not is_docstring(child):
                if isinstance(child, ast.expr | ast.stmt):
                    yield holder, key, parents
                yield from places(child, parents)


def is_a_prompt(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input"


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def slips(node: ast.AST, parents: list[ast.AST]) -> Iterator[Edit]:
    functions = [each for each in parents if isinstance(each, ast.FunctionDef)]
    parameters = [a.arg for each in functions[-1:] for a in each.args.args if a.arg != "self"]
    yield from beginners_slips(node, parents[-1])
    operator = OPERATOR_KINDS.get(type(node), EditKind.ARITHMETIC)
    yield from ((operator, slip) for slip in wrong_operators(node))
    yield from ((EditKind.MIX_UP, slip) for slip in wrong_words(node, parameters))
    omission = EditKind.LOGIC if isinstance(node, ast.BoolOp) else EditKind.OMISSION
    yield from ((omission, slip) for slip in omissions(node))
    if isinstance(node, ast.Constant):
        kind = CONSTANT_KINDS.get(type(node.value), EditKind.NUMBER)
        yield from ((kind, ast.Constant(value)) for value in near_values(node.value))
    if isinstance(parents[-1], ast.If | ast.IfExp) and parents[-1].test is node:
        yield from ((EditKind.LOGIC, ast.Constant(always)) for always in (True, False))


OPERATOR_KINDS: dict[type, EditKind] = {
    ast.Compare: EditKind.COMPARISON,
    ast.BoolOp: EditKind.LOGIC,
}
CONSTANT_KINDS: dict[type, EditKind] = {bool: EditKind.MIX_UP, str: EditKind.TEXT}


def beginners_slips(node: ast.AST, parent: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.For(body=body) | ast.While(body=body):  # As with a `return` inside the loop.
            yield EditKind.ONE_TURN, changed(node, body=[*body, ast.Break()])
        case ast.AugAssign(target=target, value=value):
            yield EditKind.OVERWRITTEN, ast.Assign([target], value)
        case ast.Subscript(slice=ast.Constant(value=0)) if isinstance(parent, ast.Assign):
            yield EditKind.FROM_ZERO, ast.Constant(0)
        case ast.If(orelse=[ast.If() as following]) if following.col_offset == node.col_offset:
            both: list[ast.stmt] = [ast.If(node.test, node.body, []), following]
            yield EditKind.NOT_EXCLUSIVE, ast.Module(both, [])
        case ast.expr() if getattr(parent, "iter", None) is node:
            for part in ("1:", ":-1"):
                yield EditKind.SHORT_LOOP, ast.parse(f"list({ast.unparse(node)})[{part}]")


def changed(node: ast.AST, **fields: object) -> ast.AST:
    node = copy(node)
    vars(node).update(fields)
    return node


def wrong_operators(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for other in OPERATORS[type(operator)]:
                yield changed(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])


def wrong_words(node: ast.AST, parameters: list[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in parameters:
            yield changed(node, id=parameters[parameters.index(name) - 1])
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITE:
            yield changed(node, id=OPPOSITE[name])
        case ast.Attribute(attr=name) if name in OPPOSITE:
            yield changed(node, attr=OPPOSITE[name])
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()


def omissions(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BoolOp(values=values):
            for rest in without_one(values):
                yield changed(node, values=rest) if rest[1:] else rest[0]
        case ast.Tuple(ctx=ast.Load()) | ast.List(ctx=ast.Load()) if len(node.elts) <= 4:
            yield from (changed(node, elts=rest) for rest in without_one(node.elts))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call(func=ast.Name(id=name), args=[only]) if name in FORGETTABLE_FUNCTIONS:
            if not isinstance(only, ast.Starred):
                yield only
        case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in FORGETTABLE_METHODS:
            yield owner
        case ast.Return(value=value) if value:
            yield ast.Expr(value)
        case _ if isinstance(node, FORGETTABLE_STATEMENTS):
            yield ast.Pass()


def without_one(items: list[Any]) -> Iterator[list[Any]]:
    return (items[:at] + items[at + 1 :] for at in range(len(items)))


def near_values(value: object) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1]
    if isinstance(value, str):
        return list(dict.fromkeys([value[1:], value[:-1]])) if value else ["x"]
    return []
