"""Whether a learner's module has the kata's names, taking the right number of arguments."""

import re
from inspect import getattr_static, isfunction, signature
from types import ModuleType
from typing import Any

from katabox.packs.lesson import Lesson
from katabox.practice.values import is_error_class


def interface_problems(lesson: Lesson, module: ModuleType) -> list[str]:
    reference, problems = lesson.module(), []
    for name in lesson.exercise.names:
        if not hasattr(module, name):
            problems.append(missing_name(lesson, module, name))
        elif problem := wrong_shape(name, getattr(reference, name), getattr(module, name)):
            problems.append(problem)
        elif isinstance(kind := getattr(reference, name), type):
            problems += wrong_methods(lesson, kind, getattr(module, name))
    return problems


def wrong_methods(lesson: Lesson, reference: type, own: type) -> list[str]:
    problems = []
    for name in dict.fromkeys(re.findall(r"def ([a-z]\w*)\(self", lesson.starter)):
        theirs, mine = getattr(reference, name, None), getattr_static(own, name, None)
        if isfunction(theirs) and isfunction(mine) and wrong_shape(name, theirs, mine):
            wanted = ", ".join(signature(theirs).parameters)
            problems.append(f"The method {name} needs the parameters ({wanted}). Is self missing?")
    return problems


def missing_name(lesson: Lesson, module: ModuleType, name: str) -> str:
    from difflib import get_close_matches

    others = {
        other.lower(): other
        for other, value in vars(module).items()
        if callable(value)
        and getattr(value, "__module__", None) == module.__name__
        and other not in lesson.exercise.names
        and f" {other}" not in lesson.starter
    }
    near = get_close_matches(name.lower(), others, n=1, cutoff=0 if len(others) == 1 else 0.5)
    if near:
        found = others[near[0]]
        return f"{lesson.code_file} has {found} but no {name}: did you mean {name}? Rename it."
    return f"{lesson.code_file} has no {name}. Define it, with exactly that name."


def wrong_shape(name: str, reference: Any, own: Any) -> str | None:
    if is_error_class(reference):
        base = next(kind for kind in reference.__mro__ if kind.__module__ == "builtins")
        is_right = isinstance(own, type) and issubclass(own, base)
        return None if is_right else f"{name} must be a kind of {base.__name__}: inherit from it."
    if not callable(reference):
        return None
    if not callable(own):
        return f"{name} is not a function or class any more: is that name used for a variable too?"
    wanted = len(signature(reference).parameters)
    try:
        parameters = signature(own)
    except ValueError:  # Some built-in types have none to read.
        return None
    try:
        parameters.bind(*range(wanted))
    except TypeError:
        if not parameters.parameters:
            return f"Add the parameters to {name}: the statement's examples show what it is given."
        return (
            f"{name} has the wrong number of parameters: it is given {wanted} by position, "
            f"but its parameters are ({', '.join(parameters.parameters)})."
        )
    return None
