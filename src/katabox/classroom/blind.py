"""Blind marking: the names that a hand-in carries are taken out of all that is shown of it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

from katabox.feedback.report import Report
from katabox.messages import Message, Span

from .people import without_accents, words
from .plan import Student
from .submissions.names import is_archive, is_impersonal, split_ending
from .submissions.platforms import PLAIN

HIDDEN = "[name]"
Mask = Callable[[str], str]


def mask_for(student: Student) -> Mask:
    """A hand-in's file is named after its student, which counts even if it cannot be opened."""
    submission = student.submission
    parts = (part for each in submission.parts for part in each.path.split("/"))
    zips = (split_ending(part)[0] for part in parts if is_archive(part))
    names = [*student.signers, *(name for name in zips if not is_impersonal(name, student.pieces))]
    names += [submission.name] if submission.platform is PLAIN else []
    patterns = {each for name in names if not is_impersonal(name, ()) for each in forms_of(name)}
    either = "|".join(sorted(patterns, key=lambda each: (-len(each), each))) or "(?!)"
    return partial(re.compile(rf"(?<![^\W\d_])(?:{either})(?![^\W\d_])", re.I).sub, HIDDEN)


def forms_of(name: str) -> Iterable[str]:
    for parts in (re.findall(r"[^\W_]+", name), words(name), words(without_accents(name))):
        for ordered in (parts, parts[::-1]) if any(map(str.isalpha, "".join(parts))) else ():
            yield r"[\W_]{0,3}".join(map(re.escape, ordered))


def masked(value: Any, mask: Mask) -> Any:
    if isinstance(value, Message):
        parts = (masked(p, mask) if isinstance(p, Span) else p for p in value.parts)
        return Message(*parts)
    if isinstance(value, Span):
        return value._replace(text=mask(value.text))
    if type(value) is str:
        return mask(value)
    if isinstance(value, list):
        return [masked(each, mask) for each in value]
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(masked(each, mask) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        own = {each.name: getattr(value, each.name) for each in fields(value) if each.init}
        return replace(value, **{name: masked(each, mask) for name, each in own.items()})
    return value


def anonymous_report(report: Report, mask: Mask) -> Report:
    """The kata's own words stay, since its mistakes are looked up by them."""
    return replace(
        report,
        rules=masked(report.rules, mask),
        code=replace(masked(report.code, mask), mistake=report.code.mistake),
        tests=masked(report.tests, mask),
        mistakes=replace(masked(report.mistakes, mask), missed=report.mistakes.missed),
        slips=masked(report.slips, mask),
        bug=masked(report.bug, mask),
    )


def anonymous(student: Student) -> Student:
    mask, name, key = mask_for(student), student.name, student.key
    if student.submission.platform is PLAIN:  # Late work, which has only its own name.
        name = key = f"Hand-in {sha256(key.encode(errors='replace')).hexdigest()[:6]}"
    pieces = {
        kata: replace(piece, listings=masked(piece.listings, mask))
        for kata, piece in student.pieces.items()
    }
    notes = masked([note for note in student.notes if not note.signer], mask)
    failure = masked(student.failure, mask)
    return replace(student, name=name, key=key, pieces=pieces, notes=notes, failure=failure)
