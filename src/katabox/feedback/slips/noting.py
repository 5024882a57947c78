"""The slips that are worth a note whether or not anything fails. Every check looks for these."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.tests_source import TestFiles

from .checks import checks_nothing, empty_checks
from .files import TOO_TANGLED, File, spans
from .hiding import hides_a_module, pasted_into_tests
from .unrun import loose_asserts, tests_among_the_code, unrun_tests

MOST_OF_A_KIND = 10


def noted_slips(files: TestFiles, empty_tests: Iterable[str], hiding: Iterable[str]) -> list[Slip]:
    """`empty_tests` passed without asserting anything; `hiding` files have a module's name."""
    slips: list[Slip] = []
    with suppress(*TOO_TANGLED):
        for found in searches(files):
            slips += islice(found, MOST_OF_A_KIND)
    functions = dict.fromkeys(test.partition("[")[0] for test in empty_tests)
    for name, *path in (test.split("::") for test in islice(functions, MOST_OF_A_KIND)):
        if test := files.find(name, *path):
            inside = [s for s in slips if s.place and s.place.file == name and spans(test, s.place)]
            for slip in inside[:1]:
                cause = f"{test.name} asserts nothing. {slip.cause}"
                slips[slips.index(slip)] = slip._replace(cause=cause)
            slips += (
                [] if inside else [checks_nothing(files.lesson, File(name, files.sources), test)]
            )
    return [*slips, *map(hides_a_module, hiding)]


def searches(files: TestFiles) -> Iterator[Iterator[Slip]]:
    lesson, sources = files.lesson, files.sources
    for file in (File(name, sources) for name in sources.tests):
        yield from (pasted_into_tests(lesson, file), unrun_tests(lesson, file))
        yield from (empty_checks(lesson, file), always_true_checks(file))
    if lesson.code_file in sources.code:
        code = File(lesson.code_file, sources)
        yield from (loose_asserts(code), tests_among_the_code(lesson, code))


def always_true_checks(file: File) -> Iterator[Slip]:
    """Find `assert f(1) == 5 or 10`."""
    for node in file.every(ast.Assert):
        parts = node.test.values if isinstance(node.test, ast.BoolOp) else []
        if any(isinstance(part, ast.Constant) for part in parts):
            from .conditions import condition_slips

            found = (slip for slip in condition_slips(file) if spans(node, slip.place))
            yield from (slip._replace(kind=SlipKind.COMPARES_NOTHING) for slip in found)
