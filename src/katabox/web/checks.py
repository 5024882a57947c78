"""A check with no workspace, for comparing the page with the command and for timing it."""

from functools import cache
from typing import Any

from katabox.feedback.checker import check
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.packs import BUILT_IN
from katabox.packs.lesson import lesson_of

from .calls import exposed


@cache
def key_of(kata: str) -> AnswerKey:
    return AnswerKey(lesson_of(BUILT_IN.find(kata)))


@exposed
def report(kata: str, files: dict[str, bytes]) -> Asking[dict[str, Any]]:
    """Return what `kata check --json` prints for these files."""
    return (yield from check(key_of(kata), files)).as_json()
