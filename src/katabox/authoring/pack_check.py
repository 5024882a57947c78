"""Finding every fault in a pack's katas, so that no learner meets one."""

import builtins
import sys
from collections.abc import Callable, Iterator
from doctest import DocTestParser
from functools import partial
from inspect import getattr_static, isfunction, signature
from keyword import iskeyword
from textwrap import indent
from typing import NamedTuple

from katabox.errors import InputError
from katabox.feedback.checker import check, check_code
from katabox.feedback.report import PASSED, Problem
from katabox.judge.answer_key import AnswerKey
from katabox.judge.diagnosis import exposure
from katabox.packs import Kata
from katabox.packs.lesson import CODE_BLOCK, Lesson, dedented, lesson_of
from katabox.protocol.values import shortened
from katabox.protocol.work import is_test_file
from katabox.runners.native.local import local_runner
from katabox.runners.native.runner import Runner
from katabox.sandbox.cases import Implementation

from .case_faults import case_faults
from .form_faults import form_faults
from .weaknesses import weaknesses


class Findings(NamedTuple):
    faults: list[str]
    warnings: list[str]


def kata_faults(kata: Kata) -> list[str]:
    return findings_in(kata).faults


def findings_in(kata: Kata) -> Findings:
    faults = list(layout_faults(kata))
    with local_runner(for_many=True) as runner:
        try:
            key = AnswerKey(lesson_of(kata))
            if malformed := form_faults(key.lesson):
                return Findings([*faults, *malformed], [])
            # A sandbox goes first: once it has run the reference, that is safe to run here too.
            reference = runner.run(check_code(key, key.lesson.solution))
        except (InputError, FileNotFoundError) as error:
            is_explained = any("missing" in fault for fault in faults)
            return Findings(faults if is_explained else [*faults, str(error)], [])
        faults += [f"the reference does not pass: {in_words(p)}" for p in reference.problems]
        if reference.is_broken:
            return Findings(faults, [])
        faults += lesson_faults(runner, key)
        faults = faults or list(uncatchable_mistakes(runner, key))
        return Findings(list(dict.fromkeys(faults)), [] if faults else runner.run(weaknesses(key)))


def lesson_faults(runner: Runner, key: AnswerKey) -> Iterator[str]:
    finders: list[Callable[[], Iterator[str]]] = [
        *(partial(find, key.lesson) for find in (statement_faults, setting_faults, case_faults)),
        *(partial(find, runner, key) for find in (starter_faults, first_test_faults)),
        *(partial(mistake_faults, runner, key, name) for name in key.lesson.mistakes),
    ]
    for find in finders:
        try:
            yield from find()
        except ValueError as error:  # Also doctest's, for a statement that it cannot read.
            yield str(error)


def layout_faults(kata: Kata) -> Iterator[str]:
    given = [f"start/{kata.id}.py", f"start/test_{kata.id}.py"]
    for name in ("kata.toml", "statement.md", "solution.py", "exercise.py", *given):
        if not kata.has(name):
            yield f"{name} is missing"
    is_a_name = kata.id.isidentifier() and kata.id.islower() and not iskeyword(kata.id)
    if not is_a_name or kata.id in sys.stdlib_module_names or is_test_file(f"{kata.id}.py"):
        yield "its folder needs a lower-case name, with underscores, that no Python module has"
    try:
        if kata.has("kata.toml") and not kata.summary:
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
        for example, line, seen in zip(examples, lines, reference.run_lines(lines), strict=True):
            raised = (example.exc_msg or "").partition(":")[0].strip().rpartition(".")[2]
            claim = f"raises {raised}" if raised else shortened(example.want.strip()) or "None"
            if claim != str(seen):
                advice = (
                    " Show an error under a Traceback line." if seen.raised and not raised else ""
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
        has_self = bool(method) and isfunction(getattr_static(getattr(reference, name), method))
        count = len(signature(function).parameters) - has_self
        try:
            signature(predicate).bind(*range(count))
        except TypeError:
            yield f"the function given for {key} must take {count} argument(s), without self"


def starter_faults(runner: Runner, key: AnswerKey) -> Iterator[str]:
    code = runner.run(check_code(key, key.lesson.starter))
    if code.status == PASSED:
        yield "the starter passes, but it must fail"
    elif code.cases_right:
        yield "the starter gets some cases right, and would score: raise NotImplementedError in it"
    elif code.is_broken and not code.problems[0].message.startswith("Add the parameters"):
        yield f"the starter is broken: {code.problems[0].message}"


def first_test_faults(runner: Runner, key: AnswerKey) -> Iterator[str]:
    report = runner.run(check(key, key.lesson.supplied_work(key.lesson.solution)))
    for problem in report.rules.problems:
        yield f"the reference breaks a rule: {problem.message}"
    for problem in report.tests.problems:
        yield f"the first test does not pass: {problem.message}"
    if report.mistakes.status == PASSED:
        yield "the first test leaves no mistake for the learner to catch"


def mistake_faults(runner: Runner, key: AnswerKey, name: str) -> Iterator[str]:
    lesson = key.lesson
    rules = [rule for rule in lesson.exercise.rules if name in (m.name for m in rule.mistakes)]
    code = runner.run(check_code(key, lesson.source(name), explained=False))
    if sum(mistake.name == name for rule in rules for mistake in rule.mistakes) > 1:
        yield f"two mistakes are named {name!r}"
    elif code.is_broken:
        yield f"the mistake {name!r} does not load: {code.problems[0].message}"
    elif code.problems and code.problems[0].expected is None:
        yield f"the mistake {name!r} hangs or crashes: {in_words(code.problems[0])}"
    elif not any(dedented(case) in code.wrong_cases for case in rules[0].cases):
        yield f"the mistake {name!r} is not exposed by any written case of its rule"


def uncatchable_mistakes(runner: Runner, key: AnswerKey) -> Iterator[str]:
    """Prove that a learner can pass, by making a test of each mistake's last hint."""
    lesson = key.lesson
    tests = [
        "import pytest\nfrom decimal import Decimal\nfrom fractions import Fraction",
        f"from {lesson.id} import {', '.join(lesson.exercise.names)}",
    ]
    for number, mistake in enumerate(lesson.mistakes_to_catch):
        if exposed := runner.run(exposure(key, mistake)):
            tests.append(f"def test_{number}():\n{indent(exposed.as_test(), '    ')}")
    work = lesson.supplied_work(lesson.solution) | {lesson.test_file: "\n".join(tests).encode()}
    report = runner.run(check(key, work))
    for problem in report.tests.problems:
        yield f"a written case does not work as a test: {problem.message}"
    for mistake in report.mistakes.missed:
        yield f"the mistake {mistake!r} is not caught by a test of its own written case"
