"""Finding every fault in a pack's katas, so that no learner meets one."""

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from keyword import iskeyword
from textwrap import indent
from typing import NamedTuple

from katabox.errors import InputError
from katabox.exercise import Mistake, Rule
from katabox.feedback.checker import check, check_code
from katabox.feedback.problems import problem_in_code
from katabox.feedback.report import PASSED, Problem, Report
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, ask
from katabox.judge.differences import difference_in, exposure
from katabox.judge.findings import Flaw, Kind, WrongCase
from katabox.judge.verdicts import judge_code
from katabox.packs import Kata
from katabox.packs.lesson import Lesson, dedented, lesson_of
from katabox.packs.pack import HELPER
from katabox.protocol.events import Inspected
from katabox.protocol.observations import is_test
from katabox.protocol.requests import InspectKata, Request
from katabox.protocol.values import shortened
from katabox.protocol.work import is_test_file

UNSTEADY = "depends on chance or on the order of a set, so state its property or drop it"
NOTHING_LEFT = "the first test leaves no mistake for the learner to catch"
IN_WORDS = {str: "text", Rule: "Rule(...)", Mistake: "Mistake(...)"}


class Findings(NamedTuple):
    faults: list[str]
    warnings: list[str]


class FaultOfAMistake(str):
    """A fault that goes if the mistake is dropped."""

    mistake: str


def fault_of(mistake: str, words: str) -> str:
    fault = FaultOfAMistake(f"the mistake {mistake!r} {words}")
    fault.mistake = mistake
    return fault


def kata_faults(kata: Kata) -> list[str]:
    return findings_in(kata).faults


def findings_in(kata: Kata) -> Findings:
    from katabox.runners.native.local import local_runner

    with local_runner(for_many=True) as runner:
        try:
            return runner.run(findings_of(kata))
        except InputError as error:  # The runner raises what a sandbox says of the kata.
            return Findings([*layout_faults(kata), str(error)], [])


def findings_of(kata: Kata) -> Asking[Findings]:
    """All of the kata's solutions and cases run in sandboxes, never in the caller's folder."""
    faults = list(layout_faults(kata))
    try:
        key = AnswerKey(lesson_of(kata))
        if malformed := form_faults(key.lesson):
            return Findings([*faults, *malformed], [])
    except (InputError, FileNotFoundError) as error:
        return Findings(faults if missing_files(kata) else [*faults, str(error)], [])
    reference = yield from check_code(key, key.lesson.solution)
    faults += [f"the reference does not pass: {in_words(p)}" for p in reference.problems]
    if reference.is_broken:
        return Findings(faults, [])
    if not key.cases:
        return Findings([*faults, "it has no cases"], [])
    inspection = yield from inspected(key)
    faults += inspection.faults
    faults += [f"the answer to a case {UNSTEADY}: {case}" for case in inspection.unsteady[:3]]
    faults += yield from starter_faults(key)
    unfit = []
    for name in key.lesson.mistakes:
        unfit += yield from mistake_faults(key, name)
    if unfit:  # No test can be tried on a mistake that does not load.
        return Findings(list(dict.fromkeys([*faults, *unfit])), [])
    first_test = yield from check(key, key.lesson.supplied_work(key.lesson.solution))
    faults += first_test_faults(key, first_test)
    if faults := faults or (yield from uncatchable_mistakes(key)):
        return Findings(list(dict.fromkeys(faults)), [])
    is_too_strong = first_test.mistakes.status == PASSED and bool(first_test.mistakes.total)
    return Findings([], [NOTHING_LEFT] * is_too_strong + (yield from weaknesses(key)))


def inspected(key: AnswerKey) -> Asking[Inspected]:
    transcript = yield from ask(Request(key.bench, InspectKata()))
    return next(event for event in transcript.events if isinstance(event, Inspected))


def unsteady_cases(key: AnswerKey) -> Asking[list[str]]:
    """Return the cases whose answers depend on chance, or on the order of a set."""
    return list((yield from inspected(key)).unsteady)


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
    for field in ("names", "forbidden", "opaque", "tests", "prints", "inputs", "dropped"):
        faults += list_faults(f"`{field}`", getattr(exercise, field), str)
    for field in ("allows", "several_answers", "counts"):
        given = getattr(exercise, field)
        if given is None and field == "counts":
            continue
        if not is_table(given) or not all(map(callable, given.values())):
            faults.append(f"`{field}` must be a dictionary from names to functions")
    if lesson.is_program and list(exercise.names) != ["run"]:
        faults.append('the `names` of a program must be ["run"]')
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
    meanings = {"replace": "old text to new text", "when": "a name to a condition, as text"}
    for field, meaning in meanings.items():
        table = getattr(mistake, field)
        if not is_table(table) or not all(isinstance(new, str) for new in table.values()):
            yield f"`{field}` {of_it} must be a dictionary from {meaning}"


def is_table(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)


def list_faults(what: str, items: object, kind: type) -> Iterator[str]:
    if isinstance(items, str) or not isinstance(items, Collection):
        yield f"{what} must be a list, in square brackets"
    elif strays := [item for item in items if not isinstance(item, kind)]:
        yield f"{what} must hold only {IN_WORDS[kind]}, but has {shortened(repr(strays[0]))}"


def in_words(problem: Problem) -> str:
    return f"{problem.message!s} {problem.example or ''}".strip()


def starter_faults(key: AnswerKey) -> Asking[list[str]]:
    code = yield from check_code(key, key.lesson.starter, explained=False)
    if code.status == PASSED:
        return ["the starter passes, but it must fail"]
    if code.cases_right:
        return ["the starter would score, since it hangs or crashes after some right answers"]
    is_to_be_finished = (
        not key.lesson.exercise.strict or code.problems[0].kind is Kind.NO_PARAMETERS
    )
    if code.is_broken and (code.problems[0].kind is Kind.NOT_IMPORTED or not is_to_be_finished):
        return [f"the starter is broken: {code.problems[0].message!s}"]
    return []


def first_test_faults(key: AnswerKey, report: Report) -> list[str]:
    faults = [f"the reference breaks a rule: {p.message!s}" for p in report.rules.problems]
    faults += [f"the first test does not pass: {p.message!s}" for p in report.tests.problems]
    if report.mistakes.status == PASSED and key.lesson.exercise.strict:
        faults.append(NOTHING_LEFT)
    return faults


def mistake_faults(key: AnswerKey, name: str) -> Asking[list[str]]:
    lesson = key.lesson
    rules = [rule for rule in lesson.exercise.rules if name in (m.name for m in rule.mistakes)]
    if sum(mistake.name == name for rule in rules for mistake in rule.mistakes) > 1:
        return [f"two mistakes are named {name!r}"]
    try:
        source = lesson.source(name)
    except InputError as error:
        return [str(error)]
    code = yield from judge_code(key, source, explained=False)
    first = code.problems[0] if code.problems else None
    if first and code.is_broken:
        return [fault_of(name, f"does not load: {problem_in_code(first).message!s}")]
    if isinstance(first, WrongCase) and first.flaw in (Flaw.ACCIDENT, Flaw.UNWRITTEN):
        return [fault_of(name, f"hangs or crashes: {in_words(problem_in_code(first))}")]
    if not any(dedented(case) in code.wrong_cases for case in rules[0].cases):
        return [fault_of(name, "is not exposed by any written case of its rule")]
    return []


def uncatchable_mistakes(key: AnswerKey) -> Asking[list[str]]:
    """Prove that a learner can pass, by making a test of each mistake's last hint."""
    lesson = key.lesson
    tests = [
        "import pytest\nfrom decimal import Decimal\nfrom fractions import Fraction",
        f"from {lesson.tested_module} import {', '.join(lesson.exercise.names)}",
        "from program import printed" if HELPER in lesson.given_files else "",
    ]
    borrowed: dict[str, bytes] = {}
    for number, mistake in enumerate(lesson.mistakes_to_catch):
        exposed = yield from exposure(key, mistake)
        if exposed and exposed.lesson:  # One of the teacher's tests, which may need its own file.
            borrowed = teachers_tests(lesson)
        elif exposed:
            tests.append(f"def test_{number}():\n{indent(exposed.as_test(), '    ')}")
    work = lesson.supplied_work(lesson.solution) | {lesson.test_file: "\n".join(tests).encode()}
    if not lesson.mistakes_to_catch:
        return []
    report = yield from check(key, work | borrowed)
    return [
        *(f"a written case does not work as a test: {p.message!s}" for p in report.tests.problems),
        *(
            fault_of(mistake, "is not caught by a test of its own written case")
            for mistake in report.mistakes.missed
        ),
    ]


def teachers_tests(lesson: Lesson) -> dict[str, bytes]:
    """Return the teacher's files, with their tests under names that a learner's could have."""
    names = {file: f"test_{lesson.id}_{n}.py" for n, file in enumerate(lesson.exercise.tests)}
    return {names.get(file, file): content for file, content in lesson.hidden_files.items()}


def weaknesses(key: AnswerKey) -> Asking[list[str]]:
    """Find ways in which a kata that works would still let weak tests pass."""
    exercise = key.lesson.exercise
    rules = exercise.rules if exercise.strict else exercise.rules[1:]  # The first is the task.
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
    if all(map(is_test, key.cases)):
        return []
    yield from key.learn(mistakes, key.cases)
    calls: dict[tuple[str, str], list[str]] = defaultdict(list)
    for case in key.cases:
        if not is_test(case) and is_one_call(case) and not (seen := key.expected(case)[0]).raised:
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
