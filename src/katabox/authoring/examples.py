"""Reading cases out of doctests and single calls, and tidying their lines."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from doctest import DocTestParser
from typing import Any, NamedTuple

from katabox.errors import InputError
from katabox.messages import say

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
ARROW = re.compile(
    r"[\s#*-]*(\w+\(.*\))\s*(?:#\s*)?(?:→|➞|⇒|--?>|==?>|==|(?:should )?returns?)\s*(.+?)[.\s]*"
)


class Example(NamedTuple):
    case: str
    origin: str  # A file, or the option that gave it.
    title: str = ""  # What its test is called, in words.
    claims: tuple[str | None, ...] = ()  # For each line, the answer that the teacher wrote down.
    is_exact: bool = True  # Otherwise the test may accept other answers than the solution's.
    test: str = ""  # Its pytest id, without the parameters,
    row: int = 0  # and which of those it has.

    @property
    def is_a_test(self) -> bool:
        """Then the test decides what is right, and the case only shows what it asks."""
        return bool(self.test)


def defined_in(source: str) -> dict[str, ast.stmt]:
    """Return the statement that binds each of a module's top-level names."""
    return {name: node for node in ast.parse(source).body for name in bound_by(node)}


def bound_by(node: ast.stmt) -> list[str]:
    if isinstance(node, Definition):
        return [node.name]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def read_by(node: ast.AST) -> list[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [name.id for name in names if not isinstance(name.ctx, ast.Store)]


def call_in(case: str) -> tuple[str, list[Any], dict[str, Any]] | None:
    """Return the function and its arguments, if the case is one call with plain values."""
    match ast.parse(case).body:
        case [ast.Expr(ast.Call(ast.Name(name), given, named))]:
            try:
                keywords = {str(each.arg): ast.literal_eval(each.value) for each in named}
                return name, list(map(ast.literal_eval, given)), keywords
            except (ValueError, TypeError):
                return None
    return None


def typed_example(text: str, solution: str) -> Example:
    """Read `fare(4)` or `fare(4) == 0`. The solution's own constants may be used in it."""
    try:
        lines = ast.parse(text.strip()).body
    except (SyntaxError, ValueError):
        try:
            lines = ast.parse(text.strip().replace("\\n", "\n")).body
        except (SyntaxError, ValueError):
            lines = []
    defined = defined_in(solution)
    callables = [name for name in defined if isinstance(defined[name], Definition)]
    if not {name for line in lines for name in read_by(line)} & set(callables):
        words = "the example `{text}` is not a call of the solution, which defines {names}"
        raise InputError(say(words, text=text, names=", ".join(callables)))
    claim = None
    match lines[-1]:
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])) if not read_by(right):
            lines[-1], claim = ast.Expr(left), ast.unparse(right)
    lines = list(map(shown_as_text, lines))
    constants = [node for node in defined.values() if isinstance(node, ast.Assign)]
    lines = tidied(list(dict.fromkeys(constants)), lines, callables)
    return Example(as_case(lines), "the example", claims=(*[None] * (len(lines) - 1), claim))


def doctests_in(text: str, origin: str, module: str) -> Iterator[Example]:
    """Each line is a case, unless some line sets the scene for the others."""
    try:
        examples = DocTestParser().get_examples(text)
        examples = [each for each in examples if not each.source.startswith(f"from {module} ")]
        lines = [shown_as_text(ast.parse(each.source).body[0]) for each in examples]
    except (ValueError, SyntaxError, IndexError):
        return
    claims = tuple(each.exc_msg or each.want or None for each in examples)
    if any(bound_by(line) for line in lines if not isinstance(line, ast.Expr)):
        yield Example(as_case(lines), origin, claims=claims)
    else:
        for line, claim in zip(lines, claims, strict=True):
            yield Example(as_case([line]), origin, claims=(claim,))


def arrows_in(text: str, origin: str, names: Collection[str]) -> Iterator[Example]:
    """Yield the examples that are written as `fare(4) → 0`, in a statement or a comment."""
    for line in text.replace("`", "").split("\n"):
        found = ARROW.fullmatch(line)
        with suppress(SyntaxError, ValueError):
            if found and (called := call_in(found[1])) and called[0] in names:
                claim = repr(ast.literal_eval(found[2]))
                yield Example(as_case(ast.parse(found[1]).body), origin, claims=(claim,))


def tried_in(lines: list[ast.stmt], origin: str, names: Collection[str]) -> Iterator[Example]:
    """Yield the calls with which a teacher tries a solution out, as in `print(fare(4))`."""
    asked: list[ast.stmt] = []
    for line in lines:
        match line:
            case ast.Expr(ast.Call(ast.Name("print"), values)):
                parts = (part for value in values for part in getattr(value, "values", [value]))
                shown = (p.value if isinstance(p, ast.FormattedValue) else p for p in parts)
                asked += [ast.Expr(each) for each in shown if read_by(each)]
            case _:
                asked.append(line)
    asked = tidied([], asked, names)
    is_a_script = not all(isinstance(line, ast.Expr) for line in asked)
    for case in [as_case(asked)] if is_a_script else [as_case([line]) for line in asked]:
        used = set(read_by(ast.parse(case)))
        if used & set(names) and not used & {"input", "main"}:
            yield Example(case, origin)


def docstrings_in(source: str) -> list[str]:
    owners = (n for n in ast.walk(ast.parse(source)) if isinstance(n, Definition | ast.Module))
    return list(filter(None, map(ast.get_docstring, owners)))


def shown_as_text(line: ast.stmt) -> ast.stmt:
    """What `print(f(3))` shows is `str(f(3))`, which is a value that can be compared."""
    match line:
        case ast.Expr(ast.Call(ast.Name("print"), [value], [])):
            return ast.Expr(ast.Call(ast.Name("str", ast.Load()), [value], []))
    return line


def as_case(lines: Iterable[ast.stmt]) -> str:
    text = "\n".join(ast.unparse(ast.fix_missing_locations(line)) for line in lines)
    return re.sub(r"\n\s*\n", "\n", text).strip()


class Substituted(ast.NodeTransformer):
    """Puts values in place of names, and drops the owners: `self.stack` becomes `stack`."""

    def __init__(self, values: dict[str, ast.expr], owners: Collection[str] = ()) -> None:
        self.values, self.owners = values, owners

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_read = isinstance(node.ctx, ast.Load)
        return deepcopy(self.values[node.id]) if is_read and node.id in self.values else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self.owners:
            return ast.Name(node.attr, node.ctx)
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg | None:
        return None if node.arg in self.owners else node


def filled(body: list[ast.stmt], values: dict[str, ast.expr]) -> list[ast.stmt]:
    return [Substituted(values).visit(deepcopy(line)) for line in body]


def locals_of(node: ast.stmt) -> set[str]:
    inner = [each for each in ast.walk(node) if isinstance(each, ast.stmt)]
    parameters = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return parameters | {name for each in inner for name in bound_by(each)}


def tidied(given: list[ast.stmt], lines: list[ast.stmt], names: Collection[str]) -> list[ast.stmt]:
    """Keep the lines that matter, and write a variable that is read once in its place."""
    needed, kept = set[str](), list[ast.stmt]()
    for place, line in reversed(list(enumerate([*given, *lines]))):
        reads, is_own = set(read_by(line)), place >= len(given)
        only_binds = isinstance(line, ast.Assign | Definition | ast.Import | ast.ImportFrom)
        acts = not only_binds or not bound_by(line) or (not kept and bool(reads & set(names)))
        is_method = isinstance(line, ast.Assign) and re.search(r"\w\.\w+\(", ast.unparse(line))
        is_changed = not only_binds and isinstance(line, ast.Expr) and bool(reads & needed)
        if needed & set(bound_by(line)) or (is_own and (acts or is_method)) or is_changed:
            kept.insert(0, line)
            needed = (needed - set(bound_by(line) if only_binds else ())) | reads
    return inlined(kept)


def inlined(lines: list[ast.stmt]) -> list[ast.stmt]:
    for place, line in enumerate(lines):
        match line:
            case ast.Assign([ast.Name(name)], value):
                later = lines[place + 1 :]
                readers = [each for each in later for read in read_by(each) if read == name]
                is_rebound = any(name in locals_of(each) for each in later)
                can_wait = len(readers) == 1 and (not read_by(value) or readers == later[:1])
                if can_wait and not is_rebound and is_passed(name, readers[0]):
                    return inlined([*lines[:place], *filled(later, {name: value})])
    return lines


def is_passed(name: str, line: ast.stmt) -> bool:
    """Whether the line only hands the variable on. `stack.pop()` reads better with its name."""
    owners = (each.value for each in ast.walk(line) if isinstance(each, ast.Attribute))
    is_simple = isinstance(line, ast.Expr | ast.Assign)
    return is_simple and all(getattr(owner, "id", "") != name for owner in owners)
