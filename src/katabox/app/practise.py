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
from katabox.packs.terms import Task, Terms
from katabox.plural import counted
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL
from katabox.workspace.files import MOST_BYTES, MOST_FILES, left_out, read_nearby, read_work
from katabox.workspace.journal import content_of
from katabox.workspace.layout import STATE
from katabox.workspace.settings import require_workspace_root
from katabox.workspace.workspace import START, Workspace, katas_of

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
    from katabox.workspace.merge import Merged
    from katabox.workspace.replay import Replay

KEYS_KEPT = 4  # A key holds the reference's answers, and a page has little memory.
MOST_ATTEMPTS = 1000  # A damaged history may claim any number.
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
    task: Task


class HintsTaken(NamedTuple):
    given: tuple[Hint, ...]  # All that were taken on the topic. None at all if the kata passes.
    total: int
    topic: str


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
            task=self.terms(kata).task,
        )

    def terms(self, kata: Kata) -> Terms:
        """The terms of the latest attempt. The bug of a `fix` is not told."""
        return self.workspace.terms(kata, self.workspace.labelled(kata))

    def status(self, pack: Pack | None = None) -> dict[Kata, Standing]:
        packs = [pack] if pack else self.workspace.packs
        return {kata: self.standing(kata) for each in packs for kata in each.katas}

    def in_turn(self) -> list[Kata]:
        """Every kata, easiest first, beginning with the pack that was last added or worked on."""
        return [kata for pack in self.workspace.latest_packs() for kata in pack.katas]

    def new_kata(self) -> Kata | None:
        """The easiest kata that is not started."""
        return next((kata for kata in self.in_turn() if not self.workspace.is_started(kata)), None)

    def next_kata(self, after: Kata | None = None) -> Kata | None:
        """The unfinished kata that was last worked on, or else the easiest that is left.

        To leave a kata before its pass is to ask for a new one, or for each of the rest in turn.
        """
        left = [kata for kata in self.in_turn() if self.standing(kata).state != "passed"]
        names = list(map(self.workspace.name, left))
        if after is None or self.workspace.name(after) not in names:
            in_hand = [
                k for k in left if self.workspace.pack_of(k) is self.workspace.pack_of(left[0])
            ]
            unfinished = filter(self.workspace.is_started, in_hand)
            return max(unfinished, key=self.workspace.last_touched, default=next(iter(left), None))
        place = names.index(self.workspace.name(after))
        return self.new_kata() or next(iter(left[place + 1 :] + left[:place]), None)

    def start(self, kata: Kata, task: Task | None = None) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        here = self.workspace
        now, attempt = self.terms(kata).task, here.history(kata).summary().attempt
        if here.labelled(kata) and task in (None, now):
            return here.start(kata)
        terms = self.chosen_terms(kata, task, attempt)
        if here.labelled(kata):
            work, name = read_work(here.folder(kata)), here.name(kata)
            given = here.starting_files(kata, work)
            if not work.items() <= given.items():
                again = action(
                    "run `kata again {kata} --task {task}`", "start it again", kata=name, task=task
                )
                text = "{kata} is started as a {now} task: to keep that work and change, {again}"
                raise InputError(say(text, kata=name, now=now, again=again))
            for file in work:
                (here.folder(kata) / file).unlink()
        return here.start(kata, terms)

    def again(self, kata: Kata, task: Task | None = None) -> Path:
        """Start afresh, and return the folder in which the last attempt is kept."""
        if not (attempt := self.standing(kata).attempt):
            self.workspace.require_started(kata)
        return self.workspace.start_again(kata, self.chosen_terms(kata, task, attempt + 1))

    def chosen_terms(self, kata: Kata, task: Task | None, attempt: int) -> Terms:
        """Return a new attempt's terms. With no task named, it is that of the last."""
        from katabox.packs.lesson import lesson_of
        from katabox.packs.tasks import bug_for, require_mistakes

        labelled = self.workspace.labelled(kata)
        last = self.workspace.whole_terms(kata, labelled)
        if task not in (None, last.task) and (kata is TUTORIAL or self.workspace.is_assigned(kata)):
            setter = "the tutorial" if kata is TUTORIAL else "the assignment"
            raise InputError(
                f"{setter} sets {kata.id} as a {last.task} task, and that cannot be changed"
            )
        if (task := task or last.task) == "write":
            return last._replace(task=task, bug=None)
        lesson = lesson_of(kata)
        require_mistakes(lesson, task)
        bug = bug_for(lesson, attempt, last.bug if labelled else None) if task == "fix" else None
        return last._replace(task=task, bug=bug)

    # Checking, and help

    def check(self, kata: Kata, *, may_reuse: bool = False) -> Asking[CheckedWork]:
        from katabox.feedback import checker

        key, work = self.cache.key_of(kata), read_work(self.workspace.folder(kata))
        terms, latest = self.workspace.whole_terms(kata, work), self.cache.latest
        if (
            may_reuse
            and latest
            and latest.kata.folder == kata.folder
            and (latest.key, latest.work, latest.report.terms) == (key, work, terms)
        ):
            return latest
        report = yield from checker.check(key, work, read_nearby(self.workspace.root), terms)
        if dropped := left_out(self.workspace.folder(kata), work):
            tell_of_limit(report, work, dropped)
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

    def hint(self, check: CheckedWork) -> Asking[HintsTaken]:
        """Take one more hint."""
        from katabox.feedback.hints import hints

        topic, stages = yield from hints(check.key, check.report, check.work)
        if not stages:
            return HintsTaken((), 0, topic)
        try:
            taken = self.workspace.history(check.kata).next_hint_number(topic, most=len(stages))
        except OSError:  # Where nothing can be counted, the later hints must still be had.
            taken = len(stages)
        return HintsTaken(stages[:taken], len(stages), topic)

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
        from katabox.feedback.tracing.calls import how_to_call

        if self.terms(kata).task == "test":
            raise InputError(
                say("this task is only the tests, so there is no code of yours to follow")
            )
        if call is not None:
            work = read_work(self.workspace.folder(kata))
            return (yield from trace_call(self.cache.key_of(kata), work, call))
        check = yield from self.check(kata, may_reuse=True)
        if check.report.hides_the_bug and not any(
            each.test for each in check.report.tests.problems
        ):
            # The statement's example would be followed, and might be the very call that fails.
            text = "No test of yours fails yet, so choose a call to follow. {how}"
            raise InputError(say(text, how=how_to_call(check.key.lesson)))
        return (yield from trace_failure(check.key, check.work, check.report))

    # Looking back, and handing in

    def replay(self, kata: Kata, attempt: int | None = None) -> Replay:
        """With no attempt named, show the latest that has a step."""
        from katabox.workspace.replay import Replay, checks_of, steps_of

        here, history = self.workspace, self.workspace.history(kata)
        latest, log = history.summary().attempt, content_of(history.log.path)
        with_steps = (
            number for number in range(min(latest, MOST_ATTEMPTS), 0, -1) if checks_of(log, number)
        )
        if (attempt := attempt or next(with_steps, latest)) > latest:
            raise InputError(f"{here.name(kata)} has only {counted(latest, 'attempt')}")
        folder = here.attempt_folder(kata, attempt) if attempt < latest else None
        given = here.starting_files(kata, here.labelled(kata, folder))
        steps = steps_of(checks_of(log, attempt), content_of(history.snapshots.path), given)
        return Replay(attempt, latest, list(steps))

    def has_solution(self, kata: Kata) -> bool:
        """Whether a pass leads on to one. The tutorial's steps have shown its own already."""
        return kata is not TUTORIAL and self.workspace.pack_of(kata).shows_solutions

    def solution(self, kata: Kata, *, force: bool = False) -> str:
        """Return the reference solution, and record that it was seen."""
        has_hints = self.terms(kata).hints != "none"
        if not (self.has_solution(kata) or kata is TUTORIAL):
            sealed = "This assignment's solutions are sealed: ask your teacher."
            raise SolutionWithheldError(
                say(sealed + " {hint:capital} can help." * has_hints, hint=HINT)
            )
        history = self.workspace.history(kata)
        if not (force or history.summary().is_passed):
            early = say(
                "Pass {kata} first; {hint} can help." if has_hints else "Pass {kata} first.",
                kata=self.workspace.name(kata),
                hint=HINT,
            )
            raise SolutionWithheldError(Message(early, SEE_IT_ANYWAY))
        with suppress(OSError):  # The workspace may be read-only.
            history.record_solution_seen()
        return kata.text("solution.py")

    def require_work(self, pack: Pack | None = None) -> None:
        katas = katas_of(pack) if pack else self.workspace.katas
        if not any(map(self.workspace.is_started, katas)):
            raise InputError(say("there is nothing to hand in yet: {start}", start=START))

    def hand_in(self, *names: str, pack: Pack | None = None) -> tuple[Handin, list[str]]:
        """Return one pack's hand-in, and the paths that did not fit in it."""
        from katabox.workspace.export import gathered
        from katabox.workspace.handin import clean_names

        self.require_work(pack := pack or self.pack)
        return gathered(self.workspace, pack, clean_names(names or [""]))

    def merge(self, handin: Handin, pack: Pack | None = None) -> list[Merged]:
        """Bring a hand-in's work into one pack's katas, and say what became of each."""
        from katabox.workspace.merge import merge

        return merge(self.workspace, katas_of(pack or self.pack), handin)


def tell_of_limit(report: Report, work: Work, dropped: list[str]) -> None:
    """Name the data that a check left out. If its lack may be why something fails, blame nobody."""
    from katabox.feedback.report import Remark

    limit = say(
        "{file}{others} left out of the check, which reads at most {size} MB and {files} files.",
        file=dropped[0],
        others=f" and {counted(len(dropped) - 1, 'other file')} were" if dropped[1:] else " was",
        size=MOST_BYTES // 1_000_000,
        files=MOST_FILES,
    )
    problems = [*report.tests.problems, *report.code.problems]
    sources = b"\n".join(work[name] for name in work if name.endswith(".py")).decode(
        errors="replace"
    )
    is_named = any(may_read(sources, Path(file)) for file in dropped)
    errors = {problem.error_info.error for problem in problems if problem.error_info}
    if (problems and is_named) or FileNotFoundError.__name__ in errors:
        advice = " That may be why something fails, so there is no verdict: use less data."
        raise InputError(limit + advice)
    report.tests.remarks.append(Remark(limit))


def may_read(source: str, file: Path) -> bool:
    """Whether it has the file's name, a pattern for it, or its folder as a part of a path."""
    ways = [rf"(?<!\w){re.escape(file.name)}(?!\w)", re.escape(f"*{file.suffix or file.name}")]
    for folder in map(re.escape, file.parts[:-1]):
        ways += [rf"""['"/]{folder}(/|['"]\))""", rf"""[=/] *['"]{folder}['"]"""]
    return re.search("|".join(ways), source) is not None


def open_practice() -> Practice:
    """Open the workspace that holds the current folder."""
    workspace = Workspace(require_workspace_root())
    if not (workspace.root / STATE).exists():
        from katabox.workspace.git import adopt_passes

        adopt_passes(workspace)
    return Practice(workspace)
