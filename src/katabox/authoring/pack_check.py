"""Finding every fault in a pack's katas, so that no learner meets one."""

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from doctest import DocTestParser
from functools import partial
from inspect import getattr_static, isfunction, signature
from keyword import iskeyword
from textwrap import indent
from typing import NamedTuple

from katabox.errors import InputError
from katabox.exercise import Mistake, Rule
from katabox.feedback.checker import check, check_code
from katabox.feedback.report import PASSED, Problem
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.differences import difference_in, exposure
from katabox.judge.findings import Kind
from katabox.packs import Kata
from katabox.packs.lesson import CODE_BLOCK, Lesson, dedented, lesson_of
from katabox.protocol.values import shortened
from katabox.protocol.work import is_test_file
from katabox.runners.native.local import local_runner
from katabox.runners.native.runner import Runner
from katabox.sandbox.cases import Implementation

from .case_faults import case_faults

IN_WORDS = {str: "text", Rule: "Rule(...)", Mistake: "Mistake(...)"}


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
            return Findings(faults if missing_files(kata) else [*faults, str(error)], [])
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


def missing_files(kata: Kata) -> list[str]:
    given = [f"start/{kata.id}.py", f"start/test_{kata.id}.py"]
    needed = ("kata.toml", "statement.md", "solution.py", "exercise.py", *given)
    return [name for name in needed if not kata.has(name)]


def layout_faults(kata: Kata) -> Iterator[str]:
    yield from (f"{name} is missing" for name in missing_files(kata))
    is_a_name = kata.id.isidentifier() and kata.id.islower() and not iskeyword(kata.id)
    if not is_a_name or kata.id in sys.stdlib_module_names or is_test_file(f"{kata.id}.py"):
        yield "its folder needs a lower-case name, with underscores, that no Python module has"
    try:
        if kata.has("kata.toml") and not kata.summary:
            yield "kata.toml needs a summary"
    except ValueError as error:
        yield str(error)


def form_faults(lesson: Lesson) -> list[str]:
    """Find parts of `exercise.py` that are the wrong kind of value. Other checks rely on them."""
    try:
        exercise = lesson.exercise
    except SystemExit:
        return [f"{lesson.id}/exercise.py does not load: it exits"]
    faults = [*list_faults("`rules`", exercise.rules, Rule)]
    for rule in () if faults else exercise.rules:
        faults += rule_faults(rule)
    for field in ("names", "forbidden", "opaque"):
        faults += list_faults(f"`{field}`", getattr(exercise, field), str)
    for field in ("allows", "several_answers"):
        given = getattr(exercise, field)
        if not is_table(given) or not all(map(callable, given.values())):
            faults.append(f"`{field}` must be a dictionary from names to functions")
    return faults if exercise.names else [*faults, "`names` is empty"]


def rule_faults(rule: Rule) -> Iterator[str]:
    of_it = f"of the rule {rule.says!r}"
    for field in ("says", "try_with"):
        if not isinstance(getattr(rule, field), str):
            yield f"`{field}` {of_it} must be text"
    yield from list_faults(f"`cases` {of_it}", rule.cases, str)
    faults = list(list_faults(f"`mistakes` {of_it}", rule.mistakes, Mistake))
    yield from faults or (fault for each in rule.mistakes for fault in edit_faults(each))


def edit_faults(mistake: Mistake) -> Iterator[str]:
    of_it = f"of the mistake {mistake.name!r}"
    for field in ("name", "append"):
        if not isinstance(getattr(mistake, field), str):
            yield f"`{field}` {of_it} must be text"
    if not is_table(mistake.replace) or not all(
        isinstance(new, str) for new in mistake.replace.values()
    ):
        yield f"`replace` {of_it} must be a dictionary from old text to new text"


def is_table(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)


def list_faults(what: str, items: object, kind: type) -> Iterator[str]:
    if isinstance(items, str) or not isinstance(items, Collection):
        yield f"{what} must be a list, in square brackets"
    elif strays := [item for item in items if not isinstance(item, kind)]:
        yield f"{what} must hold only {IN_WORDS[kind]}, but has {shortened(repr(strays[0]))}"


def in_words(problem: Problem) -> str:
    return f"{problem.message!s} {problem.example or ''}".strip()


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
            value = shortened(example.want.strip()) or "None"
            is_right = seen.raised[:1] == (raised,) if raised or seen.raised else value == seen.text
            if not is_right:
                claim = f"raises {raised}" if raised else value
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
    elif code.is_broken and code.problems[0].kind is not Kind.NO_PARAMETERS:
        yield f"the starter is broken: {code.problems[0].message!s}"


def first_test_faults(runner: Runner, key: AnswerKey) -> Iterator[str]:
    report = runner.run(check(key, key.lesson.supplied_work(key.lesson.solution)))
    for problem in report.rules.problems:
        yield f"the reference breaks a rule: {problem.message!s}"
    for problem in report.tests.problems:
        yield f"the first test does not pass: {problem.message!s}"
    if report.mistakes.status == PASSED:
        yield "the first test leaves no mistake for the learner to catch"


def mistake_faults(runner: Runner, key: AnswerKey, name: str) -> Iterator[str]:
    lesson = key.lesson
    rules = [rule for rule in lesson.exercise.rules if name in (m.name for m in rule.mistakes)]
    code = runner.run(check_code(key, lesson.source(name), explained=False))
    if sum(mistake.name == name for rule in rules for mistake in rule.mistakes) > 1:
        yield f"two mistakes are named {name!r}"
    elif code.is_broken:
        yield f"the mistake {name!r} does not load: {code.problems[0].message!s}"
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
        yield f"a written case does not work as a test: {problem.message!s}"
    for mistake in report.mistakes.missed:
        yield f"the mistake {mistake!r} is not caught by a test of its own written case"


def weaknesses(key: AnswerKey) -> Asking[list[str]]:
    """Find ways in which a kata that works would still let weak tests pass."""
    rules = key.lesson.exercise.rules
    bare = [rule for rule in rules if not any(mistake.needs_test for mistake in rule.mistakes)]
    found = [f"no test needs to cover the rule {rule.says!r}: give it a mistake" for rule in bare]
    return found + (yield from surviving_constants(key))


def is_one_call(case: str) -> bool:
    (first, *others) = ast.parse(case).body
    call = first.value if isinstance(first, ast.Expr) and not others else None
    return isinstance(call, ast.Call) and isinstance(call.func, ast.Name)


def surviving_constants(key: AnswerKey) -> Asking[list[str]]:
    """Find a function whose every mistake is caught by tests that all expect one answer."""
    mistakes = key.lesson.mistakes_to_catch
    yield from key.learn(mistakes, key.cases)
    calls: dict[tuple[str, str], list[str]] = defaultdict(list)
    for case in key.cases:
        if is_one_call(case) and not (seen := key.expected(case)[0]).raised:
            calls[case.partition("(")[0], seen.text].append(case)

    def is_caught(mistake: str, cases: list[str]) -> bool:
        return any(difference_in(key, case, key.observations[mistake][case]) for case in cases)

    found = []
    for name in key.lesson.exercise.names:
        answers = {answer: cases for (called, answer), cases in calls.items() if called == name}
        others = [case for case in key.cases if f"{name}(" not in case]
        left = [m for m in mistakes if m not in key.faulty and not is_caught(m, others)]
        for answer, cases in answers.items():
            if len(answers) > 1 and all(is_caught(mistake, cases) for mistake in left):
                found.append(
                    f"tests can catch every mistake and still pass on a {name} that always gives "
                    f"{answer}: add a mistake that only another answer exposes"
                )
                break
    return found
