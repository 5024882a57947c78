"""Finding every fault in a pack's katas, so that no learner meets one."""

import builtins
import sys
from collections.abc import Callable, Iterator
from doctest import DocTestParser
from functools import partial
from inspect import signature
from keyword import iskeyword
from textwrap import indent
from types import SimpleNamespace
from typing import Any

from katabox.judge.advice import catching_test
from katabox.judge.report import PASSED, Problem
from katabox.packs import Kata
from katabox.packs.lesson import CODE_BLOCK, Lesson, dedented, holds, lesson_of
from katabox.practice.cases import Implementation, lines_of
from katabox.practice.checker import check, check_code
from katabox.practice.processes import Workers
from katabox.practice.values import NOT_PLAIN, is_error_class, shortened
from katabox.protocol.work import is_test_file


def kata_faults(kata: Kata) -> list[str]:
    faults = list(layout_faults(kata))
    try:
        lesson = lesson_of(kata)
        mistakes = list(lesson.mistakes)
        # A worker goes first: once it has run the reference, that is safe to run here too.
        reference = check_code(lesson, lesson.solution)
    except ValueError as error:
        return faults if any("missing" in fault for fault in faults) else [*faults, str(error)]
    faults += [f"the reference does not pass: {in_words(p)}" for p in reference.problems]
    if reference.is_broken:
        return faults
    checks: list[Callable[[], Iterator[str]]] = [
        partial(find, lesson)
        for find in (
            statement_faults,
            setting_faults,
            case_faults,
            starter_faults,
            first_test_faults,
        )
    ]
    for find in checks + [partial(mistake_faults, lesson, name) for name in mistakes]:
        try:
            faults += find()
        except ValueError as error:
            faults.append(str(error))
    # This one runs the mistakes in this process, so it waits until none of them hangs.
    return list(dict.fromkeys(faults or uncatchable_mistakes(lesson)))


def layout_faults(kata: Kata) -> Iterator[str]:
    given = [f"start/{kata.id}.py", f"start/test_{kata.id}.py"]
    for name in ("kata.toml", "statement.md", "solution.py", "exercise.py", *given):
        if not (kata.folder / name).is_file():
            yield f"{name} is missing"
    is_a_name = kata.id.isidentifier() and kata.id.islower() and not iskeyword(kata.id)
    if not is_a_name or kata.id in sys.stdlib_module_names or is_test_file(f"{kata.id}.py"):
        yield "its folder needs a lower-case name, with underscores, that no Python module has"
    try:
        if (kata.folder / "kata.toml").is_file() and not kata.summary:
            yield "kata.toml needs a summary"
    except ValueError as error:
        yield str(error)


def in_words(problem: Problem) -> str:
    return f"{problem.message} {problem.example or ''}".strip()


def statement_faults(lesson: Lesson) -> Iterator[str]:
    reference = Implementation(lesson.module(), lesson.exercise.names)
    if not lesson.statement_cases():
        yield "the statement has no >>> examples in a code block"
    for block in CODE_BLOCK.findall(lesson.statement):
        examples = DocTestParser().get_examples(block.rpartition("\n")[0])
        examples = [example for example in examples if not lesson.is_own_import(example.source)]
        if any("print(" in example.source for example in examples):
            yield "the statement's examples must show a result without print()"
            continue
        lines = [example.source.strip() for example in examples]
        for example, line, seen in zip(examples, lines, reference.run(lines), strict=True):
            raised = (example.exc_msg or "").partition(":")[0].strip().rpartition(".")[2]
            claim = f"raises {raised}" if raised else shortened(example.want.strip()) or "None"
            if claim != str(seen):
                advice = (
                    " Show an error under a Traceback line." if seen.error and not raised else ""
                )
                yield f"for {line} the statement has: {claim}. The reference: {seen}.{advice}"


def setting_faults(lesson: Lesson) -> Iterator[str]:
    """Find the slips in `exercise.py` that would otherwise just have no effect."""
    exercise, reference = lesson.exercise, lesson.module()
    for name in exercise.forbidden:
        owner = name.partition(".")[0]
        if not (hasattr(builtins, owner) or owner in sys.stdlib_module_names):
            yield f"`forbidden` has {name}, which is no built-in or standard module"
    for key in exercise.opaque:
        if key not in exercise.names:
            yield f"`opaque` has {key}, which is not in `names`"
    for key, predicate in [*exercise.allows.items(), *exercise.several_answers.items()]:
        name, _, method = key.partition(".")
        function = getattr(reference, name) if name in exercise.names else None
        if not callable(function := getattr(function, method, None) if method else function):
            yield f"`allows` or `several_answers` has {key}, which the kata does not define"
            continue
        count = len(signature(function).parameters) - bool(method)
        try:
            signature(predicate).bind(*range(count))
        except TypeError:
            yield f"the function given for {key} must take {count} argument(s), without self"


def case_faults(lesson: Lesson) -> Iterator[str]:
    """Find the first case of each kind that would check nothing, or demand too much."""
    outside: list[str] = []
    reference = Implementation(limited(lesson, outside.append), lesson.exercise.names)
    faults: dict[str, str] = {}
    for case in lesson.all_cases():
        outside.clear()
        seen = reference.run(lines_of(case))
        if outside:
            faults.setdefault(f"calls {outside[0]} with arguments that `allows` refuses", case)
        elif any(isinstance(line.error, NameError) for line in seen):
            faults.setdefault("uses a name that is not in `names`", case)
        elif not any(line.error or line.value is not NOT_PLAIN for line in seen):
            faults.setdefault("compares nothing, since no line gives a plain value", case)
    yield from (f"a case {fault}: {case}" for fault, case in faults.items())


def limited(lesson: Lesson, on_outside: Callable[[str], None]) -> SimpleNamespace:
    """Return the reference, reporting each call that the exercise itself does not allow."""

    def guarded(name: str, function: Any) -> Any:
        allows = lesson.exercise.allows.get(name)
        if allows is None or is_error_class(function):
            return function

        def call(*arguments: Any, **keywords: Any) -> Any:
            bound = signature(function).bind(*arguments, **keywords)
            bound.apply_defaults()
            if not holds(allows, bound.args):
                on_outside(name)
            return function(*arguments, **keywords)

        return call

    defined = Implementation(lesson.module(), lesson.exercise.names).defined
    return SimpleNamespace(**{name: guarded(name, value) for name, value in defined.items()})


def starter_faults(lesson: Lesson) -> Iterator[str]:
    code = check_code(lesson, lesson.starter)
    if code.status == PASSED:
        yield "the starter passes, but it must fail"
    elif code.cases_right:
        yield "the starter gets some cases right, and would score: raise NotImplementedError in it"
    elif code.is_broken and not code.problems[0].message.startswith("Add the parameters"):
        yield f"the starter is broken: {code.problems[0].message}"


def first_test_faults(lesson: Lesson) -> Iterator[str]:
    report = check(lesson, lesson.supplied_work(lesson.solution), Workers())
    for problem in report.rules.problems:
        yield f"the reference breaks a rule: {problem.message}"
    for problem in report.tests.problems:
        yield f"the first test does not pass: {problem.message}"
    if report.mistakes.status == PASSED:
        yield "the first test leaves no mistake for the learner to catch"


def mistake_faults(lesson: Lesson, name: str) -> Iterator[str]:
    rules = [rule for rule in lesson.exercise.rules if name in (m.name for m in rule.mistakes)]
    code = check_code(lesson, lesson.source(name))
    if sum(mistake.name == name for rule in rules for mistake in rule.mistakes) > 1:
        yield f"two mistakes are named {name!r}"
    elif code.is_broken:
        yield f"the mistake {name!r} does not load: {code.problems[0].message}"
    elif code.problems and code.problems[0].expected is None:
        yield f"the mistake {name!r} hangs or crashes: {in_words(code.problems[0])}"
    elif not any(dedented(case) in code.wrong_cases for case in rules[0].cases):
        yield f"the mistake {name!r} is not exposed by any written case of its rule"


def uncatchable_mistakes(lesson: Lesson) -> Iterator[str]:
    """Prove that a learner can pass, by making a test of each mistake's last hint."""
    tests = [
        "import pytest\nfrom decimal import Decimal\nfrom fractions import Fraction",
        f"from {lesson.id} import {', '.join(lesson.exercise.names)}",
    ]
    for number, mistake in enumerate(lesson.mistakes_to_catch):
        tests.append(f"def test_{number}():\n{indent(str(catching_test(lesson, mistake)), '    ')}")
    work = lesson.supplied_work(lesson.solution) | {lesson.test_file: "\n".join(tests).encode()}
    report = check(lesson, work, Workers())
    for problem in report.tests.problems:
        yield f"a written case does not work as a test: {problem.message}"
    for mistake in report.mistakes.missed:
        yield f"the mistake {mistake!r} is not caught by a test of its own written case"
