"""Cases that would check nothing, or demand too much."""

import dis
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from inspect import getattr_static, signature
from types import ModuleType, TracebackType
from typing import Any

from katabox.packs.lesson import Lesson, holds
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.observations import Seen
from katabox.protocol.values import NOT_PLAIN, is_error_class
from katabox.sandbox.cases import Implementation


def case_faults(lesson: Lesson) -> Iterator[str]:
    """Find the first case of each kind."""
    outside: list[str] = []
    reference = Implementation(
        limited(lesson, outside.append),
        lesson.exercise.names,
        describe=lambda error: accident(error, lesson),
    )
    faults: dict[str, str] = {}
    for case in lesson.all_cases():
        outside.clear()
        seen = reference.run(case)
        if outside:
            faults.setdefault(f"calls {outside[0]} with arguments that `allows` refuses", case)
        elif fault := fault_in(seen):
            faults.setdefault(fault, case)
    yield from (f"a case {fault}: {case}" for fault, case in list(faults.items())[:5])


def fault_in(seen: list[Seen]) -> str | None:
    for error_info in filter(None, (line.error_info for line in seen)):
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
    if is_meant and not (is_a_slip and doing != "RAISE_VARARGS"):
        return None
    return ErrorInfo(Cause.ERROR, type(error).__name__, str(error))


def instruction_at(trace: TracebackType) -> str:
    before = (i for i in dis.get_instructions(trace.tb_frame.f_code) if i.offset <= trace.tb_lasti)
    return [*before][-1].opname


def is_about_arguments(message: str) -> bool:
    return "positional argument" in message or "keyword argument" in message


def limited(lesson: Lesson, on_outside: Callable[[str], None]) -> ModuleType:
    """Return the reference, reporting each call of a case's that the exercise does not allow."""
    module, depth = lesson.module(), [0]

    def guarded(key: str, function: Any, skipped: int) -> Any:
        allows = lesson.exercise.allows.get(key)

        def call(*arguments: Any, **keywords: Any) -> Any:
            if allows and not depth[0]:
                with suppress(TypeError):  # The call itself will show that.
                    bound = signature(function).bind(*arguments, **keywords)
                    bound.apply_defaults()
                    if not holds(allows, bound.args[skipped:]):
                        on_outside(key)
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
        if hasattr(function, "__code__") and member not in (
            "__class_getitem__",
            "__init_subclass__",
        ):
            is_maker = member == "__init__" or (member == "__new__" and issubclass(kind, tuple))
            found.append((name if is_maker else f"{name}.{member}", member, function))
    return found
