"""The files of a `fix`, written so that nothing in them points at the bug."""

import ast
import io
import tokenize
from collections.abc import Iterator
from itertools import pairwise

WIDTH = 100
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def disguised(source: str) -> str:
    """Lay all the code out afresh, so that the edited line looks like any other.

    Comments and docstrings go: they say what the right code did, and may show a failing call.
    """
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, (ast.Module, *DEFINITIONS)) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    text = ast.unparse(module.body[0])
    for before, node in pairwise(module.body):
        text += gap_between(before, node) + ast.unparse(node)
    if "'''" in text or '"""' in text:  # A string may span lines, which must stay as they are.
        return f"{text}\n"
    return "".join(f"{part}\n" for line in text.split("\n") for part in folded(line))


def seams_in(source: str) -> int:
    """Count what an edit leaves for a reader to spot: dead code, and names that nothing uses."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    made = {name.id for name in names}
    made |= {node.name for node in nodes if isinstance(node, (*DEFINITIONS, ast.alias))}
    return len(made - used - {"_"}) + sum(map(is_idle, nodes))


def is_idle(node: ast.AST) -> bool:
    match node:
        case ast.If(test=ast.Constant()) | ast.IfExp(test=ast.Constant()) | ast.Pass():
            return True
        case ast.BoolOp(values=values):
            return any(
                isinstance(each, ast.Constant) and type(each.value) is bool for each in values
            )
        case ast.Expr(value=value):
            return not isinstance(value, ast.Call | ast.Constant | ast.Yield | ast.YieldFrom)
    return False


def gap_between(before: ast.stmt, after: ast.stmt) -> str:
    if isinstance(before, DEFINITIONS) or isinstance(after, DEFINITIONS):
        return "\n\n\n"
    return "\n\n" if isinstance(before, IMPORTS) != isinstance(after, IMPORTS) else "\n"


def folded(line: str) -> Iterator[str]:
    """Break a long line inside its brackets."""
    margin, start = "", 0
    for place, following in pairwise([*breaks_in(line), len(line)] if len(line) > WIDTH else []):
        if len(margin) + following - start > WIDTH:
            yield margin + line[start:place].rstrip()
            margin, start = " " * (len(line) - len(line.lstrip()) + 4), place
    yield margin + line[start:]


def breaks_in(line: str) -> Iterator[int]:
    if "f'" in line or 'f"' in line:  # Brackets within an f-string are no place to break.
        return
    depth = 0
    for before, token in pairwise(tokenize.generate_tokens(io.StringIO(line).readline)):
        if before.type == tokenize.OP:
            depth += (before.string in "([{") - (before.string in ")]}")
        if depth and (before.string == "," or token.string in ("for", "if", "and", "or")):
            yield token.start[1]


def as_a_pattern(first_test: str) -> str:
    """Keep the imports, and make the test a comment: run, it might find the bug for the learner."""
    lines, body = first_test.splitlines(), ast.parse(first_test).body
    start = next((first_line_of(node) for node in body if is_test(node)), len(lines))
    pattern = [f"# {line}".rstrip() for line in lines[start:]]
    lead = "# A test looks like this. Write your own below it, with no # in front."
    return "\n".join([*lines[:start], *[lead] * bool(pattern), *pattern]) + "\n"


def is_test(node: ast.stmt) -> bool:
    return isinstance(node, DEFINITIONS) and "test" in node.name.lower()


def first_line_of(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())]) - 1
