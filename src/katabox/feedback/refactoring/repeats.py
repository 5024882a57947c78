"""A sum that one function works out again and again."""

import ast
from collections.abc import Iterator

from katabox.feedback.report import Suggestion
from katabox.feedback.slips.files import File, quoted
from katabox.judge.source.sources import last_name

from .suggesting import suggestion

ONLY_LOOKING = ("len", "abs", "str", "int", "sum", "min", "max", "sorted", "range")
STEPS = (ast.BinOp, ast.Subscript, ast.Call)
PARTS = (*STEPS, ast.Name, ast.Constant, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)
LATER = (ast.Lambda, ast.FunctionDef, ast.Global, ast.Nonlocal)


def repeated_expressions(file: File) -> Iterator[Suggestion]:
    for function in file.every(ast.FunctionDef):
        nodes = [node for line in function.body for node in ast.walk(line)]
        # As an operand, its value is used at once, so one copy of it serves as well as several.
        users = [node for node in nodes if isinstance(node, ast.Compare | ast.BinOp)]
        operands = [o for user in users for o in ast.iter_child_nodes(user) if isinstance(o, STEPS)]
        if len(operands) < 2 or any(isinstance(node, LATER) for node in nodes):
            continue
        steady, alike = steady_names(function, nodes), dict[str, list[ast.expr]]()
        for operand in operands:
            if is_steady(operand, steady):
                alike.setdefault(ast.dump(operand), []).append(operand)
        for uses in sorted(alike.values(), key=saving, reverse=True):
            first = min(uses, key=lambda use: (use.lineno, use.col_offset))
            if saving(uses) >= 2 and any(first in always_worked_out(n) for n in function.body):
                says = (
                    f"{quoted(first)} is written {len(uses)} times in `{function.name}`. "
                    "Work it out once, just above, and give it a name that says what it is."
                )
                yield suggestion(file, "repeated expression", [first], says)
                break


def saving(uses: list[ast.expr]) -> int:
    return (len(uses) - 1) * sum(isinstance(node, STEPS) for node in ast.walk(uses[0]))


def steady_names(function: ast.FunctionDef, nodes: list[ast.AST]) -> set[str]:
    """Name the variables that get one value, and are then only calculated with."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = [node.id for node in names if not isinstance(node.ctx, ast.Load)]
    set_once = {
        node.id
        for line in function.body
        if isinstance(line, ast.Assign) and not isinstance(line.value, ast.Name | ast.Attribute)
        for target in line.targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and stored.count(node.id) == 1
    }
    at_risk = {
        last_name(part)
        for node in nodes
        if may_change_its_parts(node)
        for part in ast.iter_child_nodes(node)
        if isinstance(getattr(part, "ctx", None), ast.Load)
    }
    at_risk |= {
        n.id
        for node in nodes
        if is_changed_inside(node)
        for n in ast.walk(node)
        if isinstance(n, ast.Name)
    }
    return ({argument.arg for argument in function.args.args} - set(stored) | set_once) - at_risk


def may_change_its_parts(node: ast.AST) -> bool:
    is_a_call = isinstance(node, ast.Call) and last_name(node) not in ONLY_LOOKING
    return is_a_call or isinstance(node, ast.Assign | ast.keyword)


def is_changed_inside(node: ast.AST) -> bool:
    is_stored = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
    return is_stored or isinstance(node, ast.Attribute)


def is_steady(expression: ast.expr, steady: set[str]) -> bool:
    parts = list(ast.walk(expression))
    called = {part.func for part in parts if isinstance(part, ast.Call)}
    names = [part.id for part in parts if isinstance(part, ast.Name) and part not in called]
    is_plain = all(isinstance(part, PARTS) for part in parts)
    is_pure = all(last_name(function) in ("len", "abs") for function in called)
    return is_plain and is_pure and bool(names) and steady.issuperset(names)


def always_worked_out(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what runs whenever this does. Anything else might raise an error if moved up."""
    yield node
    parts: list[ast.AST] = []
    if isinstance(node, ast.If | ast.IfExp):
        parts = [node.test]
    elif isinstance(node, ast.BoolOp):
        parts = [node.values[0]]
    elif isinstance(node, ast.Compare):
        parts = [node.left, node.comparators[0]]
    elif isinstance(node, (ast.Return, ast.Assign, ast.UnaryOp, ast.Tuple, ast.List, *STEPS)):
        parts = list(ast.iter_child_nodes(node))
    for part in parts:
        yield from always_worked_out(part)
