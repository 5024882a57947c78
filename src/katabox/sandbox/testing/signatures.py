"""Turning a call made to a learner's signature into one that the reference accepts."""

from collections.abc import Iterable
from functools import cached_property
from inspect import BoundArguments, Parameter, Signature, signature
from typing import Any

STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
Call = tuple[tuple[Any, ...], dict[str, Any], bool]
ARRANGEMENTS: dict[tuple[object, ...], Call] = {}


class Given(int):
    """Stands for the argument at this place in a call."""


class Translator:
    def __init__(self, own: Any, reference: Signature) -> None:
        self.own, self.reference = own, reference
        kinds = {parameter.kind for parameter in reference.parameters.values()}
        is_simple = kinds <= {Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD}
        self.usual_count = len(reference.parameters) if is_simple else None

    def translate(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Call:
        """Return the reference's arguments, and whether the call used a parameter that it lacks."""
        if len(arguments) == self.usual_count and not keywords:
            return arguments, keywords, False
        shape = getattr(self.own, "__code__", None), id(self.reference), len(arguments), *keywords
        if shape not in ARRANGEMENTS or hasattr(self.own, "__wrapped__"):
            ARRANGEMENTS[shape] = self.arrangement(len(arguments), keywords)
        positional, named, has_extras = ARRANGEMENTS[shape]
        given = (*arguments, *keywords.values())

        def value(slot: Any) -> Any:
            return given[slot] if type(slot) is Given else slot

        return tuple(map(value, positional)), {n: value(named[n]) for n in named}, has_extras

    def arrangement(self, count: int, names: Iterable[str]) -> Call:
        """Translate a call of placeholders. Binding is slow, and tests repeat a few shapes."""
        keywords = {name: Given(count + place) for place, name in enumerate(names)}
        arguments = tuple(map(Given, range(count)))
        bound, has_extras = translate(self.own_signature, self.reference, arguments, keywords)
        bound.apply_defaults()
        return bound.args, bound.kwargs, has_extras

    @cached_property
    def own_signature(self) -> Signature | None:
        try:
            return signature(self.own)
        except (TypeError, ValueError):
            return None


def translate(
    own: Signature | None,
    reference: Signature,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> tuple[BoundArguments, bool]:
    if own is None or any(parameter.kind in STARRED for parameter in own.parameters.values()):
        return by_order(reference, arguments, keywords)
    try:
        given = own.bind(*arguments, **keywords).arguments
    except TypeError:  # The learner has yet to write the parameters that their tests use.
        return by_order(reference, arguments, keywords)
    values = {}
    for mine, theirs in zip(own.parameters.values(), reference.parameters.values(), strict=False):
        if mine.name in given:
            values[theirs.name] = given.pop(mine.name)
        elif theirs.default is Parameter.empty:
            values[theirs.name] = mine.default
    return reference.bind(**values), bool(given)


def by_order(
    reference: Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[BoundArguments, bool]:
    """Give keywords that the reference does not know to its unfilled parameters, in order."""
    unfilled = [
        name for name in list(reference.parameters)[len(arguments) :] if name not in keywords
    ]
    named = {
        name if name in reference.parameters or not unfilled else unfilled.pop(0): value
        for name, value in keywords.items()
    }
    known = {name: value for name, value in named.items() if name in reference.parameters}
    return reference.bind(*arguments, **known), len(known) < len(named)
