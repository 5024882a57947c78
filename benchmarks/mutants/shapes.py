"""Which shapes of input the weakest passing tests of a kata try.

A program that is wrong for one shape, such as an empty list, gets past tests that never try it.
"""

import sys
from functools import cache
from types import FrameType

from katabox.authoring.input_shapes import shapes_in_cases
from katabox.exercise import call

from .measure import Trial
from .running import Program, lines_of


def shapes_tried(trial: Trial) -> dict[str, float]:
    """For each shape that the kata's cases have, return the share of the files that try it."""
    lesson, headings = trial.lesson, dict[str, str]()
    reference = trial.program(lesson.solution)

    @cache
    def calls_in(case: str) -> frozenset[str]:
        return frozenset([case] if lesson.is_program else calls_made(reference, case, headings))

    calls = sorted(frozenset().union(*map(calls_in, trial.expected)))
    files = [
        frozenset().union(*(calls_in("\n".join(lines_of(a.case)[: a.line + 1])) for a in file))
        for file in trial.test_files
    ]
    source = "\n".join([lesson.solution, *headings.values()])
    return {
        f"{shape.callee.name}: {shape.words}": sum(bool(shape.cases & file) for file in files)
        / len(files)
        for shape in shapes_in_cases(source, calls, is_program=lesson.is_program)
    }


def calls_made(program: Program, case: str, headings: dict[str, str]) -> list[str]:
    """Run a case, and write each call that it makes as one of a plain function, methods too."""
    calls, depth = [], 0

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal depth
        code = frame.f_code
        if code.co_filename != "<solution>" or event not in ("call", "return"):
            return
        depth += 1 if event == "call" else -1
        if event == "call" and depth == 1:
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            headings[code.co_name] = f"def {code.co_name}({', '.join(names)}): ..."
            calls.append(call(code.co_name, *(plain(frame.f_locals[name]) for name in names)))

    sys.setprofile(watch)
    try:
        program.run(case)
    finally:
        sys.setprofile(None)
    return calls


def plain(value: object) -> object:
    """A solution's own object has no shape."""
    return value if type(value).__module__ == "builtins" else None
