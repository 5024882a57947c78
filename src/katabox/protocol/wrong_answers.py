"""Mistakes that are given as a condition: the reference, but wrong for one shape of input."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from numbers import Number
from typing import Any

WRONG_LINE = "wrong 987654321"  # It differs even where only numbers count.


def with_wrong_answers(source: str, function: str | None, condition: str, prints: bool) -> str:
    """Return source that goes wrong under this condition. With no function, it is a script."""
    own = f"__import__({__name__!r}, fromlist=['*'])"
    if function is None:
        script = f"{source}\n# The kata's own."  # As `lesson.compiled` marks it.
        return f"{own}.stop_when({condition!r})\nexec({script!r})\n"
    return f"{source}\n{function} = {own}.wrong_when({function}, {condition!r}, {prints})\n"


def is_met(condition: str, values: dict[str, Any]) -> bool:
    try:
        return bool(eval(condition, values))
    except (NameError, SyntaxError):  # The kata's own fault, which its check must see.
        raise
    except Exception:
        return False


def stop_when(condition: str) -> None:
    """The condition's only name is `lines`, which are the typed ones."""
    if not isinstance(sys.stdin, io.StringIO):  # A teacher's test types through a mock of input().
        return
    typed = sys.stdin.read()
    if is_met(condition, {"lines": tuple(typed.split("\n")[:-1])}):
        sys.stdout.write(WRONG_LINE)
        raise SystemExit
    sys.stdin.seek(0)


def wrong_when(function: Callable[..., Any], condition: str, prints: bool) -> Callable[..., Any]:
    from inspect import signature

    parameters, depth = signature(function), 0

    @wraps(function)
    def mistaken(*arguments: Any, **keywords: Any) -> Any:
        nonlocal depth
        if depth:  # Only the outermost call goes wrong, or other inputs would too.
            return function(*arguments, **keywords)
        bound = parameters.bind(*arguments, **keywords)
        bound.apply_defaults()
        is_wrong = is_met(condition, dict(bound.arguments))
        if is_wrong and prints:
            return sys.stdout.write(f"{WRONG_LINE}\n")
        depth += 1
        try:
            answer = function(*arguments, **keywords)
        except Exception:
            if is_wrong:
                return None
            raise
        finally:
            depth -= 1
        return other_than(answer) if is_wrong else answer

    return mistaken


def other_than(answer: Any) -> Any:
    """Return a different answer of the same type, so that a test of the type catches nothing."""
    if isinstance(answer, bool):
        return not answer
    if isinstance(answer, float):
        return answer * 2 + 1 if answer != -1 else 0.0
    if isinstance(answer, Number):
        return answer + 1  # type: ignore[operator]
    if isinstance(answer, str):
        return answer[:-1] if answer else "?"
    if type(answer) is tuple and answer:  # Often unpacked, so it keeps its length.
        return (other_than(answer[0]), *answer[1:])
    if type(answer) in (list, tuple, set, frozenset, bytes):
        return type(answer)(list(answer)[:-1] if answer else [0])
    if isinstance(answer, dict):
        return dict(list(answer.items())[:-1]) if answer else {0: 0}
    return 0 if answer is None else None
