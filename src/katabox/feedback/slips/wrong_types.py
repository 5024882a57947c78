"""The right value in the wrong type."""

import re
from typing import Any, NamedTuple

from .files import literal, quoted

TYPE_WORDS = {
    "str": "text (str)",
    "int": "a whole number (int)",
    "float": "a decimal number (float)",
    "bool": "True or False (bool)",
    "NoneType": "None",
    "dict": "a dictionary",
}
NOT_YET_A_LIST = re.compile(
    r"<(generator|map|filter|zip|reversed|\w+iterator)\b|(range|deque|dict_keys|dict_values)\("
)
BRACKETS: dict[type, str] = {
    list: "Square brackets",
    tuple: "Round brackets and commas",
    set: "Curly brackets",
}


class Mismatch(NamedTuple):
    cause: str
    fix: str


def type_words(name: str) -> str:
    return TYPE_WORDS.get(name) or f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def mismatch(wanted_text: str | None, got_text: str | None) -> Mismatch | None:
    """Compare two values as they are shown. None means that more than the type is wrong."""
    wanted, got = literal(wanted_text), literal(got_text)
    if isinstance(wanted, list) and (lazy := NOT_YET_A_LIST.match(got_text or "")):
        cause = f"This is {type_words(lazy[1] or lazy[2])}, but a list is wanted."
        return Mismatch(cause, "Put `list(...)` around it.")
    amount = re.fullmatch(r"Decimal\('(.*)'\)", wanted_text or "")
    if amount and type(got) in (float, str) and is_near(got, amount[1]):
        cause = f"`{got!r}` is {type_words(type(got).__name__)}, but a Decimal is wanted."
        return Mismatch(cause, f'Write amounts like `Decimal("{amount[1]}")`: those are exact.')
    return None if ... in (wanted, got) else between(wanted, got)


def is_near(value: Any, amount: str) -> bool:
    try:
        return abs(float(value) - float(amount)) < 1e-6
    except ValueError:
        return False


def between(wanted: Any, got: Any) -> Mismatch | None:
    if type(wanted) is type(got):
        if not isinstance(wanted, list | tuple) or len(wanted) != len(got):
            return None
        pairs = (pair for pair in zip(wanted, got, strict=True) if repr(pair[0]) != repr(pair[1]))
        found = [between(*pair) for pair in pairs]
        return found[0] if found and all(found) else None
    fix = how_to_convert(wanted, got)
    is_a, wants = type_words(type(got).__name__), type_words(type(wanted).__name__)
    return Mismatch(f"{quoted(repr(got))} is {is_a}, but {wants} is wanted.", fix) if fix else None


def how_to_convert(wanted: Any, got: Any) -> str | None:
    if isinstance(got, list | tuple) and len(got) == 1 and repr(got[0]) == repr(wanted):
        return "Take away the brackets around it, or the comma after it."
    if isinstance(got, str):
        is_an_answer = isinstance(wanted, bool) and got.lower() in ("true", "false", "yes", "no")
        if is_an_answer:
            return "Quotes make text: write True or False, with no quotes."
        if got.replace(" ", "") != str(wanted).replace(" ", "") and literal(got) != wanted:
            return None
        return (
            f"Quotes make text, and so does `str(...)`: it should be plain {quoted(repr(wanted))}."
        )
    if isinstance(wanted, str):
        if str(got) == wanted:
            return f"Quotes make text, like {quoted(repr(wanted))}, and so does `str(...)`."
        is_in_pieces = isinstance(got, list | tuple) and "".join(map(str, got)) == wanted
        return 'Join the pieces with `+`, or with `"".join(...)`.' if is_in_pieces else None
    if isinstance(wanted, bool):
        is_as_true = got is not None and bool(got) is wanted
        return "Give True or False, as a comparison such as `x == 0` does." if is_as_true else None
    if type(wanted) is int and type(got) is float and got == wanted:
        return "`/` always gives a float, and `//` gives a whole number."
    if type(wanted) in BRACKETS and type(got) in BRACKETS and has_the_same_items(wanted, got):
        name = type(wanted).__name__
        return f"{BRACKETS[type(wanted)]} make a {name}, and so does `{name}(...)`."
    return None


def has_the_same_items(one: Any, other: Any) -> bool:
    if set in (type(one), type(other)):
        return sorted(map(repr, one)) == sorted(map(repr, other))
    return list(one) == list(other)
