"""Practising. The command and the page call a `Practice`, and show what it returns.

A use case that runs a learner's code is a generator, which the front end gives to its runner.
Each imports what it alone needs, since `kata status` must not wait for the judge to load.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from katabox.actions import HINT, action
from katabox.errors import InputError
from katabox.messages import Message, say
from katabox.packs import Kata, Pack
from katabox.plural import counted
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL
from katabox.workspace.files import read_nearby, read_work
from katabox.workspace.journal import content_of
from katabox.workspace.layout import STATE
from katabox.workspace.settings import require_workspace_root
from katabox.workspace.workspace import START, Workspace

if TYPE_CHECKING:
    from katabox.feedback.hints import Hint
    from katabox.feedback.report import Report
    from katabox.feedback.tracing.trace import Trace
    from katabox.judge.answer_key import AnswerKey
    from katabox.judge.asking import Asking
    from katabox.packs.lesson import Lesson
    from katabox.tutorial.script import TutorialStep
    from katabox.workspace.git import CommitResult
    from katabox.workspace.handin import Handin
    from katabox.workspace.replay import Replay

KEYS_KEPT = 4  # A key holds the reference's answers, and a page has little memory.
SEE_IT_ANYWAY = action(" To see it anyway, add --force.", "")


class SolutionWithheldError(InputError):
    """The learner may not see the solution, or not yet."""


class Standing(NamedTuple):
    """How far a learner is with a kata, in its latest attempt."""

    state: Literal["not started", "started", "passed"]
    attempt: int  # 0 if it was never tried.
    lights: list[str]  # One for each step.
    passes: int
    is_test_first: bool
    hints: int
    saw_solution: bool
    offers_solution: bool


class CheckedWork(NamedTuple):
    kata: Kata
    key: AnswerKey
    work: Work  # The files as they were checked.
    report: Report

    @property
    def tutorial_step(self) -> TutorialStep | None:
        if self.kata is not TUTORIAL:
            return None
        from katabox.tutorial.steps import step_of

        return step_of(self.report, self.work)

    @property
    def is_finished(self) -> bool:
        """The tutorial passes one step before its end."""
        step = self.tutorial_step
        return self.report.passed and (step is None or step.is_done)


class CheckCache:
    """What one check leaves for the next. A hint or a trace nearly always follows a check."""

    def __init__(self) -> None:
        self.latest: CheckedWork | None = None
        self.keys = lru_cache(KEYS_KEPT)(answer_key)

    def key_of(self, kata: Kata) -> AnswerKey:
        from katabox.packs.lesson import lesson_of

        return self.keys(lesson_of(kata))


def answer_key(lesson: Lesson) -> AnswerKey:
    from katabox.judge.answer_key import AnswerKey

    return AnswerKey(lesson)


class Practice:
    """One learner's use cases, on one workspace."""

    def __init__(self, workspace: Workspace, cache: CheckCache | None = None) -> None:
        self.workspace, self.pack = workspace, workspace.pack
        self.cache = cache or CheckCache()

    # Choosing and starting

    def standing(self, kata: Kata) -> Standing:
        summary = self.workspace.history(kata).summary()
        is_started = self.workspace.is_started(kata)
        is_tried = is_started or summary.is_passed or summary.initials or summary.attempt > 1
        return Standing(
            state="passed" if summary.is_passed else "started" if is_started else "not started",
            attempt=summary.attempt if is_tried else 0,
            lights=summary.lights,
            passes=summary.passes,
            is_test_first=summary.is_test_first,
            hints=summary.hints,
            saw_solution=summary.saw_solution,
            offers_solution=summary.is_passed and self.has_solution(kata),
        )

    def status(self) -> dict[Kata, Standing]:
        return {kata: self.standing(kata) for kata in self.pack.katas}

    def new_kata(self) -> Kata | None:
        """The easiest kata that is not started."""
        return next((kata for kata in self.pack.katas if not self.workspace.is_started(kata)), None)

    def next_kata(self, after: Kata | None = None) -> Kata | None:
        """The unfinished kata that was last worked on, or else the easiest that is left.

        To leave a kata before its pass is to ask for a new one, or for each of the rest in turn.
        """
        left = [kata for kata, standing in self.status().items() if standing.state != "passed"]
        ids = [kata.id for kata in left]
        if after is None or after.id not in ids:
            unfinished = filter(self.workspace.is_started, left)
            return max(unfinished, key=self.workspace.last_touched, default=next(iter(left), None))
        place = ids.index(after.id)
        return self.new_kata() or next(iter(left[place + 1 :] + left[:place]), None)

    def start(self, kata: Kata) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        return self.workspace.start(kata)

    def again(self, kata: Kata) -> Path:
        """Start afresh, and return the folder in which the last attempt is kept."""
        if not self.standing(kata).attempt:
            self.workspace.require_started(kata)
        return self.workspace.start_again(kata)

    # Checking, and help

    def check(self, kata: Kata, *, may_reuse: bool = False) -> Asking[CheckedWork]:
        from katabox.feedback import checker

        key, work = self.cache.key_of(kata), read_work(self.workspace.folder(kata))
        latest = self.cache.latest
        if may_reuse and latest and latest.key is key and latest.work == work:
            return latest
        report = yield from checker.check(key, work, read_nearby(self.workspace.root))
        self.cache.latest = CheckedWork(kata, key, work, report)
        return self.cache.latest

    def record(self, check: CheckedWork) -> None:
        """Make the check a step in its kata's history, and mark a pass."""
        self.workspace.history(check.kata).record_step(check.work, check.report)

    def commit(self, check: CheckedWork) -> CommitResult | None:
        """Commit a finished kata, if this workspace has commits."""
        if not (self.workspace.commits and check.is_finished):
            return None
        from katabox.workspace.git import CommitResult, commit_pass

        if read_work(self.workspace.folder(check.kata)) != check.work:
            return CommitResult("Not committed: the files just changed.")
        return commit_pass(self.workspace, check.kata)

    def hint(self, check: CheckedWork) -> Asking[tuple[tuple[Hint, ...], int]]:
        """Take one more hint. Return all that were taken on its topic, and how many there are."""
        from katabox.feedback.hints import hints

        topic, stages = yield from hints(check.key, check.report, check.work)
        if not stages:
            return (), 0
        try:
            taken = self.workspace.history(check.kata).next_hint_number(topic, most=len(stages))
        except OSError:  # Where nothing can be counted, the later hints must still be had.
            taken = len(stages)
        return stages[:taken], len(stages)

    def kata_for(self, call: str) -> Kata:
        """Return the current kata, unless the call names only another that has been started."""
        from katabox.packs.lesson import lesson_of

        current = self.workspace.choose(None)
        called = set(re.findall(r"(\w+)\s*\(", call))
        katas = [current, *self.workspace.started()] if called else []
        return next((k for k in katas if called.intersection(lesson_of(k).exercise.names)), current)

    def trace(self, kata: Kata, call: str | None = None) -> Asking[Trace]:
        """Follow a call line by line, or with none the test or example that fails."""
        from katabox.feedback.tracing import trace_call, trace_failure

        if call is not None:
            work = read_work(self.workspace.folder(kata))
            return (yield from trace_call(self.cache.key_of(kata), work, call))
        check = yield from self.check(kata, may_reuse=True)
        return (yield from trace_failure(check.key, check.work, check.report))

    # Looking back, and handing in

    def replay(self, kata: Kata, attempt: int | None = None) -> Replay:
        from katabox.workspace.replay import Replay, checks_of, steps_of

        history = self.workspace.history(kata)
        latest = history.summary().attempt
        if (attempt := attempt or latest) > latest:
            raise InputError(f"{kata.id} has only {counted(latest, 'attempt')}")
        checks = checks_of(content_of(history.log.path), attempt)
        steps = steps_of(checks, content_of(history.snapshots.path), kata.starting_files())
        return Replay(attempt, latest, list(steps))

    def has_solution(self, kata: Kata) -> bool:
        """Whether a pass leads on to one. The tutorial's steps have shown its own already."""
        return kata is not TUTORIAL and self.pack.shows_solutions

    def solution(self, kata: Kata, *, force: bool = False) -> str:
        """Return the reference solution, and record that it was seen."""
        if not (self.has_solution(kata) or kata is TUTORIAL):
            sealed = "This assignment's solutions are sealed: ask your teacher."
            raise SolutionWithheldError(say(sealed + " {hint:capital} can help.", hint=HINT))
        history = self.workspace.history(kata)
        if not (force or history.summary().is_passed):
            early = say("Pass {kata} first; {hint} can help.", kata=kata.id, hint=HINT)
            raise SolutionWithheldError(Message(early, SEE_IT_ANYWAY))
        with suppress(OSError):  # The workspace may be read-only.
            history.record_solution_seen()
        return kata.text("solution.py")

    def require_work(self) -> None:
        if not self.workspace.started():
            raise InputError(say("there is nothing to hand in yet: {start}", start=START))

    def hand_in(self, name: str) -> tuple[Handin, list[str]]:
        """Return the hand-in, and the paths that did not fit in it."""
        from katabox.workspace.export import gathered
        from katabox.workspace.handin import clean_name

        self.require_work()
        return gathered(self.workspace, clean_name(name))


def create_workspace(folder: Path, pack: Pack) -> Workspace:
    """Inside somebody's repository, a workspace starts with its commits off."""
    from katabox.workspace.create import new_workspace
    from katabox.workspace.git import is_in_repository

    return new_workspace(folder, pack, commits=not is_in_repository(folder.resolve()))


def restore_workspace(folder: Path, file: Path) -> tuple[Workspace, str]:
    """Make a workspace from a hand-in, and return it with the learner's name."""
    from katabox.workspace.create import restored_workspace
    from katabox.workspace.export import Receipts, read_handin
    from katabox.workspace.git import is_in_repository

    handin, content = read_handin(file)
    workspace = restored_workspace(folder, handin, commits=not is_in_repository(folder.resolve()))
    with suppress(OSError):
        Receipts(workspace.root).add(handin.name, content)
    return workspace, handin.name


def open_practice() -> Practice:
    """Open the workspace that holds the current folder."""
    workspace = Workspace(require_workspace_root())
    if not (workspace.root / STATE).exists():
        from katabox.workspace.git import adopt_passes

        adopt_passes(workspace)
    return Practice(workspace)
