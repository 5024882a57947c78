"""Reading cases out of what a teacher has written: tests, doctests and single calls."""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from copy import deepcopy
from doctest import DocTestParser
from typing import Any, NamedTuple

from katabox.errors import InputError
from katabox.messages import say

EQUALITY = re.compile(r"assert(Is|(List|Tuple|Dict|Set|MultiLine|Sequence)?Equals?)")
# What an assertion looks at, where that is less than the whole answer.
LOOKS_AT = {
    "assertCountEqual": "sorted({0}, key=repr)",
    "assertAlmostEqual": "round({0}, 2)",
    "assertTrue": "bool({0})",
    "assertFalse": "bool({0})",
    "assertIsNone": "{0}",
    "assertIsNotNone": "({0}) is not None",
    "assertIn": "({0}) in ({1})",
    "assertNotIn": "({0}) in ({1})",
    "assertNotEqual": "({0}) != ({1})",
    "assertLess": "({0}) < ({1})",
    "assertGreater": "({0}) > ({1})",
    "assertLessEqual": "({0}) <= ({1})",
    "assertGreaterEqual": "({0}) >= ({1})",
    "assertIsInstance": "isinstance({0}, {1})",
}
NOT_FOR_CASES = ("unittest", "io", "os", "sys", "random", "time", "subprocess", "tempfile")
Definition = ast.FunctionDef | ast.ClassDef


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


def names_tested(test: str, module: str, defined: Collection[str]) -> list[str]:
    """Return the names that a test file takes from the solution."""
    reader = TestReader(test, "", module, defined)
    return [
        name for name in defined if name in {*reader.imported, *read_by(reader.tree)} & reader.names
    ]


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
    constants = [node for node in defined.values() if isinstance(node, ast.Assign)]
    lines = tidied(list(dict.fromkeys(constants)), lines, callables)
    return Example(as_case(lines), "the example", claims=(*[None] * (len(lines) - 1), claim))


def doctests_in(text: str, origin: str, module: str) -> Iterator[Example]:
    """Each line is a case, unless some line sets the scene for the others."""
    try:
        examples = DocTestParser().get_examples(text)
        examples = [each for each in examples if not each.source.startswith(f"from {module} ")]
        lines = [ast.parse(each.source).body[0] for each in examples]
    except (ValueError, SyntaxError, IndexError):
        return
    claims = tuple(each.exc_msg or each.want or None for each in examples)
    if any(bound_by(line) for line in lines if not isinstance(line, ast.Expr)):
        yield Example(as_case(lines), origin, claims=claims)
    else:
        for line, claim in zip(lines, claims, strict=True):
            yield Example(as_case([line]), origin, claims=(claim,))


def docstrings_in(source: str) -> list[str]:
    owners = (n for n in ast.walk(ast.parse(source)) if isinstance(n, Definition | ast.Module))
    return list(filter(None, map(ast.get_docstring, owners)))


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


class TestReader:
    """Turns each test into what it asks of the solution, without what it expects."""

    def __init__(self, source: str, file: str, module: str, defined: Collection[str]) -> None:
        self.file, self.imported, self.names = file, set[str](), set[str]()
        tree, owners, aliases = ast.parse(source), ["self", "cls"], dict[str, ast.expr]()
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                owners += [each.asname or module for each in node.names if each.name == module]
            elif isinstance(node, ast.ImportFrom) and node.module == module:
                self.imported |= {each.name for each in node.names}
                aliases |= {a.asname: ast.Name(a.name, ast.Load()) for a in node.names if a.asname}
        taken = (n for n in ast.walk(tree) if isinstance(n, ast.Attribute))
        self.imported |= {n.attr for n in taken if getattr(n.value, "id", "") in owners[2:]}
        self.names = set(defined) if "*" in self.imported else self.imported & set(defined)
        self.tree: ast.Module = Substituted(aliases, owners).visit(tree)
        self.is_exact = True

    def examples(self) -> Iterator[Example]:
        for name, test, around in tests_in(self.tree, self.file, []):
            given = [line for node in around for line in offered_by(node, self.names)]
            set_up = [n for n in around if getattr(n, "name", "") in ("setUp", "setup_method")]
            body = [*(line for node in set_up for line in node.body), *test.body]
            title = test.name.removeprefix("test").replace("_", " ").strip()
            for number, row in enumerate(rows_of(test, given)):
                self.is_exact = True
                self.live = self.names | dependants(given, self.names)
                lines = list(self.questions(filled(body, row), given))
                for case in self.cases_in(given, lines):
                    yield Example(case, self.file, title, (), self.is_exact, name, number)

    def cases_in(self, given: list[ast.stmt], lines: list[ast.stmt]) -> Iterator[str]:
        lines = tidied(given, lines, self.names)
        known = {*self.names, *vars(builtins), *(name for n in lines for name in locals_of(n))}
        lines = [line for line in lines if set(read_by(line)) <= known or bound_by(line)]
        if lines and all(set(read_by(line)) <= known for line in lines):
            is_script = not all(isinstance(line, ast.Expr) for line in lines)
            yield from [as_case(lines)] if is_script else (as_case([line]) for line in lines)

    def questions(self, body: list[ast.stmt], given: list[ast.stmt]) -> Iterator[ast.stmt]:
        for place, line in enumerate(body):
            match line:
                case ast.Assert() | ast.Expr() if re.search(
                    r"\.(exception|value\.args)\b|capsys", ast.unparse(line)
                ):
                    pass  # It is about an error's message, or about what was printed.
                case ast.Assert(test):
                    yield from self.asked(self.in_assert(test))
                case ast.Expr(ast.Call(ast.Name(name), arguments)) if name.startswith("assert"):
                    yield from self.asked(self.in_method(name, arguments))
                case ast.With(items, inner) if re.search(
                    "(?i)raises|subtest", ast.unparse(items[0])
                ):
                    yield from self.questions(inner, given)
                case ast.For(target, rows, inner) if has_assertion(line):
                    for row in bindings(target, rows, [*given, *body[:place]]):
                        yield from self.questions(filled(inner, row), given)
                case ast.Expr(ast.Constant()) | ast.Pass():
                    pass
                case _ if has_assertion(line) or isinstance(line, ast.With | ast.Try):
                    return
                case _:
                    self.live |= dependants([line], self.live)
                    yield line

    def asked(self, questions: list[ast.expr]) -> Iterator[ast.stmt]:
        return (ast.Expr(each) for each in questions if self.live & set(read_by(each)))

    def in_assert(self, test: ast.expr) -> list[ast.expr]:
        match test:
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
                is_rough = "approx" in ast.unparse(test)
                self.is_exact &= not is_rough
                sides = [side for side in (left, right) if "approx(" not in ast.unparse(side)]
                return self.in_method("assertEqual", sides)
            case ast.BoolOp(ast.And(), parts):
                return [each for part in parts for each in self.in_assert(part)]
            case ast.UnaryOp(ast.Not(), operand):
                return self.in_assert(operand)
            case ast.Compare():
                return [test]
        return self.in_method("assertTrue", [test])

    def in_method(self, name: str, arguments: list[ast.expr]) -> list[ast.expr]:
        live = [each for each in arguments[:2] if self.live & set(read_by(each))]
        if "Raises" in name:
            called = arguments[2 if "Regex" in name else 1 :]
            return [ast.Call(called[0], called[1:], [])] if called else []
        if EQUALITY.fullmatch(name) and len(live) == 2:
            return [ast.Compare(live[0], [ast.Eq()], [live[1]])]
        if name in ("assertTrue", "assertFalse") and live:  # Most often of a plain yes or no.
            return live[:1]
        if name in LOOKS_AT and live:
            used = arguments if "{1}" in LOOKS_AT[name] else live
            self.is_exact &= name != "assertAlmostEqual"
            return [ast.parse(LOOKS_AT[name].format(*map(ast.unparse, used)), mode="eval").body]
        self.is_exact &= bool(EQUALITY.fullmatch(name))
        return live


def tests_in(owner: Any, name: str, around: list[Any]) -> Iterator[tuple[str, Any, list[Any]]]:
    """Yield each test, with the other statements of its module and class."""
    around = [*around, *owner.body]
    for node in owner.body:
        if isinstance(node, Definition) and re.search("skip|xfail", decorators_of(node)):
            continue
        if isinstance(node, ast.ClassDef):
            yield from tests_in(node, f"{name}::{node.name}", around)
        elif isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            yield f"{name}::{node.name}", node, around


def decorators_of(node: Definition) -> str:
    return " ".join(ast.unparse(each).partition("(")[0] for each in node.decorator_list)


def offered_by(node: ast.stmt, names: Collection[str]) -> list[ast.stmt]:
    """Return the lines by which a statement outside the tests could serve one of them."""
    match node:
        case ast.FunctionDef(body=[*lines, ast.Return(value) | ast.Expr(ast.Yield(value))]) if (
            value and "fixture" in decorators_of(node)
        ):
            is_itself = getattr(value, "id", "") == node.name
            named = ast.Assign([ast.Name(node.name, ast.Store())], value)
            return lines if is_itself else [*lines, named]
        case ast.FunctionDef(name) if not re.match("test|setUp|setup_", name):
            return [] if has_assertion(node) else [changed_function(node)]
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
            top = module.partition(".")[0]
            return [node] if top in sys.stdlib_module_names and top not in NOT_FOR_CASES else []
        case ast.Assign():
            return [node]
    return []


def changed_function(node: ast.FunctionDef) -> ast.FunctionDef:
    bare = deepcopy(node)
    bare.decorator_list = []
    return bare


def has_assertion(node: ast.AST) -> bool:
    is_one = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    return is_one or any(name.startswith("assert") for name in read_by(node))


def locals_of(node: ast.stmt) -> set[str]:
    inner = [each for each in ast.walk(node) if isinstance(each, ast.stmt)]
    parameters = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return parameters | {name for each in inner for name in bound_by(each)}


def dependants(lines: list[ast.stmt], live: Collection[str]) -> set[str]:
    """Return the variables whose values may come from the solution, or be changed by it."""
    found = set[str]()
    for line in lines:
        if {*live, *found} & set(read_by(line)):
            found |= set(bound_by(line))
            found |= (
                set(read_by(line)) - set(vars(builtins)) if isinstance(line, ast.Expr) else set()
            )
    return found


def filled(body: list[ast.stmt], values: dict[str, ast.expr]) -> list[ast.stmt]:
    return [Substituted(values).visit(deepcopy(line)) for line in body]


def rows_of(test: ast.FunctionDef, given: list[ast.stmt]) -> list[dict[str, ast.expr]]:
    """Return the values of a test's parameters, for each time that it runs."""
    rows: list[dict[str, ast.expr]] = [{}]
    for mark in test.decorator_list:
        match mark:
            case ast.Call(ast.Attribute(attr="parametrize"), [names, values, *_]):
                words = ", ".join(re.findall(r"\w+", ast.unparse(names)))
                target = ast.parse(words, mode="eval").body
                rows = [row | more for row in rows for more in bindings(target, values, given)]
    return rows


def bindings(
    target: ast.expr, rows: ast.expr, given: list[ast.stmt]
) -> Iterator[dict[str, ast.expr]]:
    """Yield what a loop over a written-out list, or over a dictionary's items, would bind."""
    constants = {n: a.value for a in given if isinstance(a, ast.Assign) for n in bound_by(a)}
    match Substituted(constants).visit(deepcopy(rows)):
        case ast.List(items) | ast.Tuple(items):
            pass
        case ast.Call(ast.Attribute(ast.Dict(keys, values), "items")):
            items = [ast.Tuple([k, v]) for k, v in zip(keys, values, strict=True) if k]
        case _:
            items = []
    names = [ast.unparse(each) for each in getattr(target, "elts", [target])]
    for item in items:
        is_marked = isinstance(item, ast.Call) and ast.unparse(item.func).endswith("param")
        parts = getattr(item, "args" if is_marked else "elts", [])
        parts = parts if is_marked or isinstance(target, ast.Tuple) else [item]
        if len(parts) == len(names):
            yield dict(zip(names, parts, strict=True))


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
