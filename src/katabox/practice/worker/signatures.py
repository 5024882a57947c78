"""Turning a call made to a learner's signature into one that the reference accepts."""

from inspect import BoundArguments, Parameter, Signature, signature
from typing import Any

STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def signature_or_none(function: Any) -> Signature | None:
    try:
        return signature(function)
    except (TypeError, ValueError):
        return None


def translate(
    own: Signature | None,
    reference: Signature,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> tuple[BoundArguments, bool]:
    """Return the reference's arguments, and whether the call also used a parameter it lacks."""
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
