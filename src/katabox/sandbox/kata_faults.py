"""Faults that only running a kata's reference shows, so they are looked for in its sandbox."""

import ast
import builtins
import dis
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from doctest import DocTestParser
from functools import wraps
from inspect import getattr_static, isfunction, signature
from itertools import count
from types import ModuleType, TracebackType
from typing import Any

from katabox.packs.lesson import CODE_BLOCK, Lesson, holds
from katabox.protocol.events import Inspected
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.observations import Seen, is_test
from katabox.protocol.program import Output
from katabox.protocol.values import NOT_PLAIN, is_error_class, shortened

from .cases import INPUT_ERRORS, Implementation
from .shaking import OTHER_HASHES, backwards, later, on_another_day, shaken
from .solutions import Solutions

OTHER_SEEDS = 4
NOT_METHODS = ("__class_getitem__", "__init_subclass__", "__dict__")
PACKAGES = ("numpy", "pandas", "scipy", "sympy")  # Not standard, but worth forbidding.
CHANCE_MODULES = (b"random", b"secrets", b"uuid", b"time")


def inspected(solutions: Solutions) -> Inspected:
    faults: list[str] = []
    for find in (statement_faults, setting_faults, case_faults):
        solutions.begin_step()
        solutions.tidy()
        try:
            faults += find(solutions)
        except ValueError as error:  # Also doctest's, for a statement that it cannot read.
            faults.append(str(error))
    return Inspected(tuple(faults), tuple(unsteady_cases(solutions)))


def unsteady_cases(solutions: Solutions) -> list[str]:
    """Find the cases whose answers change with other luck, or with sets in another order."""
    lesson, usual = solutions.lesson, solutions.prepare
    cases = [*solutions.passing_tests([]), *(c for c in lesson.all_cases() if not is_test(c))]
    seeds = count()

    def with_other_luck() -> None:
        usual()
        random.seed(next(seeds))
        solutions.guards.seeds = count(next(seeds) * 1000)

    def run(variant: Lesson) -> list[list[Seen]]:
        solutions.begin_step()
        return solutions.seen(variant, cases)

    first = run(lesson)
    others = [run(solutions.with_solution(shaken(lesson.solution, backwards) + OTHER_HASHES))]
    modules = (data for name, data in lesson.given_files.items() if name.endswith(".py"))
    sources = [lesson.solution.encode(), *modules]
    if any(word in source for word in CHANCE_MODULES for source in sources):
        solutions.prepare = with_other_luck
        with on_another_day():
            others += [run(lesson) for _ in range(OTHER_SEEDS)]
        solutions.prepare = usual
    if "datetime" in lesson.solution:
        others.append(run(solutions.with_solution(shaken(lesson.solution, later))))
    return [
        case
        for case, expected, *seen in zip(cases, first, *others, strict=True)
        if not all(all(map(Seen.agrees_with, lines, expected)) for lines in seen)
    ]


def statement_faults(solutions: Solutions) -> Iterator[str]:
    lesson = solutions.lesson
    if not lesson.exercise.strict:  # Its examples are the teacher's own words, and are not cases.
        return
    reference = Implementation(lesson.module(), lesson.exercise.names, lesson.terms)
    if not (lesson.statement_cases() or lesson.is_program or lesson.exercise.tests):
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
            if isinstance(seen.value, Output):  # It may be shown as it is printed.
                is_right |= seen.value == example.want
            if not is_right:
                claim = f"raises {raised}" if raised else value
                advice = (
                    " Show an error under a Traceback line." if seen.raised and not raised else ""
                )
                yield f"for {line} the statement has: {claim}. The reference: {seen}.{advice}"


def setting_faults(solutions: Solutions) -> Iterator[str]:
    """Find the slips in `exercise.py` that would otherwise just have no effect."""
    exercise, reference = solutions.lesson.exercise, solutions.lesson.module()
    for name in exercise.forbidden:
        first = name.partition(".")[0]
        if not (hasattr(builtins, first) or first in (*sys.stdlib_module_names, *PACKAGES)):
            yield f"`forbidden` has {name}, which is no built-in or standard module"
    for field in ("opaque", "prints"):
        for key in getattr(exercise, field):
            if key not in exercise.names:
                yield f"`{field}` has {key}, which is not in `names`"
    predicates = [
        (field, key, predicate)
        for field in ("allows", "counts", "several_answers")
        for key, predicate in (getattr(exercise, field) or {}).items()
    ]
    for field, key, predicate in predicates:
        name, _, method = key.partition(".")
        owner = getattr(reference, name) if name in exercise.names else None
        function = getattr(owner, method, None) if method else owner
        if not callable(function):
            yield f"`{field}` has {key}, which the kata does not define"
            continue
        if solutions.lesson.is_program:  # It takes any number of lines.
            continue
        has_self = bool(method) and isfunction(getattr_static(owner, method))
        given = len(signature(function).parameters) - has_self
        try:
            signature(predicate).bind(*range(given))
        except TypeError:
            yield f"the function given for {key} must take {given} argument(s), without self"


def case_faults(solutions: Solutions) -> Iterator[str]:
    """Find the first case of each kind that would check nothing, or demand too much."""
    lesson = solutions.lesson
    outside: list[str] = []
    open_calls: list[str] = []
    reference = Implementation(
        limited(lesson, outside.append, open_calls.append),
        lesson.exercise.names,
        lesson.terms,
        describe=lambda error: accident(error, lesson),
    )
    faults: dict[str, str] = {}
    for case in (case for case in lesson.all_cases() if not is_test(case)):
        outside.clear()
        open_calls.clear()
        solutions.prepare()
        solutions.tidy()
        seen = reference.run(case)
        if outside:
            faults.setdefault(f"calls {outside[0]} with arguments that `allows` refuses", case)
        elif open_calls and is_one_call_of(case, open_calls[0]) and not seen[0].raised:
            fault = "demands one answer, where `several_answers` allows more: state the property"
            faults.setdefault(fault, case)
        elif other := fault_in(seen):
            faults.setdefault(other, case)
    yield from (f"a case {fault}: {case}" for fault, case in list(faults.items())[:5])


def is_one_call_of(case: str, name: str) -> bool:
    (first, *others) = ast.parse(case).body
    call = first.value if isinstance(first, ast.Expr) and not others else None
    return isinstance(call, ast.Call) and ast.unparse(call.func) == name


def fault_in(seen: list[Seen]) -> str | None:
    for error_info in filter(None, (line.error_info for line in seen)):
        if error_info.error in (kind.__name__ for kind in INPUT_ERRORS):
            return f"does not fit the reference, since {error_info.message}"
        if error_info.error == "NameError":
            return "uses a name that is not in `names`"
        return f"fails on the reference by accident, with {error_info.error} ({error_info.message})"
    if not any(line.raised or line.value is not NOT_PLAIN for line in seen):
        return "compares nothing, since no line gives a plain value"
    return None


def accident(error: Exception, lesson: Lesson) -> ErrorInfo | None:
    """Describe an error that the reference did not mean: any solution would "agree" with it."""
    innermost = error.__traceback__
    while innermost and innermost.tb_next:
        innermost = innermost.tb_next
    assert innermost
    doing, file = instruction_at(innermost), innermost.tb_frame.f_code.co_filename
    names = {kind.__name__ for kind in type(error).__mro__} - {"Exception", "BaseException"}
    is_a_slip = isinstance(error, NameError) or (
        file == "<case>" and doing in ("LOAD_ATTR", "LOAD_METHOD")
    )
    is_a_slip |= isinstance(error, TypeError) and is_about_arguments(str(error))
    is_meant = doing in ("RAISE_VARARGS", "RERAISE", "STORE_ATTR") or any(
        name in lesson.statement for name in names
    )
    if (
        is_meant
        and not isinstance(error, INPUT_ERRORS)
        and not (is_a_slip and doing != "RAISE_VARARGS")
    ):
        return None
    return ErrorInfo(Cause.ERROR, type(error).__name__, str(error))


def instruction_at(trace: TracebackType) -> str:
    before = (i for i in dis.get_instructions(trace.tb_frame.f_code) if i.offset <= trace.tb_lasti)
    return [*before][-1].opname


def is_about_arguments(message: str) -> bool:
    return "positional argument" in message or "keyword argument" in message


def limited(
    lesson: Lesson, on_outside: Callable[[str], None], on_open: Callable[[str], None]
) -> ModuleType:
    """Return the reference, reporting a case's calls that are not allowed or have many answers."""
    module, depth = lesson.module(), [0]

    def guarded(key: str, function: Any, skipped: int) -> Any:
        allows, several = lesson.exercise.allows.get(key), lesson.exercise.several_answers.get(key)

        def call(*arguments: Any, **keywords: Any) -> Any:
            if (allows or several) and not depth[0]:
                with suppress(TypeError):  # The call itself will show that.
                    bound = signature(function).bind(*arguments, **keywords)
                    bound.apply_defaults()
                    if allows and not holds(allows, bound.args[skipped:]):
                        on_outside(key)
                    if several and holds(several, bound.args[skipped:]):
                        on_open(key)
            depth[0] += 1  # What the kata asks of itself is its own affair.
            try:
                return function(*arguments, **keywords)
            finally:
                depth[0] -= 1

        return wraps(function)(call)

    for name in lesson.exercise.names:
        value = getattr(module, name)
        if isinstance(value, type) and not is_error_class(value):
            for key, member, function in methods_of(name, value):
                static = getattr_static(value, member)
                wrapper = guarded(
                    key, function, member == "__new__" or not isinstance(static, staticmethod)
                )
                is_bare = static is function
                setattr(value, member, wrapper if is_bare else type(static)(wrapper))
        elif callable(value) and not isinstance(value, type):
            setattr(module, name, guarded(name, value, skipped=0))
    return module


def methods_of(name: str, kind: type) -> list[tuple[str, str, Any]]:
    """Return each method's key in `allows`, its name and its plain function."""
    found = []
    for member in dir(kind):
        static = getattr_static(kind, member)
        function = getattr(static, "__func__", static)
        if hasattr(function, "__code__") and member not in NOT_METHODS:
            is_maker = member == "__init__" or (member == "__new__" and issubclass(kind, tuple))
            found.append((name if is_maker else f"{name}.{member}", member, function))
    return found
