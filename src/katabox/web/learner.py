"""Checking a kata in the page."""

from functools import lru_cache
from typing import Literal, NamedTuple

from katabox.feedback import checker
from katabox.feedback.report import AMBER, Report
from katabox.feedback.view import View, view_of
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.packs.lesson import lesson_of
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL
from katabox.tutorial.script import TutorialStep
from katabox.workspace.files import read_work
from katabox.workspace.history import History

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out
from .learner_history import Standing, standing_of

MEANINGS = {
    "red": "a test fails",
    "amber": "nothing can run yet",
    "green": "your tests pass",
    "rules": "No printing or shortcuts?",
    "code": "Does it do the whole task?",
    "tests": "Are they right, and passing?",
    "mistakes": "Do your tests catch them?",
}

key_for = lru_cache(maxsize=4)(AnswerKey)


class Checked(NamedTuple):
    view: View
    meanings: dict[str, str]  # Of each light and each verdict.
    step: TutorialStep | None
    is_finished: bool  # The tutorial passes one step before its end.
    standing: Standing
    changes: Changes


class Checking(NamedTuple):
    key: AnswerKey
    work: Work
    report: Report


latest: list[Checking] = []  # A hint or a trace nearly always follows a check of the same files.


@exposed
def check(kept: Kept, kata: str, occasion: Literal["asked", "paused", "looked"]) -> Asking[Checked]:
    """A look at a new kata is no step in its history. Nor is a pause in the middle of a line."""
    key, work, report = yield from checked_afresh(*key_and_work(kept, kata))
    step = None
    if kept.kata(kata) is TUTORIAL:
        from katabox.tutorial.steps import step_of

        step = step_of(report, work)
    with laid_out(kept) as root:
        history = History(root, kata)
        if occasion == "asked" or (occasion == "paused" and report.light != AMBER):
            history.record_step(work, report)
        return Checked(
            view=view_of(key.lesson, report, work),
            meanings=MEANINGS,
            step=step,
            is_finished=step.is_done if step else report.passed,
            standing=standing_of(history.summary()),
            changes=changes_in(root, kept),
        )


def key_and_work(kept: Kept, kata: str) -> tuple[AnswerKey, Work]:
    with laid_out(kept) as root:
        return key_for(lesson_of(kept.kata(kata))), read_work(root / kata)


def checked_afresh(key: AnswerKey, work: Work) -> Asking[Checking]:
    latest[:] = [Checking(key, work, (yield from checker.check(key, work)))]
    return latest[0]


def checked(key: AnswerKey, work: Work) -> Asking[Checking]:
    if latest and latest[0].key is key and latest[0].work == work:
        return latest[0]
    return (yield from checked_afresh(key, work))
