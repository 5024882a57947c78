"""Hint and Try, in the page. They are apart so that they load only for a learner who is stuck."""

from typing import NamedTuple

from katabox.feedback.hints import Hint
from katabox.feedback.tracing.trace import Trace
from katabox.judge.asking import Asking

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out


class Hinted(NamedTuple):
    given: tuple[Hint, ...]  # None at all if the kata passes.
    total: int
    changes: Changes


@exposed
def hint(kept: Kept, kata: str) -> Asking[Hinted]:
    with laid_out(kept) as practice:
        check = yield from practice.check(kept.kata(kata), may_reuse=True)
        given, total = yield from practice.hint(check)
        return Hinted(given, total, changes_in(practice, kept))


@exposed
def trace(kept: Kept, kata: str, call: str) -> Asking[Trace]:
    with laid_out(kept) as practice:
        return (yield from practice.trace(kept.kata(kata), call if call.strip() else None))
