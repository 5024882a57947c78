"""Hint and Try, in the page. They load only for a learner who is stuck."""

from typing import NamedTuple

from katabox.feedback.hints import Hint, hints
from katabox.feedback.tracing import trace_call, trace_failure
from katabox.feedback.tracing.trace import Trace
from katabox.judge.asking import Asking
from katabox.workspace.history import History

from .calls import exposed
from .learner import checked, key_and_work
from .learner_folder import Changes, Kept, changes_in, laid_out


class Hinted(NamedTuple):
    given: tuple[Hint, ...]  # None at all if the kata passes.
    total: int
    changes: Changes


@exposed
def hint(kept: Kept, kata: str) -> Asking[Hinted]:
    """Take one more hint, and return it after those that were taken on the same topic."""
    key, work, report = yield from checked(*key_and_work(kept, kata))
    topic, stages = yield from hints(key, report, work)
    if not stages:
        return Hinted((), 0, {})
    with laid_out(kept) as root:
        given = History(root, kata).next_hint_number(topic, most=len(stages))
        return Hinted(stages[:given], len(stages), changes_in(root, kept))


@exposed
def trace(kept: Kept, kata: str, call: str) -> Asking[Trace]:
    """Follow a call, or with none the test or example that fails."""
    key, work = key_and_work(kept, kata)
    if call.strip():
        found = yield from trace_call(key, work, call)
    else:
        found = yield from trace_failure(key, work, (yield from checked(key, work)).report)
    return found
