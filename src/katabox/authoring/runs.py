"""A program's examples: the lines that are typed into it, wherever a teacher keeps them."""

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from katabox.exercise import call
from katabox.files.text import text_of

from .examples import Example, filled
from .harvest import bindings, rows_of, tests_in, title_of

TYPED = re.compile(r"(?<![a-z])(in|input|inputs|stdin)(?![a-z])", re.IGNORECASE)
PRINTED = ("out", "output", "outputs", "stdout", "ans", "answer", "expected", "exp", "ok")
ANY_ROLE = re.compile(rf"{TYPED.pattern}|(?<![a-z])({'|'.join(PRINTED)})(?![a-z])", re.IGNORECASE)
LABELLED_BLOCK = re.compile(r"(?m)^(.*)\n\s*^```.*\n((?:(?!```).*\n)*)```")


def runs_in(files: Mapping[str, bytes]) -> dict[str, tuple[str, str | None]]:
    """Pair `1.in` with `1.out`, and `input1.txt` with `output1.txt`. Only `.in` may stand alone."""
    texts = [path for path in files if not path.endswith((".py", ".md"))]
    typed = [path for path in texts if TYPED.search(path) and not is_printed(path)]
    outputs = {ANY_ROLE.sub("", path): path for path in texts if is_printed(path)}
    runs = {}
    for path in typed:
        output = outputs.get(ANY_ROLE.sub("", path))
        if output or path.endswith(".in"):
            printed = text_of(files[output], output) if output else None
            runs[path] = text_of(files[path], path), printed
    return runs


def is_printed(path: str) -> bool:
    roles = [match[0].lower() for match in ANY_ROLE.finditer(path)]
    return bool(roles) and roles[-1] in PRINTED


def samples_in(statement: str) -> Iterator[tuple[str, str]]:
    """Yield the blocks that a statement shows as a sample input, each with its output."""
    blocks = LABELLED_BLOCK.findall(statement)
    for (label, typed), (next_label, printed) in pairwise(blocks):
        if "input" in label.lower() and "output" in next_label.lower():
            yield typed, printed


def typed_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def runs_tested(source: str, file: str) -> Iterator[Example]:
    """Yield what each test types, through a mock of input(), a new stdin or another process."""
    for name, test, around in tests_in(ast.parse(source), file, []):
        marks = [ast.Expr(m) for m in test.decorator_list if "parametrize" not in ast.unparse(m)]
        for number, row in enumerate(rows_of(test, around)):
            for lines in typed_in(filled([*marks, *test.body], row), around):
                yield Example(call("run", *lines), file, title_of(test), test=name, row=number)


def typed_in(body: list[ast.stmt], around: list[ast.stmt]) -> Iterator[list[str]]:
    for place, line in enumerate(body):
        match line:
            case ast.For(target, rows, inner):
                for row in bindings(target, rows, [*around, *body[:place]]):
                    yield from typed_in(filled(inner, row), around)
                continue
            case ast.Assign([ast.Name(name)], value) if lines_in(value):
                yield from typed_in(filled(body[place + 1 :], {name: value}), around)
                return
        typing = {node.name for node in around if is_typing_helper(node)}  # type: ignore[attr-defined]
        for node in (each for each in ast.walk(line) if isinstance(each, ast.Call)):
            yield from filter(None, [lines_given(node, typing)])


def is_typing_helper(node: ast.stmt) -> bool:
    is_a_helper = isinstance(node, ast.FunctionDef) and not node.name.startswith("test")
    return is_a_helper and bool(re.search(r"\binput\b|stdin", ast.unparse(node)))


def lines_given(node: ast.Call, helpers: set[str]) -> list[str]:
    function, text = ast.unparse(node.func).rpartition(".")[2], ast.unparse(node)
    given = [each.value for each in node.keywords if each.arg == "input"]
    if function in ("patch", "object", "setattr") and re.search(r"(input|stdin)'", text):
        given = [*node.args[1:], *(each.value for each in node.keywords)]
        given = [each for each in given if ast.unparse(each) not in ("'input'", "'stdin'")]
    elif function in (*helpers, "communicate"):
        given = [*given, *node.args]
        if all(isinstance(each, ast.Constant) for each in given):
            given = [ast.List(given)]
    return next(filter(None, map(lines_in, given)), [])


def lines_in(node: ast.expr) -> list[str]:
    """Read a text or a list of lines, also out of `iter(...)`, `StringIO(...)` or a lambda."""
    match node:
        case ast.Constant(str(text)):
            return typed_lines(text)
        case ast.Constant(bytes(data)):
            return typed_lines(data.decode(errors="replace"))
        case ast.Constant(int(number) | float(number)):
            return [str(number)]
        case ast.List(items) | ast.Tuple(items):
            return [line for item in items for line in lines_in(item)]
        case ast.Lambda(body=inner) | ast.Call(ast.Attribute(inner, "pop" | "encode")):
            return lines_in(inner)
        case ast.Call(function, [inner, *_]) if re.search(
            r"\b(iter|next|str|StringIO|join)$", ast.unparse(function)
        ):
            return lines_in(inner)
    return []
