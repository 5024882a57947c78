"""What a learner starts with: the solution's outline, and a statement if the teacher has none."""

import ast
import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import lru_cache
from textwrap import indent

from .examples import ARROW, Definition, Function, bound_by, read_by

UNWRITTEN = "raise NotImplementedError  # Replace this line with your code."
PROGRAM_STARTER = f"# Read with input(), and write with print().\n{UNWRITTEN}\n"


@lru_cache(maxsize=1)  # A kata is written down many times while it is made.
def as_asked_for(solution: str, used: tuple[str, ...], statement: str) -> str:
    """Return the solution without the optional parameters that are only its own affair."""
    tree = ast.parse(solution)
    calls = [n for text in used for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Call)]
    for node in (each for each in tree.body if isinstance(each, Function)):
        own = [each for each in calls if ast.unparse(each.func).rpartition(".")[2] == node.name]
        if not own or any("*" in ast.unparse(a)[:1] for c in own for a in (*c.args, *c.keywords)):
            continue
        told = re.findall(r"\w+", f"{statement} {ast.get_docstring(node)}")
        named = {*told, *(keyword.arg for each in own for keyword in each.keywords)}
        parameters, most = node.args, max(len(each.args) for each in own)
        while parameters.defaults and len(parameters.args) > most:
            if parameters.args[-1].arg in named:
                break
            del parameters.args[-1], parameters.defaults[-1]
    return ast.unparse(tree)


def outline_of(solution: str, names: Collection[str], used: str) -> str:
    """Keep what these names promise, and no more. `used` is the examples' and the tests' text."""
    body, kept, needed = ast.parse(solution).body, list[ast.stmt](), set(names)
    for node in reversed(body):
        is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if is_future or (needed & set(bound_by(node)) and not isinstance(node, ast.If | ast.For)):
            kept.insert(0, emptied(node, set(re.findall(r"\w+", used))))
            needed = needed - set(bound_by(node)) | set(read_by(kept[0]))
    text = ""
    for place, node in enumerate(kept):
        is_apart = isinstance(node, Definition) or isinstance(kept[place - 1], Definition)
        text += "\n\n" * (place > 0 and is_apart) + ast.unparse(node).strip() + "\n"
    return re.sub(r"(?m)raise NotImplementedError$", UNWRITTEN, text)


def program_outline(solution: str, names: Collection[str], used: str) -> str:
    """`names` are those that the teacher's tests take from the program."""
    if not names:
        return PROGRAM_STARTER
    start = "main()" if "main" in names else UNWRITTEN
    return f'{outline_of(solution, names, used)}\n\nif __name__ == "__main__":\n    {start}\n'


def emptied(node: ast.stmt, used: Collection[str]) -> ast.stmt:
    match node:
        case ast.Assign([ast.Name(name)], ast.Lambda(parameters)):
            (node,) = ast.parse(f"def {name}({ast.unparse(parameters)}): pass").body
    if not isinstance(node, Definition):
        return node
    node = deepcopy(node)
    docstring = node.body[:1] if ast.get_docstring(node) else []
    if isinstance(node, Function):
        node.body = [*docstring, ast.Raise(ast.Name("NotImplementedError", ast.Load()))]
        node.decorator_list = [each for each in node.decorator_list if is_part_of_a_method(each)]
    elif not any(re.search("Error|Exception", ast.unparse(base)) for base in node.bases):
        members = [emptied(each, used) for each in node.body if is_promised(each, used)]
        node.body = [*docstring, *members] or [ast.Pass()]
    return node


def is_part_of_a_method(decorator: ast.expr) -> bool:
    return bool(re.fullmatch(r"property|\w+method|\w+\.setter", ast.unparse(decorator)))


def is_promised(member: ast.stmt, used: Collection[str]) -> bool:
    names = bound_by(member)
    is_special = isinstance(member, Function) and member.name.endswith("__")
    return is_special or isinstance(member, ast.AnnAssign) or any(name in used for name in names)


def with_bodies_unwritten(starter: str) -> str:
    """A function that only has `pass` would get some answers right by returning None."""
    lines = starter.split("\n")
    for node in ast.walk(ast.parse(starter)):
        if isinstance(node, Function) and len(node.body) == 1 + bool(ast.get_docstring(node)):
            place = node.body[-1].lineno - 1
            if lines[place].strip() in ("pass", "..."):
                lines[place] = lines[place][: node.body[-1].col_offset] + UNWRITTEN
    return "\n".join(lines)


def statement_from(
    solution: str, asked_for: str, kata_id: str, names: Collection[str], is_program: bool
) -> str:
    tree = ast.parse(asked_for)
    parts = [f"# {kata_id.replace('_', ' ').capitalize()}", prose_of(tree)]
    parts[1] = parts[1] or comment_atop(solution)
    if is_program and not parts[1]:
        parts[1] = "Write a program that does as the examples do."
    return "\n\n".join(filter(None, [*parts, *descriptions(tree, names)]))


def is_described(solution: str) -> bool:
    owners = (n for n in ast.walk(ast.parse(solution)) if isinstance(n, Definition | ast.Module))
    return any(map(prose_of, owners)) or bool(comment_atop(solution))


def descriptions(tree: ast.Module, names: Collection[str]) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, Function) and node.name in names:
            yield f"Write {signature_of(node)}. {prose_of(node)}".strip()
        elif isinstance(node, ast.ClassDef) and node.name in names:
            yield f"Write the class `{node.name}`. {prose_of(node)}".strip()
            methods = [each for each in node.body if isinstance(each, Function)]
            told = [(signature_of(each), prose_of(each)) for each in methods if prose_of(each)]
            yield "\n".join(f"- {name}: {indent(prose, '  ').strip()}" for name, prose in told)


def signature_of(node: Function) -> str:
    parameters = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
    return f"`{node.name}({', '.join(name for name in parameters if name != 'self')})`"


def prose_of(node: ast.Module | Definition) -> str:
    """The docstring without its examples, which the statement shows in their own place."""
    text = re.sub(r"(?m)^ *>>>.*(\n.+)*", "", ast.get_docstring(node) or "")
    return re.sub(r"\n\s*\n\s*\n", "\n\n", re.sub(r"(?i)examples?:\s*$", "", text)).strip()


def comment_atop(solution: str) -> str:
    """Only a comment that stands apart is about the task, and not about the next line."""
    block = re.match(r"(?:#!.*\n)?(?:#.*coding[:=].*\n)?\s*((?:#.*\n)+)\n", solution)
    lines = re.sub(r"(?m)^#+ ?", "", block[1]).split("\n") if block else []
    return "\n".join(line for line in lines if not ARROW.fullmatch(line)).strip()
