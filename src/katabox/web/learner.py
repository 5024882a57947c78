"""The page's calls for practising. Each lays out the stored files, and asks `app.practise`.

The first verdict waits for this module to load, so what a check does not need is in the others.
"""

from typing import Literal, NamedTuple

from katabox.app.practise import Standing
from katabox.feedback.topics import is_open
from katabox.feedback.view import View, view_of
from katabox.judge.asking import Asking
from katabox.judge.findings import AMBER
from katabox.packs.terms import Task
from katabox.tutorial.script import TutorialStep
from katabox.workspace.files import read_work

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out

LIGHTS = {"red": "a test fails", "amber": "no test can run yet", "green": "your tests pass"}


class Checked(NamedTuple):
    view: View
    light_meaning: str
    step: TutorialStep | None
    is_finished: bool
    standing: Standing
    settled_topic: str | None  # That of the hints on show, once what they are about is done.
    changes: Changes


@exposed
def check(
    kept: Kept, kata: str, occasion: Literal["asked", "paused", "looked"], topic: str | None = None
) -> Asking[Checked]:
    """A look at a new kata is no step in its history. Nor is a pause in the middle of a line."""
    with laid_out(kept) as practice:
        done = yield from practice.check(kept.kata(kata))
        lesson, report = done.key.lesson, done.report
        if occasion == "asked" or (occasion == "paused" and report.light != AMBER):
            practice.record(done)
        return Checked(
            view=view_of(lesson, report, done.work),
            light_meaning=LIGHTS[report.light],
            step=done.tutorial_step,
            is_finished=done.is_finished,
            standing=practice.standing(done.kata),
            settled_topic=None if topic and is_open(topic, lesson, report) else topic,
            changes=changes_in(practice, kept),
        )


@exposed
def begin(kept: Kept, kata: str, task: Task | None = None) -> Changes:
    """Give the starting files, and set aside any attempt so far. The task may be another."""
    with laid_out(kept) as practice:
        is_started = practice.workspace.is_started(kept.kata(kata))
        is_new = not is_started or (task and is_untouched(kept, kata))
        (practice.start if is_new else practice.again)(kept.kata(kata), task)
        return changes_in(practice, kept)


@exposed
def is_untouched(kept: Kept, kata: str) -> bool:
    with laid_out(kept) as practice:
        work = read_work(practice.workspace.folder(kept.kata(kata)))
        return practice.workspace.is_untouched(kept.kata(kata), work)
