"""The slips that are worth a note whether or not anything fails. Every check looks for these."""

import ast
from collections.abc import Iterable, Iterator

from ..report import Slip, SlipKind
from ..source.tests_source import TestFiles
from .checks import checks_nothing, empty_checks
from .files import File, spans
from .hiding import hides_a_module, pasted_into_tests
from .unrun import loose_asserts, tests_among_the_code, unrun_tests

MOST_OF_A_KIND = 10


def noted_slips(files: TestFiles, empty_tests: Iterable[str], hiding: Iterable[str]) -> list[Slip]:
    """`empty_tests` passed without asserting anything; `hiding` files have a module's name."""
    lesson, sources = files.lesson, files.sources
    slips: list[Slip] = []
    for file in (File(name, sources) for name in sources.tests):
        slips += [*pasted_into_tests(lesson, file), *unrun_tests(file), *empty_checks(lesson, file)]
        slips += always_true_checks(file)
    if lesson.code_file in sources.code:
        code = File(lesson.code_file, sources)
        slips += [*loose_asserts(code), *tests_among_the_code(lesson, code)]
    for test_id in dict.fromkeys(test.partition("[")[0] for test in empty_tests):
        name, *path = test_id.split("::")
        if test := files.find(name, *path):
            inside = [s for s in slips if s.place and s.place.file == name and spans(test, s.place)]
            for slip in inside[:1]:
                cause = f"{test.name} asserts nothing. {slip.cause}"
                slips[slips.index(slip)] = slip._replace(cause=cause)
            slips += [] if inside else [checks_nothing(lesson, File(name, sources), test)]
    return [*once_each(slips), *map(hides_a_module, hiding)]


def always_true_checks(file: File) -> Iterator[Slip]:
    """Find `assert f(1) == 5 or 10`."""
    for node in file.every(ast.Assert):
        parts = node.test.values if isinstance(node.test, ast.BoolOp) else []
        if any(isinstance(part, ast.Constant) for part in parts):
            from .conditions import condition_slips

            found = (slip for slip in condition_slips(file) if spans(node, slip.place))
            yield from (slip._replace(kind=SlipKind.COMPARES_NOTHING) for slip in found)


def once_each(slips: list[Slip]) -> list[Slip]:
    """Keep one slip for each line, and only the first few of a kind."""
    by_place = {slip.place: slip for slip in reversed(slips)}
    kept: list[Slip] = []
    for slip in slips:
        if by_place[slip.place] is slip and sum(k.kind is slip.kind for k in kept) < MOST_OF_A_KIND:
            kept.append(slip)
    return kept
