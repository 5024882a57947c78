"""Sentences with typed parts, which each front end shows in its own way.

A sentence is written whole, where it is decided. Backticks in a template mark code, and what is
put into a template is never read, so a learner's text stays as it is.

>>> hint = Action(say("`kata hint`"), page=say("the Hint button"), document=say("a hint"))
>>> message = say("Rename `{name}`. {hint:capital} can help.", name="tiket", hint=hint)
>>> print(message)
Rename `tiket`. `kata hint` can help.
>>> message.text(Medium.PAGE)
'Rename `tiket`. The Hint button can help.'
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from string import Formatter
from typing import Literal, NamedTuple

from katabox.protocol.facts import Place


class Medium(Enum):
    TERMINAL = "terminal"
    PAGE = "page"
    DOCUMENT = "document"  # Such as a student's feedback, whose reader may use either.


class Span(NamedTuple):
    kind: Literal["words", "code", "place"]
    text: str


class Action(NamedTuple):
    """Something that a user can do or look at, as each medium names it."""

    terminal: "Message"
    page: "Message"
    document: "Message"


class Message(str):
    """As a string, it is what a terminal shows. Build one with `say`, `+` or `joined`."""

    parts: tuple[Span | Action, ...]

    def __new__(cls, *pieces: object) -> "Message":
        """A piece that is no message, span, action, place or error is taken as plain words."""
        parts = tuple(part for piece in pieces for part in parts_of(piece))
        message = super().__new__(cls, as_text(spans_in(parts, Medium.TERMINAL)))
        message.parts = parts
        return message

    def __format__(self, spec: str) -> str:
        raise TypeError("an f-string would lose a message's parts: use `say`, or `{message!s}`")

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)

    def spans(self, medium: Medium) -> list[Span]:
        return list(spans_in(self.parts, medium))

    def text(self, medium: Medium) -> str:
        return as_text(self.spans(medium))

    def capitalised(self) -> "Message":
        """Return it as the start of a sentence. Code and file names keep their case."""
        match self.parts:
            case (Action() as action, *rest):
                return Message(Action(*(each.capitalised() for each in action)), *rest)
            case (Span("words", text), *rest):
                return Message(text[0].upper() + text[1:], *rest)
        return self


def say(template: str, /, **values: object) -> Message:
    """Fill a template as `str.format` would. `{name:capital}` starts a sentence with a value."""
    pieces: list[object] = []
    for place, stretch in enumerate(template.split("`")):
        filled = list(fill(stretch, values))
        pieces += [code(Message(*filled))] if place % 2 else filled
    return Message(*pieces)


def code(text: str) -> Message:
    return Message(Span("code", str(text)))


def joined(pieces: Iterable[object], separator: str = " ") -> Message:
    """Join the pieces, without those that are empty or None."""
    return Message(*[each for piece in pieces if piece for each in (separator, piece)][1:])


def from_markdown(text: str) -> Message:
    """Take a kata's author's sentence, in which backticks mark code."""
    stretches = text.split("`") if text.count("`") % 2 == 0 else [text]
    return Message(*(code(each) if place % 2 else each for place, each in enumerate(stretches)))


@cache
def fields_in(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def fill(template: str, values: dict[str, object]) -> Iterator[object]:
    for words, name, spec, conversion in fields_in(template):
        yield words
        if name is not None:
            value = Formatter().convert_field(values[name], conversion)
            if spec == "capital":
                yield Message(value).capitalised()
            else:
                yield format(value, spec) if spec else value


def parts_of(piece: object) -> tuple[Span | Action, ...]:
    if isinstance(piece, Exception) and piece.args and isinstance(piece.args[0], Message):
        piece = piece.args[0]
    if isinstance(piece, Message):
        return piece.parts
    if isinstance(piece, Span | Action):
        return (piece,)
    text = str(piece)
    return (Span("place" if isinstance(piece, Place) else "words", text),) if text else ()


def spans_in(parts: Iterable[Span | Action], medium: Medium) -> Iterator[Span]:
    for part in parts:
        yield from getattr(part, medium.value).spans(medium) if isinstance(part, Action) else [part]


def as_text(spans: Iterable[Span]) -> str:
    return "".join([f"`{text}`" if kind == "code" else text for kind, text in spans])
