"""Reading a call that a learner has typed."""

import ast
import builtins
import re
from textwrap import dedent

from katabox.errors import InputError
from katabox.judge.source.sources import last_name, parse
from katabox.packs.lesson import Lesson

LONGEST_CALL = 100_000
HARMLESS_NAMES = frozenset(
    re.findall(
        r"\w+",
        "abs all any bool dict enumerate float int len list max min range repr reversed round set "
        "sorted str sum tuple zip append count index join lower split splitlines upper",
    )
)
ONLY_CALCULATING = (
    ast.Module | ast.Expr | ast.Assign | ast.For | ast.expr_context | ast.keyword | ast.Starred,
    ast.Constant | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Subscript | ast.Slice | ast.Call,
    ast.UnaryOp | ast.BinOp | ast.Compare | ast.unaryop | ast.operator | ast.cmpop,
    ast.ListComp | ast.comprehension,
)


def statements_of(call: str, lesson: Lesson) -> tuple[str, ...]:
    """Split what was typed. Prompts and a leading `assert` may have been pasted along with it."""
    lines = dedent(call).strip().splitlines()
    source = "\n".join(line.removeprefix(">>> ").removeprefix("... ") for line in lines)
    try:
        if len(source) > LONGEST_CALL:
            raise ValueError("it is too long")
        body = parse(source.encode()).body
        if not body:
            raise ValueError("it is empty")
        ast.unparse(ast.Module(body, []))  # What is too deep for this is refused here, not later.
        statements = [ast.get_source_segment(source, node) or "" for node in body]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
        raise InputError(f"that call is not Python ({why}). {example_of(lesson)}") from None
    last = body[-1]
    if isinstance(last, ast.Assert):
        examined = last.test.left if isinstance(last.test, ast.Compare) else last.test
        statements[-1] = ast.unparse(examined)
    elif len(body) == 1 and isinstance(last, ast.Expr) and isinstance(last.value, ast.Name):
        raise InputError(f"{last.value.id} is a name, not a call. {example_of(lesson)}")
    return tuple(statements)


def example_of(lesson: Lesson) -> str:
    example = min(lesson.written_cases[:3], key=len).replace("\n", "; ").replace('"', "'")
    return f'Put a whole call in quotes, like this: kata try "{example}"'


def only_asks_the_kata(script: str, lesson: Lesson) -> bool:
    """Whether it is fit to run on the reference: it uses no helper, and cannot look inside."""
    nodes = list(ast.walk(ast.parse(script)))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names = {*lesson.exercise.names, *HARMLESS_NAMES, *own}
    attributes = (lesson.promised_words | HARMLESS_NAMES) - {"format", "format_map"}

    def is_fit(node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            is_pythons = node.id not in HARMLESS_NAMES and node.id in vars(builtins)
            return node.id in lesson.exercise.names or (node.id in names and not is_pythons)
        if isinstance(node, ast.Attribute):
            return node.attr in attributes and not node.attr.startswith("_")
        return isinstance(node, ONLY_CALCULATING)

    is_hidden = any(name.startswith("__") for name in own)
    uses_the_kata = not set(map(last_name, nodes)).isdisjoint(lesson.exercise.names)
    return uses_the_kata and not is_hidden and all(map(is_fit, nodes))
