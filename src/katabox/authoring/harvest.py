"""Reading, out of a teacher's tests, the inputs that they give the solution.

The tests themselves decide the verdict. These cases only show which inputs count, and let a
hundred mutants be tried much faster than the tests could. So what cannot be read is left out.
"""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Iterator
from copy import deepcopy
from typing import Any

from .examples import (
    Definition,
    Example,
    Substituted,
    as_case,
    bound_by,
    filled,
    locals_of,
    read_by,
    tidied,
)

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


def names_tested(test: str, module: str, defined: Collection[str]) -> list[str]:
    """Return the names that a test file takes from the solution."""
    reader = Harvester(test, "", module, defined)
    return [
        name for name in defined if name in {*reader.imported, *read_by(reader.tree)} & reader.names
    ]


class Harvester:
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
            for number, row in enumerate(rows_of(test, given)):
                self.is_exact = True
                self.live = self.names | dependants(given, self.names)
                lines = list(self.questions(filled(body, row), given))
                for case in self.cases_in(given, lines):
                    yield Example(case, self.file, title_of(test), (), self.is_exact, name, number)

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
                case ast.Assert() | ast.Expr() | ast.Assign() if re.search(
                    r"\.(exception|value\.args)\b|capsys|capfd", ast.unparse(line)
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


def title_of(test: ast.FunctionDef) -> str:
    return test.name.removeprefix("test").replace("_", " ").strip()


def decorators_of(node: Definition) -> str:
    return " ".join(ast.unparse(each).partition("(")[0] for each in node.decorator_list)


def offered_by(node: ast.stmt, names: Collection[str]) -> list[ast.stmt]:
    """Return the lines by which a statement outside the tests could serve one of them."""
    match node:
        case ast.FunctionDef(body=[*lines, ast.Return(value) | ast.Expr(ast.Yield(value))]) if (
            value and "fixture" in decorators_of(node)
        ):
            is_itself = getattr(value, "id", "") == node.name
            named = ast.Assign([ast.Name(node.name, ast.Store())], value, lineno=0)
            return lines if is_itself else [*lines, named]
        case ast.FunctionDef(name) if not re.match("test|setUp|setup_", name):
            return [] if has_assertion(node) else [undecorated(node)]
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
            top = module.partition(".")[0]
            return [node] if top in sys.stdlib_module_names and top not in NOT_FOR_CASES else []
        case ast.Assign():
            return [node]
    return []


def undecorated(node: ast.FunctionDef) -> ast.FunctionDef:
    bare = deepcopy(node)
    bare.decorator_list = []
    return bare


def has_assertion(node: ast.AST) -> bool:
    is_one = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    return is_one or any(name.startswith("assert") for name in read_by(node))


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
