"""A function's or a program's inputs as named values, whichever way a case spells them."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from katabox.exercise import call

from .examples import call_in

Row = tuple[Any, ...]
MANY_LINES = 5  # From so many numbers on, a program is taken to read a list.


class Parameter(NamedTuple):
    name: str
    code: str  # How a condition gets its value.
    annotation: str = ""


@dataclass(frozen=True)
class Callee:
    """What cases call. A condition on its inputs is the body of `lambda HEADING: ...`."""

    name: str
    heading: str
    parameters: tuple[Parameter, ...]
    arguments: Callable[[Row], Sequence[Any]] = lambda row: row
    form: str = ""  # A condition that every input must meet before its values can be read.

    @property
    def passed(self) -> str:
        """The arguments with which that lambda would make the case again."""
        return (
            self.heading if self.heading == "*lines" else ", ".join(p.name for p in self.parameters)
        )

    def case(self, row: Row) -> str:
        return call(self.name, *self.arguments(row))

    def row(self, case: str) -> Row | None:
        """Return a value for each parameter, if the case is one call of this."""
        found = call_in(case)
        if found and found[0] == self.name and not has_a_set(case):
            values = "".join(f"{parameter.code}, " for parameter in self.parameters)
            with suppress(Exception):
                if not self.form or evaluated(self.source(self.form))(*found[1], **found[2]):
                    return tuple(evaluated(self.source(f"({values})"))(*found[1], **found[2]))
        return None

    def source(self, condition: str) -> str:
        return f"lambda {self.heading}: {condition}"

    def holds(self, condition: str, row: Row) -> bool:
        """Only for katabox's own conditions: a teacher's run in a sandbox."""
        try:
            return bool(evaluated(self.source(condition))(*self.arguments(row)))
        except (TypeError, ValueError, LookupError, ArithmeticError):
            return False


def has_a_set(case: str) -> bool:
    """Python writes a set in another order each time, and so would the kata's files."""
    return "{" in case and any(isinstance(node, ast.Set) for node in ast.walk(ast.parse(case)))


@cache
def evaluated(source: str) -> Any:
    return eval(source, {"fullmatch": re.fullmatch})


def function_callee(node: ast.FunctionDef, cases: Sequence[str]) -> Callee | None:
    """A parameter that no example gives keeps its default, and is left out."""
    signature = node.args
    given = [found for case in cases if (found := call_in(case)) and found[0] == node.name]
    if signature.vararg or signature.kwarg or signature.kwonlyargs or not given:
        return None
    every = [*signature.posonlyargs, *signature.args]
    names = [each.arg for each in every]
    try:
        literals = [f"={ast.literal_eval(each)!r}" for each in signature.defaults]
        count = max(
            max([len(by_place), *(names.index(n) + 1 for n in by_name)])
            for _, by_place, by_name in given
        )
    except ValueError:
        return None
    defaults = [""] * (len(names) - len(literals)) + literals
    used = [
        Parameter(a.arg, a.arg, ast.unparse(a.annotation) if a.annotation else "") for a in every
    ]
    unused = [f"{name} ={default}" for name, default in zip(names, defaults, strict=True)][count:]
    heading = ", ".join(map(str.__add__, names, defaults))
    return Callee(node.name, heading, tuple(used[:count]), form=" and ".join(unused))


def program_callee(solution: str, cases: Sequence[str]) -> Callee | None:
    """Read typed lines as a few values, or as numbers that a count starts or a last line ends."""
    runs = [list(map(str, found[1])) for case in cases if (found := call_in(case))]
    sizes = set(map(len, runs))
    if not runs or 0 in sizes:
        return None
    asked = questions_in(solution)
    has_a_loop = len(asked) != min(sizes) or len(sizes) > 1
    if len(sizes) == 1 and min(sizes) < MANY_LINES and not (has_a_loop and is_looping(solution)):
        return fixed_lines(runs, [] if has_a_loop else asked)
    if all(run[0] == str(len(run) - 1) for run in runs):
        return number_lines(runs, "[1:]", "lines[0] == str(len(lines) - 1)", lambda n: [len(n), *n])
    if len({run[-1] for run in runs}) == 1 and "while" in solution:
        end = runs[0][-1]
        form = f"lines[-1] == {end!r} and {end!r} not in lines[:-1]"
        return number_lines(runs, "[:-1]", form, lambda numbers: [*numbers, end])
    return number_lines(runs, "", f"len(lines) == {min(sizes)}", list) if len(sizes) == 1 else None


def is_looping(solution: str) -> bool:
    loops = (n for n in ast.walk(ast.parse(solution)) if isinstance(n, ast.While | ast.For))
    return any("input(" in ast.unparse(loop) for loop in loops)


def questions_in(solution: str) -> list[tuple[str, str]]:
    """Return the variable that takes each input, and `int` or `float` if it is converted."""
    found = re.findall(r"(?m)^(?:\s*(\w+)\s*=)?[^#\n]*?(?:(int|float)\(\s*)?\binput\(", solution)
    return [(name, kind) for name, kind in found]


def reader_of(lines: Sequence[str]) -> str:
    if all(re.fullmatch(r"0|-?[1-9]\d*", line) for line in lines):
        return "int"
    return "float" if all(re.fullmatch(r"-?\d+(\.\d+)?", line) for line in lines) else "str"


def as_typed(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def fixed_lines(runs: list[list[str]], asked: list[tuple[str, str]]) -> Callee:
    parameters = []
    for place, column in enumerate(zip(*runs, strict=True)):
        name, kind = asked[place] if asked else ("", "")
        is_unique = name and [each for each, _ in asked].count(name) == 1
        reader = reader_of(column)
        code = f"lines[{place}]" if reader == "str" else f"{reader}(lines[{place}])"
        code = code.replace("int(", "float(") if kind == "float" else code
        parameters.append(Parameter(name if is_unique else f"line{place + 1}", code))
    form = f"len(lines) == {len(parameters)}"
    return Callee("run", "*lines", tuple(parameters), lambda row: list(map(as_typed, row)), form)


def number_lines(
    runs: list[list[str]], part: str, form: str, lines: Callable[[Any], list[Any]]
) -> Callee | None:
    reader = reader_of([line for run in runs for line in evaluated(f"lambda run: run{part}")(run)])
    numbers = Parameter("numbers", f"list(map({reader}, lines{part}))")
    callee = Callee("run", "*lines", (numbers,), lambda r: list(map(as_typed, lines(r[0]))), form)
    return None if reader == "str" else callee


def callees_of(solution: str, cases: Sequence[str], *, is_program: bool = False) -> list[Callee]:
    """Return what these cases call with plain values."""
    if is_program:
        found = [program_callee(solution, cases)]
    else:
        functions = {n.name: n for n in ast.parse(solution).body if isinstance(n, ast.FunctionDef)}
        found = [function_callee(node, cases) for node in functions.values()]
    return [callee for callee in found if callee and callee.parameters]


def numbers_compared(solution: str, name: str | None = None) -> list[float]:
    """Return the numbers that the solution compares with this variable, or with anything."""
    tree, found = ast.parse(solution), []
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper()
    }
    for node in ast.walk(tree):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        if name is None or name in map(ast.unparse, sides):
            for side in sides:
                with suppress(ValueError, TypeError):
                    found.append(ast.literal_eval(constants.get(ast.unparse(side), side)))
    return list(dict.fromkeys(n for n in found if type(n) in (int, float) and abs(n) < 1e9))
