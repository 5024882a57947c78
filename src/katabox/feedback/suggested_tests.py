"""Writing a test for a learner to add: one that fits into their file, with its answer blank."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, count
from textwrap import indent
from typing import TypeGuard

from katabox.judge.source.sources import Function, Sources, last_name
from katabox.judge.source.tests_source import functions_in
from katabox.packs.lesson import Lesson

SIMPLE_CALL = re.compile(r"assert (\w+\([\w ,'\[\]-]{1,24}\)) (is|==) ")
BLANK = "___"
MOST_WORDS_IN_A_NAME = 8
WRITING_A_VALUE = ("Decimal", "Fraction", "set", "frozenset", "float")
PYTESTS_FIXTURES = ("monkeypatch", "capsys", "capfd", "caplog", "tmp_path", "tmpdir")
LOOSE_END = re.compile(r"(_(an?|and|as|at|but|by|for|in|is|of|or|the|to))+$")


class SuggestedTests:
    def __init__(self, lesson: Lesson, sources: Sources) -> None:
        self.lesson, tests = lesson, sources.tests
        self.file = lesson.test_file if lesson.test_file in tests else min(tests, default="")
        self.top = tests[self.file].body if self.file else []
        self.file = self.file or lesson.test_file
        nodes = (node for file in tests for node in sources.nodes(file))
        self.taken = {node.name for node in nodes if isinstance(node, Function)}

    def is_supplied(self, body: str | None) -> bool:
        """The same test again would not count as their own."""
        lines = list(map(ast.dump, ast.parse(body or "").body))
        supplied = functions_in(self.lesson.first_test)
        return any(lines == list(map(ast.dump, test.body)) for test in supplied)

    def with_blanks(self, about: str, bodies: Sequence[str]) -> str:
        """Return tests for a hint. Those of one line each go together, as one test of a rule."""
        short = "\n".join(body for body in bodies if "\n" not in body)
        bodies = [*filter(None, [short]), *(body for body in bodies if "\n" in body)]
        imports = self.imports_for("\n".join(bodies))  # An error that is left blank needs its own.
        return "\n\n\n".join([*imports, *(self.function(about, blanked(b)) for b in bodies)])

    def function(self, about: str, body: str) -> str:
        name = self.free_name(simple_call_in(body) or about)
        self.taken.add(name)
        fixtures = ", ".join(each for each in PYTESTS_FIXTURES if each in free_names(body))
        return f"def {name}({fixtures}):\n{indent(self.as_they_name_things(body), '    ')}"

    def free_name(self, about: str) -> str:
        """A second function of one name would hide the first."""
        clause = re.split(r"[,.:;] ", about.lower().replace("'", ""))[0]
        words = re.findall(r"[a-z0-9]+", clause)[:MOST_WORDS_IN_A_NAME]
        name = LOOSE_END.sub("", f"test_{'_'.join(words) or 'case'}")
        names = (name if number == 1 else f"{name}_{number}" for number in count(1))
        return next(name for name in names if name not in self.taken)

    @cached_property
    def imported(self) -> set[str]:
        imports = [node for node in self.top if isinstance(node, ast.Import | ast.ImportFrom)]
        return {alias.asname or alias.name for node in imports for alias in node.names}

    @cached_property
    def module(self) -> str | None:
        """What they call the kata's module, if they import it whole."""
        aliases = (a for node in self.top if isinstance(node, ast.Import) for a in node.names)
        whole = (alias for alias in aliases if alias.name == self.lesson.tested_module)
        return next((alias.asname or alias.name for alias in whole), None)

    def as_they_name_things(self, body: str) -> str:
        """After `import ticket`, importing the function too would break their other tests."""
        if self.module is None:
            return body
        names = free_names(body).intersection(self.lesson.exercise.names)
        names -= self.imported - {self.module}
        uses = [n for n in ast.walk(ast.parse(body)) if isinstance(n, ast.Name) and n.id in names]
        lines = body.encode().split(b"\n")  # Columns count bytes.
        for use in sorted(uses, key=lambda use: -use.col_offset):
            line, at = lines[use.lineno - 1], use.col_offset
            lines[use.lineno - 1] = line[:at] + f"{self.module}.".encode() + line[at:]
        return b"\n".join(lines).decode()

    def imports_for(self, body: str) -> list[str]:
        """Return the lines that it needs and their file lacks, as one piece or none."""
        lacking = free_names(self.as_they_name_things(body)) - self.imported
        homes = {"Decimal": "decimal", "Fraction": "fractions", "printed": "program"}
        lines = [f"from {homes[name]} import {name}" for name in homes if name in lacking]
        lines += ["import pytest"] if "pytest" in lacking else []
        names = [name for name in self.lesson.exercise.names if name in lacking]
        lines += [f"from {self.lesson.tested_module} import {', '.join(names)}"] if names else []
        return ["\n".join(lines)] if lines else []


def free_names(body: str) -> set[str]:
    """Return the names that these lines use, and neither import nor set."""
    nodes = list(ast.walk(ast.parse(body)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {alias.asname or alias.name for alias in nodes if isinstance(alias, ast.alias)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - own


def checks(body: str | None) -> bool:
    """Whether these lines could fail as a test, other than by an error."""
    nodes = ast.walk(ast.parse(body or ""))
    return any(isinstance(node, ast.Assert) or is_expecting_an_error(node) for node in nodes)


def is_blank(name: str | None) -> bool:
    """A learner may have deleted one underscore, or added some. One alone is an ordinary name."""
    return bool(name and len(name) > 1 and not name.strip("_"))


def is_expecting_an_error(node: ast.AST) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and last_name(node).startswith(("raises", "assertRaises"))


def error_expected_by(body: str | None) -> str | None:
    """Name the error, if that is what a test ends by expecting."""
    ending = ast.parse(body or "").body[-1:]
    calls = (node for line in ending for node in ast.walk(line) if is_expecting_an_error(node))
    return next((ast.unparse(call.args[0]) for call in calls if call.args), None)


def blanked(body: str) -> str:
    """Leave every answer in a test for the learner to work out."""
    source = body.encode()  # Columns count bytes.
    starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    tree = ast.parse(body)
    named = named_answers(tree)
    gaps = dict(gap for node in ast.walk(tree) for gap in gaps_in(node, body, named))
    for node, text in sorted(gaps.items(), key=lambda gap: (-gap[0].lineno, -gap[0].col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        source = source[:start] + text.encode() + source[end:]
    return source.decode()


def named_answers(tree: ast.Module) -> dict[str, list[ast.expr]]:
    """Find each `expected = ...`: a value that is written out, and then only compared."""
    nodes, values = list(ast.walk(tree)), dict[str, list[ast.expr]]()
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value):
                values.setdefault(name, []).append(value)
    sides = [s for n in nodes if isinstance(n, ast.Compare) for s in (n.left, *n.comparators)]
    read = (n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    used = {name.id for name in read if name not in sides}
    return {n: each for n, each in values.items() if n not in used and all(map(is_a_value, each))}


def gaps_in(
    node: ast.AST, body: str, named: dict[str, list[ast.expr]]
) -> Iterator[tuple[ast.expr, str]]:
    """Yield what gives an answer away, with the text to put in its place."""
    if is_expecting_an_error(node):
        yield from ((error, BLANK) for error in node.args[:1])
    if not isinstance(node, ast.Assert):
        return
    match node.test:
        case ast.Compare(_, [ast.Eq()], [ast.Call(_, [answer, *_]) as near]) if (
            last_name(near) == "approx"
        ):
            yield answer, BLANK
        case ast.Compare(_, [ast.Eq() | ast.Is()], [answer]) if is_a_value(answer):
            yield answer, BLANK
        case ast.Compare(answer, [ast.Eq()], [_]) if is_a_value(answer):
            yield answer, BLANK
        case ast.Compare(_, [ast.Eq()], [ast.Name(name)]) | ast.Compare(
            ast.Name(name), [ast.Eq()], [_]
        ) if name in named:
            yield from ((answer, BLANK) for answer in named[name])
        case ast.UnaryOp(ast.Not(), question) | question:
            text = ast.get_source_segment(body, question)
            is_true_or_false = isinstance(question, ast.Compare)
            yield (
                node.test,
                f"({text}) is {BLANK}" if is_true_or_false else f"bool({text}) is {BLANK}",
            )


def is_a_value(node: ast.expr) -> bool:
    """Whether it is an answer that is written out, and not another question for the kata."""
    return all(n.id in WRITING_A_VALUE for n in ast.walk(node) if isinstance(n, ast.Name))


def simple_call_in(body: str) -> str | None:
    """Name a test after a short call, since a rule's cases also show what it does not cover."""
    found = SIMPLE_CALL.match(body) if "\n" not in body else None
    return found and found[1].replace("-", "minus ").replace(",", "")
