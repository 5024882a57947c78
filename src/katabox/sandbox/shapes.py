"""The shape of each of the kata's names in a solution: what it is, and what it can be given."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any

from katabox.protocol.facts import Parameters, Shape
from katabox.protocol.values import is_error_class

ANY_NUMBER = 1000
HAS_STAR_ARGS, HAS_STAR_KEYWORDS = 4, 8  # Flags of a code object.


def shapes_in(module: object, names: Sequence[str]) -> dict[str, Shape]:
    return {name: shape_of(getattr(module, name)) for name in names if hasattr(module, name)}


def shape_of(value: Any) -> Shape:
    if is_error_class(value):
        bases = tuple(kind.__name__ for kind in value.__mro__ if kind.__module__ == "builtins")
        return Shape(True, None, bases, {})
    members = [vars(kind) for kind in reversed(value.__mro__)] if isinstance(value, type) else []
    methods = {
        name: parameters
        for inherited in members
        for name, member in inherited.items()
        if name[0] != "_" and type(member) is FunctionType and (parameters := parameters_of(member))
    }
    return Shape(callable(value), parameters_of(value) if callable(value) else None, (), methods)


def parameters_of(function: Any) -> Parameters | None:
    if type(function) is FunctionType and not vars(function):
        code = function.__code__  # The usual case, read without importing `inspect`.
        if not (code.co_kwonlyargcount or code.co_flags & (HAS_STAR_ARGS | HAS_STAR_KEYWORDS)):
            count = code.co_argcount
            fewest = count - len(function.__defaults__ or ())
            return Parameters(code.co_varnames[:count], fewest, count)
    from inspect import signature

    try:
        found = signature(function).parameters.values()
    except (TypeError, ValueError):  # Some built-in types have none to read.
        return None
    positional = [p for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    most = ANY_NUMBER if any(p.kind is p.VAR_POSITIONAL for p in found) else len(positional)
    if any(p.kind is p.KEYWORD_ONLY and p.default is p.empty for p in found):
        most = -1
    fewest = sum(p.default is p.empty for p in positional)
    return Parameters(tuple(p.name for p in found), fewest, most)
