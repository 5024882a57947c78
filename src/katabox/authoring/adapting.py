"""The few changes that a teacher's solution and tests need, to run as a kata's own do."""

import ast
import re
from collections.abc import Iterable, Sequence
from textwrap import dedent

from .examples import Definition, bound_by, locals_of, read_by

CODING = re.compile(r"\A(#.*\n)??[ \t]*#.*coding[:=].*")
MARKING_PACKAGE = "gradescope_utils"  # Its decorators only say what a test is worth.
Import = ast.Import | ast.ImportFrom


def without_coding(source: str) -> str:
    """A kata's files are in UTF-8, whatever the teacher's said of themselves."""
    return CODING.sub(r"\1", source)


def span_of(node: ast.stmt | ast.expr) -> range:
    """The indexes of its lines, with its decorators'."""
    parts = [node, *getattr(node, "decorator_list", [])]
    return range(min(each.lineno for each in parts) - 1, node.end_lineno or node.lineno)


def without(source: str, nodes: Iterable[ast.stmt | ast.expr]) -> str:
    """Blank their lines, so that a message still names a line as the teacher's editor does."""
    gone = {place for node in nodes for place in span_of(node)}
    lines = ("" if place in gone else line for place, line in enumerate(source.split("\n")))
    return "\n".join(lines).rstrip() + "\n"


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in read_by(node.test)


def is_a_test_definition(node: ast.stmt) -> bool:
    is_named_so = bool(re.match(r"(class \w+\(.*TestCase\)|def test_)", heading_of(node)))
    return is_named_so and "assert" in ast.unparse(node)


def heading_of(node: ast.stmt) -> str:
    return next(line for line in ast.unparse(node).strip().split("\n") if line[:1] != "@")


def trial_lines(solution: str) -> list[ast.stmt]:
    """Return the statements that only try the solution's functions out, with what they need."""
    body = ast.parse(solution).body
    definitions = [node for node in body if isinstance(node, Definition)]
    loud = {"print", "input", *(node.name for node in definitions if is_a_test_definition(node))}
    for _ in definitions:
        loud |= {node.name for node in definitions if loud & set(read_by(node))}
    loud -= {node.name for node in definitions if isinstance(node, ast.ClassDef)}
    own = {name for node in definitions for name in set(read_by(node)) - locals_of(node)}
    own |= {name for n in body if isinstance(n, Definition | Import) for name in bound_by(n)}
    loose = [node for node in body if not isinstance(node, Definition | Import)]
    variables = {name for node in loose for name in bound_by(node) if not name.isupper()} - own

    def names_in(node: ast.stmt) -> set[str]:
        return {*read_by(node), *bound_by(node)}

    found = [n for n in loose if not own & set(bound_by(n)) and is_loud(n, loud)]
    for _ in loose:
        used = variables & {name for node in found for name in names_in(node)}
        found = [node for node in loose if node in found or used & names_in(node)]
    return found if definitions else []


def is_loud(node: ast.stmt, loud: set[str]) -> bool:
    calls = {ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call)}
    is_a_check = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    return is_main_guard(node) or is_a_check or bool(calls & {*loud, "unittest.main"})


def opened(lines: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Put the lines under `if __name__ == "__main__":` in its place."""
    return [each for n in lines for each in (vars(n)["body"] if is_main_guard(n) else [n])]


def without_tests(solution: str) -> tuple[str, str]:
    """Part a solution from the tests and asserts that are written below it."""
    tests = list(filter(is_a_test_definition, ast.parse(solution).body))
    trials = trial_lines(solution)
    text = "\n".join(map(ast.unparse, trials))
    checks = opened(trials) if re.search(r"(?m)^ *assert ", text) and "input(" not in text else []
    checks = [n for n in checks if not re.match(r"(unittest\.)?main\(|test_", ast.unparse(n))]
    if not (tests or checks):
        return solution, ""
    lines = solution.split("\n")
    spans = dict.fromkeys(map(span_of, [*tests, *checks]))
    moved = (dedent("\n".join(lines[span.start : span.stop])) + "\n" for span in spans)
    runners = [node for node in trials if checks or "test" in ast.unparse(node)]
    imports = [n for n in ast.parse(solution).body if isinstance(n, Import) and is_for_tests(n)]
    heading = "".join(f"{ast.unparse(node)}\n" for node in imports)
    return without(solution, [*imports, *tests, *runners]), heading + "".join(moved)


def is_for_tests(node: Import) -> bool:
    return bool(re.match(r"(import|from) (pytest|unittest)\b", ast.unparse(node)))


def as_tests(source: str) -> str:
    """Make a test of each bare `assert`, or one of them all if other lines set the scene."""
    body, lines = ast.parse(source).body, source.split("\n")
    loose = [node for node in opened(body) if not isinstance(node, Definition | Import)]
    checks = [node for node in loose if re.search(r"(?m)^ *assert ", ast.unparse(node))]
    if not checks or any(map(is_a_test_definition, body)):
        return source
    steps = [n for n in loose if not re.match(r"""print\(|['"]""", ast.unparse(n))]
    is_a_script = not all(isinstance(node, ast.Assert) for node in steps)
    tests = []
    for group in [steps] if is_a_script else [[node] for node in steps]:
        spans = dict.fromkeys(map(span_of, group))
        text = "\n".join(dedent("\n".join(lines[span.start : span.stop])) for span in spans)
        inner = "".join(f"    {line}\n" for line in text.split("\n"))
        tests.append(f"\n\ndef test_line{group[0].lineno}():\n{inner}")
    return without(source, (n for n in body if not isinstance(n, Definition | Import))) + "".join(
        tests
    )


def without_marks(test: str) -> str:
    tree = ast.parse(test)
    imports = [n for n in tree.body if isinstance(n, Import) and MARKING_PACKAGE in ast.unparse(n)]
    imports = [node for node in imports if "decorators" in ast.unparse(node)]
    names = {name for node in imports for name in bound_by(node)}
    marks = (mark for node in ast.walk(tree) for mark in getattr(node, "decorator_list", []))
    return without(test, [*imports, *(mark for mark in marks if names & set(read_by(mark)))])


def flattened(source: str, paths: Iterable[str]) -> str:
    """A kata has one folder, so `src.fare` becomes `fare`, and `data/a.csv` becomes `a.csv`."""
    for *folders, name in (path.split("/") for path in paths):
        stem = name.rpartition(".")[0]
        if not stem or stem not in source:
            continue
        if not name.endswith(".py"):
            source = re.sub(rf"""(?<=["'`])[\w./ -]+/({re.escape(name)}["'`])""", r"\1", source)
            continue
        stem, above = re.escape(stem), "|".join(map(re.escape, ["src", *folders]))
        package = rf"\.*(?:(?:{above})\.)*"
        source = re.sub(rf"(?m)^(\s*from ){package}({stem} import)", r"\1\2", source)
        source = re.sub(rf"(?m)^(\s*)from {package}(?:{above}) (import {stem}\b)", r"\1\2", source)
        source = re.sub(rf"(?<![\w.])(?:(?:{above})[./])+({stem})\b", r"\1", source)
    return source


def renamed(test: str, module: str, kata_id: str) -> str:
    """Have a test import the solution by the kata's id, as a learner's file is called."""
    test = re.sub(rf"(?m)^(\s*from )[\w.]*\.({re.escape(module)} import)", r"\1\2", test)
    if module == kata_id:
        return test
    old = re.escape(module)
    test = re.sub(rf"(?m)^(\s*from ){old}( import)", rf"\1{kata_id}\2", test)
    test = re.sub(rf"(?m)^(\s*import ){old}( as )", rf"\1{kata_id}\2", test)
    test = re.sub(rf"(?m)^(\s*import ){old}\b(?! as )", rf"\1{kata_id} as {module}", test)
    test = re.sub(rf"""(["'/]){old}(\.py["'])""", rf"\1{kata_id}\2", test)
    return re.sub(rf"""((?:patch|setattr|_module)\(["']){old}\b""", rf"\1{kata_id}", test)


def only_test(source: str, test_id: str) -> str:
    """Return a file of tests with just this one left in it."""
    path, gone = test_id.partition("[")[0].split("::")[1:], list[ast.stmt]()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef) and node.name == path[0]:
            gone += [
                n for n in node.body if is_a_test_definition(n) and vars(n)["name"] != path[-1]
            ]
        elif is_main_guard(node) or (
            re.match(r"def test|class Test|class .*TestCase\)", heading_of(node))
            and vars(node)["name"] != path[0]
        ):
            gone.append(node)
    return re.sub(r"\n{4,}", "\n\n\n", without(source, gone))
