"""Making mutants: copies of a solution with one small slip each."""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from types import CodeType

from .steps import STEP, counting_steps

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


@dataclass(frozen=True)
class Mutant:
    change: str
    code: CodeType


def mutants_of(source: str) -> Iterator[Mutant]:
    """Yield each mutant, compiled so that it counts its steps."""
    tree = counting_steps(source)
    for holder, key, parameters in list(places(tree, [])):
        original = holder[key]
        for slip in slips(original, parameters):
            holder[key] = ast.fix_missing_locations(ast.copy_location(slip, original))
            change = f"line {original.lineno}: {first_line(original)}  ->  {first_line(slip)}"
            yield Mutant(change, compile(tree, "<mutant>", "exec"))
        holder[key] = original


def first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0].replace(f" if {STEP}()", "")


def places(node: ast.AST, parameters: list[str]) -> Iterator[tuple]:
    """Yield where each statement and expression is held, with its function's parameters."""
    if isinstance(node, ast.FunctionDef):
        parameters = [argument.arg for argument in node.args.args if argument.arg != "self"]
    if isinstance(node, ast.Raise):
        return  # No statement promises an error's message.
    for field, value in ast.iter_fields(node):
        is_list = isinstance(value, list)
        holder, keys = (value, range(len(value))) if is_list else (vars(node), [field])
        for key in keys if field not in NOT_BEHAVIOUR else ():
            child = holder[key]
            if isinstance(child, ast.AST) and not is_inert(child):
                if isinstance(child, ast.expr | ast.stmt):
                    yield holder, key, parameters
                yield from places(child, parameters)


def is_inert(node: ast.AST) -> bool:
    """Whether this is a docstring, or the counting of a step."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Call(func=ast.Name(id=name)) | ast.Expr(value=ast.Call(func=ast.Name(id=name))):
            return name == STEP
    return False


def slips(node: ast.AST, parameters: list[str]) -> Iterator[ast.AST]:
    yield from wrong_operators(node)
    yield from wrong_words(node, parameters)
    yield from omissions(node)
    if isinstance(node, ast.Constant):
        yield from map(ast.Constant, near_values(node.value))
    if isinstance(node, ast.If | ast.IfExp):
        yield from (changed(node, test=ast.Constant(always)) for always in (True, False))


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


def without_one(items: list) -> Iterator[list]:
    return (items[:at] + items[at + 1 :] for at in range(len(items)))


def near_values(value: object) -> list:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1]
    if isinstance(value, str):
        return list(dict.fromkeys([value[1:], value[:-1]])) if value else ["x"]
    return []
