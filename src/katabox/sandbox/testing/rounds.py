"""A round: one pytest run from a fresh import, with one solution behind the kata's names."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import zip_longest
from time import monotonic

import pytest

from katabox.packs.lesson import Lesson
from katabox.protocol.events import FileFailed, Finished, TestEnded, TwinFound, WentOutside
from katabox.protocol.facts import Cause, Outcome, Status
from katabox.protocol.requests import RunTests, TestsBench
from katabox.protocol.steps import Doing
from katabox.protocol.work import function_id
from katabox.sandbox.errors import DiskFullError, SpoiltError
from katabox.sandbox.loader import LearnersFiles

from ..channel import IMPORT_SECONDS, Channel
from ..guards import Guards
from .assertions import EachAssertion, prepared
from .collection import Collection, as_known
from .kata_module import KataModule
from .outcomes import Outcomes, status_of
from .plain import Plan, calls_of, plan_of
from .recorder import Recorder
from .session import started_session
from .twins import Twins
from .wording import ignoring_wording

ROOM_FOR_A_ROUND = 128 * 2**20
COLLECTING_SECONDS = 60  # pytest's own work, which grows with the number of tests.
PASSED, NOT_RUN = Outcome(Status.PASSED), Outcome(Status.NOT_RUN)
Test = tuple[str, str, Callable[[], Status]]
"""Its id on the reference, its id in this round, and what runs it."""


class RoundRunner:
    def __init__(self, bench: TestsBench, channel: Channel) -> None:
        self.bench, self.channel, self.session = bench, channel, started_session(bench.options)
        self.lesson = Lesson(**bench.lesson)
        self.files = LearnersFiles(bench.files, partial(prepared, bench))
        self.guards = Guards(self.files.folder, channel)
        self.session.prepare(self.files.folder, bench.files)
        channel.kata_step(self.lesson.id)
        self.guards.reset()
        self.test, self.import_path = "", [*map(self.files.path, bench.import_path), *sys.path]
        self.recorder = Recorder(self.lesson, lambda c: channel.send(WentOutside(self.test, c)))
        twins = Twins(self.recorder, bench.helpers, lambda *pair: channel.send(TwinFound(*pair)))
        self.kata = KataModule(bench, self.files, self.recorder, twins)
        self.assertions = EachAssertion(self.recorder, self.guards.output)
        self.outcomes = Outcomes(self.recorder, self.files, bench.tests)
        self.session.on_set_up = self.recorder.share
        self.plan: Plan | None = None

    def perform(self, task: RunTests) -> Finished:
        self.task, self.skip, self.has_a_file_failed = task, frozenset(task.skip), False
        self.known = frozenset(task.known)
        self.start_afresh()
        with nullcontext() if task.on_learner else ignoring_wording(self.recorder.mark_wording):
            self.load_code()
            try:
                self.run_all(self.collected())
            finally:
                self.session.end()
        # What the learner's own code leaves behind must not sway another round.
        return Finished(is_worn=task.on_learner or self.bench.is_single_use or is_short_of_memory())

    def start_afresh(self) -> None:
        self.channel.kata_step(self.lesson.id)
        self.files.forget()
        self.guards.reset()
        os.chdir(self.files.folder)
        sys.path[:] = self.import_path
        self.recorder.begin_round(self.task.is_detailed)
        self.assertions.own_attributes = None if self.task.on_learner else self.bench.defined
        self.assertions.is_on_a_mistake = self.task.mistake is not None
        self.kata.begin(self.task)

    def load_code(self) -> None:
        """Import the learner's module, or an empty one if it is broken."""
        if not self.task.without_code:
            with self.importing(self.lesson.code_file):
                return self.kata.load(has_code=True)
        return self.kata.load(has_code=False)

    @contextmanager
    def importing(self, file: str, seconds: float | None = None) -> Iterator[None]:
        """Report whatever goes wrong as this file's failure, and go on."""
        self.channel.step(Doing.IMPORT, file, seconds or self.task.import_seconds or IMPORT_SECONDS)
        self.guards.reset(keeps_a_seed=True)
        self.assertions.reset()
        self.recorder.begin_log()
        try:
            yield
        except BaseException as error:
            outcome = self.outcomes.of(status_of(error), error, self.assertions.failed)
            self.channel.send(FileFailed(file, self.survived(outcome)))
            self.has_a_file_failed |= file in self.bench.tests
        self.recorder.share()

    def collected(self) -> list[Test]:
        collection = Collection(self.session, self.files)
        for file in (file for file in self.bench.tests if file not in self.skip):
            with self.importing(file):
                collection.load(file, self.bench.conftests.get(file, ()))
        if tests := self.plain_tests(collection):
            return tests
        items = self.items_of(collection)
        self.plan = plan_of(items, collection.modules) if self.is_plain(collection) else None
        return self.plain_tests(collection) or self.pytests_tests(items)

    def items_of(self, collection: Collection) -> dict[str, pytest.Item]:
        for file in collection.modules:
            with self.importing(file, COLLECTING_SECONDS):
                collection.collect(file)
        with self.importing(self.bench.tests[0], COLLECTING_SECONDS):
            return collection.chosen()
        return {}

    def pytests_tests(self, items: dict[str, pytest.Item]) -> list[Test]:
        names = as_known(items, self.task.known)
        run = [test for test in items if self.is_wanted(names[test])]
        return [
            (names[t], t, partial(self.session.run, items[t], items.get(after), self.note_failure))
            for t, after in zip_longest(run, run[1:], fillvalue="")
        ]

    def is_wanted(self, test: str) -> bool:
        """A function's id in `skip` stands for those of its rows that are not known yet."""
        is_given_up = self.task.only_known or function_id(test) in self.skip
        return test not in self.skip and (test in self.known or not is_given_up)

    def is_plain(self, collection: Collection) -> bool:
        """Tests that asked nothing of the kata as they were imported are alike in every round."""
        is_whole = len(collection.modules) == len(self.bench.tests) and not self.has_a_file_failed
        return self.bench.is_plain and is_whole and not self.recorder.shared.calls

    def plain_tests(self, collection: Collection) -> list[Test]:
        """Return none unless they can take the quick path."""
        if not (self.plan and self.is_plain(collection)):
            return []
        calls = calls_of(self.plan, collection.modules)
        names = as_known(calls, self.task.known)
        return [(names[t], t, call) for t, call in calls.items() if self.is_wanted(names[t])]

    def survived(self, outcome: Outcome) -> Outcome:
        """Code that has run out of memory may have left anything half done."""
        if outcome.error_info and outcome.cause is Cause.MEMORY:
            raise SpoiltError(outcome.error_info)
        return outcome

    def run_all(self, tests: list[Test]) -> None:
        known, excused = self.known, self.task.stop_unless
        decisive = frozenset() if excused is None else known.difference(excused)
        for test, own_id, run in tests:
            outcome = self.survived(self.run_test(test, run))
            if self.task.is_detailed or not outcome.passed:
                outcome = outcome if own_id == test else outcome._replace(own_id=own_id)
                self.channel.send(TestEnded(test, outcome))
                if outcome.is_a_catch and test in decisive:
                    return
        for test in sorted(known.difference(self.skip, (test for test, _, _ in tests))):
            self.channel.send(TestEnded(test, NOT_RUN))

    def run_test(self, test: str, run: Callable[[], Status]) -> Outcome:
        self.channel.step(Doing.TEST, test, self.task.limits.get(test, self.task.seconds))
        self.guards.reset(keeps_a_seed=True)
        self.assertions.reset()
        self.recorder.begin_log()
        self.test, self.outcome, self.recorder.is_in_a_test = test, NOT_RUN, True
        started = monotonic()
        try:
            status = run()
        except DiskFullError:
            raise
        except BaseException as error:
            self.note_failure(status := status_of(error), error)
        self.recorder.is_in_a_test = False
        if status is not Status.PASSED:
            outcome = self.outcome
        elif aside := self.assertions.if_all_set_aside():
            outcome = self.outcomes.of(Status.FAILED, aside)
        else:
            outcome = self.outcomes.of(status, None) if self.task.is_detailed else PASSED
        return outcome._replace(seconds=monotonic() - started) if self.task.is_detailed else outcome

    def note_failure(self, status: Status, error: BaseException | None) -> None:
        if self.outcome.status is not Status.FAILED:
            self.outcome = self.outcomes.of(status, error, self.assertions.failed)
            if self.task.on_learner:
                self.outcome = self.outcome._replace(printed=self.assertions.printed())


def is_short_of_memory() -> bool:
    """Whether this round has left too little for the next. Untouched memory costs no time."""
    if sys.platform != "linux":  # Elsewhere nothing caps it, and it may be really taken.
        return False
    try:
        bytes(ROOM_FOR_A_ROUND)
    except MemoryError:
        return True
    return False
