"""The slips that are worth a note whether or not anything fails. Every check looks for these."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import names_defined_by
from katabox.judge.source.sources import Function, last_name
from katabox.judge.source.tests_source import TestFiles
from katabox.messages import say
from katabox.packs.lesson import Lesson

from .assertions import checks_nothing, empty_checks
from .source_file import TOO_TANGLED, SourceFile, spans
from .unrun_tests import loose_asserts, tests_among_the_code, tests_left_out, unrun_tests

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
                cause = say("{test} asserts nothing. {why}", test=test.name, why=slip.cause)
                slips[slips.index(slip)] = slip._replace(cause=cause)
            if not inside:
                slips.append(checks_nothing(files.lesson, SourceFile(name, files.sources), test))
    return [*slips, *map(hides_a_module, hiding)]


def searches(files: TestFiles) -> Iterator[Iterator[Slip]]:
    lesson, sources = files.lesson, files.sources
    for file in (SourceFile(name, sources) for name in sources.tests):
        yield from (pasted_into_tests(lesson, file), unrun_tests(lesson, file))
        yield from (empty_checks(lesson, file), always_true_checks(file))
    yield tests_left_out(lesson, sources)
    if lesson.code_file in sources.code:
        code = SourceFile(lesson.code_file, sources)
        yield from (loose_asserts(code), tests_among_the_code(lesson, code))


def always_true_checks(file: SourceFile) -> Iterator[Slip]:
    """Find `assert f(1) == 5 or 10`."""
    for node in file.every(ast.Assert):
        parts = node.test.values if isinstance(node.test, ast.BoolOp) else []
        if any(isinstance(part, ast.Constant) for part in parts):
            from .conditions import condition_slips  # Rare, so a usual check does not load it.

            found = (slip for slip in condition_slips(file) if spans(node, slip.place))
            yield from (slip._replace(kind=SlipKind.COMPARES_NOTHING) for slip in found)


def pasted_into_tests(lesson: Lesson, file: SourceFile) -> Iterator[Slip]:
    """Find a test file's own version of one of the kata's names."""
    inner = [node for test in file.tree.body if isinstance(test, Function) for node in test.body]
    for node in [*file.tree.body, *inner]:
        is_code = isinstance(node, Function | ast.ClassDef) or (
            isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        )
        for name in set(names_defined_by(node) if is_code else []) & set(lesson.exercise.names):
            imports = [alias for alias in file.every(ast.alias) if alias.name in (name, "*")]
            if not (is_wrapped(file, name) or any(a.lineno > node.lineno for a in imports)):
                yield hiding_the_kata(lesson, file, node, name, is_imported=bool(imports))


def is_wrapped(file: SourceFile, name: str) -> bool:
    """Whether the file has another way to reach the real one."""
    copied = (node.value for node in file.every(ast.Assign) if isinstance(node.value, ast.Name))
    return (
        any(alias.name == name and alias.asname for alias in file.every(ast.alias))
        or any(node.attr == name for node in file.every(ast.Attribute))
        or name in map(last_name, copied)
    )


def hiding_the_kata(
    lesson: Lesson, file: SourceFile, node: ast.stmt, name: str, is_imported: bool
) -> Slip:
    cause = say(
        "This file has its own `{name}`, which hides the one in {file}.",
        name=name,
        file=lesson.code_file,
    )
    fix = say("Keep the code in {file}, and delete it here.", file=lesson.code_file)
    if any(isinstance(part, ast.Assert) for part in ast.walk(node)):
        fix = say("If it is a test, name it test_{name}. If not, delete it here.", name=name)
    if not is_imported:
        fix += say(" Then add `from {kata} import {name}`.", kata=lesson.tested_module, name=name)
    return file.slip(node, SlipKind.HIDDEN_NAME, cause, fix)


def hides_a_module(file: str) -> Slip:
    module = file.removesuffix(".py")
    cause = say(
        "{file} hides Python's own `{module}` module, because it has the same name.",
        file=file,
        module=module,
    )
    return Slip(SlipKind.HIDDEN_NAME, cause, say("The check left it out. Rename it."))
