"""A round: every test file imported afresh and run, with one solution behind the kata's names."""

import sys
from contextlib import nullcontext, suppress
from time import monotonic
from types import ModuleType

from katabox.packs.lesson import Lesson
from katabox.protocol.events import FileFailed, Finished, TestEnded, WentOutside
from katabox.protocol.facts import Cause, Outcome, Status
from katabox.protocol.requests import RunTests, TestsBench
from katabox.protocol.steps import Doing
from katabox.sandbox.errors import DiskFullError, SpoiltError
from katabox.sandbox.loader import LearnersFiles

from ..channel import Channel
from ..guards import Guards
from .assertions import EachAssertion, prepared
from .collection import FilePlan, LoadedFile, PlainTest, load_with_fixtures
from .outcomes import Outcomes, status_of
from .recorder import CallLog, Recorder
from .session import started_session
from .substitution import Substitution, ignoring_wording

ROOM_FOR_A_ROUND = 128 * 2**20
COLLECTING_SECONDS = 60  # pytest's own work, which grows with the number of tests.
PASSED = Outcome(Status.PASSED)


class RoundRunner:
    def __init__(self, bench: TestsBench, channel: Channel) -> None:
        self.bench, self.channel, self.session = bench, channel, started_session()
        self.lesson = Lesson(**bench.lesson)
        self.files = LearnersFiles(bench.files, prepared)
        self.session.move_to(self.files.folder)
        self.session.admit_test_runners(bench.files)
        self.guards = Guards(self.files.folder, channel)
        channel.kata_step(self.lesson.id)
        self.guards.reset()
        self.test = ""
        self.recorder = Recorder(self.lesson, lambda c: channel.send(WentOutside(self.test, c)))
        self.assertions = EachAssertion(self.recorder, self.guards.output)
        self.outcomes = Outcomes(self.recorder, self.files, bench.tests)
        self.plans: dict[str, FilePlan] = {}

    def perform(self, task: RunTests) -> Finished:
        self.task, self.skip = task, frozenset(task.skip)
        self.recorder.is_detailed = task.is_detailed
        self.assertions.own_attributes = None if task.on_learner else self.bench.defined
        self.files.forget()
        with nullcontext() if task.on_learner else ignoring_wording():
            kata = self.load_code()
            loaded = [self.load_tests(f, kata) for f in self.bench.tests if f not in self.skip]
            all(self.run_file(file) for file in loaded if file)
        # What the learner's own code leaves behind must not sway another round.
        return Finished(is_worn=task.on_learner or is_short_of_memory())

    def load_code(self) -> ModuleType:
        """Import the learner's module, or an empty one if it is broken, and fit it for a round."""
        self.channel.kata_step(self.lesson.id)
        solution = None if self.task.on_learner else self.lesson.module(self.task.mistake)
        self.begin_import(self.lesson.code_file)
        module = ModuleType(self.lesson.id)
        try:
            if not self.task.without_code:
                module = self.files.load(self.lesson.code_file)
        except BaseException as error:
            self.fail_file(self.lesson.code_file, error)
        sys.modules[self.lesson.id] = self.files.loaded[self.lesson.id] = module
        if solution is None:
            self.recorder.watch_learner(module)
            return module
        Substitution(self.recorder, solution, module, self.files.loaded).install()
        for name in self.bench.imported:
            if name not in vars(module):
                setattr(module, name, Unwritten(name, (Exception,), {}))
        return module

    def begin_import(self, file: str) -> None:
        self.channel.import_step(file)
        self.guards.reset()
        self.recorder.asked = CallLog()

    def load_tests(self, file: str, kata: ModuleType) -> LoadedFile | None:
        self.begin_import(file)
        try:
            module = load_with_fixtures(self.files, file, self.bench.conftests.get(file, ()), kata)
            self.channel.step(Doing.IMPORT, file, COLLECTING_SECONDS)
            loaded = LoadedFile(file, module, self.session, self.plans.get(file))
        except BaseException as error:
            self.fail_file(file, error)
            return None
        self.plans[file] = loaded.plan
        return loaded

    def fail_file(self, file: str, error: BaseException) -> None:
        self.channel.send(
            FileFailed(file, self.survived(self.outcomes.of(status_of(error), error)))
        )

    def survived(self, outcome: Outcome) -> Outcome:
        """Code that has run out of memory may have left anything half done."""
        if outcome.error_info and outcome.cause is Cause.MEMORY:
            raise SpoiltError(outcome.error_info)
        return outcome

    def run_file(self, file: LoadedFile) -> bool:
        """Return whether the round goes on."""
        excused = None if self.task.stop_unless is None else frozenset(self.task.stop_unless)
        try:
            for test, plain, following in file.to_run(self.skip):
                outcome = self.survived(self.run_test(file, test, plain, following))
                if self.task.is_detailed or not outcome.passed:
                    self.channel.send(TestEnded(test, outcome))
                has_failed = outcome.status is Status.FAILED and not outcome.last_was_outside
                if has_failed and excused is not None and test not in excused:
                    return False
        finally:
            with suppress(Exception):  # Only a round that stopped early has anything left.
                self.session.tear_down()
        return True

    def run_test(
        self, file: LoadedFile, test: str, plain: PlainTest | None, following: str | None
    ) -> Outcome:
        if plain is None and file.collected is None:
            self.channel.step(Doing.IMPORT, file.file, COLLECTING_SECONDS)
        items = {} if plain else file.items
        self.channel.step(Doing.TEST, test, self.task.limits.get(test, self.task.seconds))
        self.guards.reset()
        self.assertions.reset()
        self.test, self.outcome = test, PASSED
        self.recorder.asked, self.recorder.is_in_a_test = CallLog(), True
        started = monotonic()
        try:
            if plain:
                file.tests.run(plain)
            elif test in items:
                self.session.run(items[test], items.get(following or ""), self.note_failure)
        except DiskFullError:
            raise
        except BaseException as error:
            self.note_failure(status_of(error), error)
        self.recorder.is_in_a_test = False
        if self.outcome.passed and (aside := self.assertions.if_all_set_aside()):
            self.note_failure(Status.FAILED, aside)
        if not self.task.is_detailed:
            return self.outcome
        outcome = self.outcomes.of(Status.PASSED, None) if self.outcome.passed else self.outcome
        return outcome._replace(seconds=monotonic() - started)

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


class Unwritten(type):
    """Stands in for a helper that a test imports, so that the file's other tests still run."""

    def __call__(cls, *arguments: object, **keywords: object) -> None:
        raise NotImplementedError(cls.__name__)

    def __getattr__(cls, name: str) -> None:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        raise NotImplementedError(cls.__name__)
