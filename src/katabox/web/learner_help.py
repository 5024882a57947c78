"""The page's calls for help with a kata. They are apart so that they load only when wanted."""

from typing import NamedTuple

from katabox import exercise
from katabox.feedback import new_test
from katabox.feedback.hints import Hint
from katabox.feedback.tracing.trace import Trace
from katabox.judge.asking import Asking
from katabox.packs.lesson import lesson_of
from katabox.protocol.work import Work
from katabox.workspace.files import read_work
from katabox.workspace.layout import STATEMENT
from katabox.workspace.merge import KEPT_LOG
from katabox.workspace.replay import Replay

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out


class Hinted(NamedTuple):
    given: tuple[Hint, ...]  # None at all if the kata passes.
    total: int
    topic: str
    changes: Changes


@exposed
def hint(kept: Kept, kata: str) -> Asking[Hinted]:
    with laid_out(kept) as practice:
        check = yield from practice.check(kept.kata(kata), may_reuse=True)
        given, total, topic = yield from practice.hint(check)
        return Hinted(given, total, topic, changes_in(practice, kept))


@exposed
def trace(kept: Kept, kata: str, call: str | None) -> Asking[Trace]:
    """With no call, follow what fails. For a program, `call` is the lines that are typed."""
    if call is not None and kept.kata(kata).is_program:
        call = exercise.call("run", *call.splitlines())
    with laid_out(kept) as practice:
        return (yield from practice.trace(kept.kata(kata), (call or "").strip() or None))


@exposed
def form_for_a_test(kept: Kept, kata: str) -> new_test.Form:
    return new_test.form_of(lesson_of(kept.kata(kata)))


@exposed
def add_test(kept: Kept, kata: str, inputs: str, expected: str) -> new_test.AddedTest:
    """Return the test file's new text. The editor takes it, so that the learner can undo it."""
    with laid_out(kept) as practice:
        work = read_work(practice.workspace.folder(kept.kata(kata)))
    return new_test.added(lesson_of(kept.kata(kata)), work, inputs, expected)


class Solution(NamedTuple):
    code: str
    changes: Changes


@exposed
def solution(kept: Kept, kata: str) -> Solution:
    with laid_out(kept) as practice:
        return Solution(practice.solution(kept.kata(kata)), changes_in(practice, kept))


class Replayed(NamedTuple):
    replay: Replay
    files: Work  # As they were left, if the attempt was set aside.
    kept: list[Work]  # The older versions that merges have kept.


@exposed
def replay(kept: Kept, kata: str, attempt: int | None = None) -> Replayed:
    with laid_out(kept) as practice:
        story = practice.replay(kept.kata(kata), attempt)
        aside = practice.workspace.attempt_folder(kept.kata(kata), story.attempt)
        older = practice.workspace.kept_folders(kata)
        files, *others = (learners_own(read_work(folder)) for folder in (aside, *older))
        return Replayed(story, files, others)


def learners_own(work: Work) -> Work:
    return {name: work[name] for name in work if name not in (STATEMENT, KEPT_LOG)}
