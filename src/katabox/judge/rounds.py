"""Asking for rounds of a learner's tests, and reading what each one showed."""

from collections.abc import Collection, Sequence
from math import ceil

from katabox.protocol.events import FileFailed, TestEnded, Transcript, TwinFound, WentOutside
from katabox.protocol.facts import HANGS, Cause, Outcome, Status
from katabox.protocol.requests import Budget, Request, RunTests, TestsBench
from katabox.protocol.steps import Doing
from katabox.protocol.work import function_id, is_test_file

from .asking import Asking, ask
from .source.echoes import echoes_in
from .source.tests_source import TestFiles

TEST_SECONDS = 5.0
SECONDS_AFTER_A_HANG = 1.0
SECONDS_ON_HUNG_CODE = 0.4
MOST_HANGS = 6
# Each test brings its own share, so no number of quick tests can use a budget up.
A_ROUND = Budget(120, more_each_step=0.05)
PASSED = Outcome(Status.PASSED)


class Round:
    def __init__(self, transcript: Transcript | None = None) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.unloaded: dict[str, Outcome] = {}  # By file.
        self.lost_in: str | None = None  # The test or file that took the sandbox down.
        self.is_cut_short = False  # By its budget.
        self.twins: dict[str, str] = {}
        if transcript:
            self.read(transcript)

    def read(self, transcript: Transcript) -> None:
        outside: dict[str, str] = {}
        for event in transcript.events:
            if isinstance(event, TestEnded):
                # Several rows may answer to one id, and then a failure stands.
                if self.outcomes.get(event.test, PASSED).status is not Status.FAILED:
                    self.outcomes[event.test] = event.outcome
            elif isinstance(event, TwinFound):
                self.twins[event.helper] = event.name
            elif isinstance(event, FileFailed):
                self.unloaded[event.file] = event.outcome
            elif isinstance(event, WentOutside):
                outside[event.test] = event.call
        self.lost_in, self.is_cut_short = None, False
        if transcript.accident is None:
            return
        step, error_info = transcript.accident
        if error_info.cause is Cause.OVER_BUDGET:
            self.is_cut_short = True
            return
        if error_info.place and is_test_file(error_info.place.file):
            error_info = error_info._replace(test_place=error_info.place)
        call, self.lost_in = outside.get(step.subject), step.subject
        lost = Outcome(Status.FAILED, error_info, outside=call, last_was_outside=call is not None)
        (self.outcomes if step.doing is Doing.TEST else self.unloaded)[step.subject] = lost

    def of(self, test: str) -> Outcome | None:
        return self.unloaded.get(file_of(test)) or self.outcomes.get(test)

    @property
    def passing(self) -> set[str]:
        return {test for test, outcome in self.outcomes.items() if outcome.passed}

    @property
    def has_hung(self) -> bool:
        lost = self.outcomes.get(self.lost_in or "")
        return lost is not None and lost.cause in HANGS


class Rounds:
    def __init__(self, files: TestFiles) -> None:
        self.files, self.code_file = files, files.lesson.code_file
        sources, self.echoes = files.sources, echoes_in(files)
        self.bench = TestsBench(
            files.lesson.text,
            dict(sources.work),
            tuple(sources.tests),
            files.conftests,
            tuple(sorted(files.defined)),
            tuple(files.imported),
            tuple(sorted(files.katas_files)),
            tuple(sorted(files.helpers)),
            sources.settings.options,
            files.are_plain,
            sources.settings.pythonpath,
            echoes=tuple((echo.file, echo.line, echo.column) for echo in self.echoes),
        )
        self.known: tuple[str, ...] = ()
        self.twins: dict[str, str] = {}
        self.lost: list[str] = []  # What takes the sandbox down even on the reference.
        self.hurried: set[str] = set()  # Tests that hung under a limit that others had shortened.
        self.given_up: list[str] = []  # Functions with two valid inputs that hang.
        self.only_known = False
        self.limits: dict[str, float] = {}
        self.without_code = False
        self.seconds = TEST_SECONDS

    def on_reference(self) -> Asking[Round]:
        """Run every test, going on past any that takes the sandbox down."""
        round, hangs = Round(), 0
        while hangs < MOST_HANGS:
            task = self.task(self.seconds, [*round.outcomes])
            round.read((yield from ask(Request(self.bench, task, A_ROUND))))
            is_code_lost = round.lost_in == self.code_file and self.without_code
            self.without_code |= bool(round.unloaded.pop(self.code_file, None))
            if round.lost_in is None or round.lost_in in self.lost or is_code_lost:
                break
            self.lost += [round.lost_in] * (round.lost_in != self.code_file)
            if round.has_hung:
                self.hurried.update([round.lost_in] if hangs else [])
                self.seconds = SECONDS_AFTER_A_HANG
                function, hangs = function_id(round.lost_in), hangs + 1
                rows = (round.outcomes[t] for t in self.lost if t.startswith(f"{function}["))
                if sum(not row.outside for row in rows) > 1:
                    self.given_up.append(function)
        else:
            self.only_known = True
        self.known, self.twins = tuple(round.outcomes), round.twins
        slow = {test: o.seconds for test, o in round.outcomes.items() if o.seconds > 0.03}
        self.limits = {test: min(ceil(0.9 + 3 * slow[test]), 3 * TEST_SECONDS) for test in slow}
        return round

    @property
    def has_given_up(self) -> bool:
        return self.only_known or bool(self.given_up)

    def task(self, seconds: float, skip: Sequence[str] = ()) -> RunTests:
        skipped = (*self.lost, *self.given_up, *skip)
        task = RunTests(seconds, self.limits, skip=skipped, without_code=self.without_code)
        return task._replace(known=self.known, twins=self.twins, only_known=self.only_known)

    def hunting(
        self, mistake: str | None, excused: Collection[str], skip: Sequence[str] = ()
    ) -> Request:
        """Run until a test fails that is not excused; on the reference, run them all."""
        stop_unless = None if mistake is None else tuple(excused)
        task = self.task(SECONDS_AFTER_A_HANG, skip)
        task = task._replace(mistake=mistake, is_detailed=False, stop_unless=stop_unless)
        return Request(self.bench, task)

    def looking_at(self, mistake: str) -> Request:
        return Request(self.bench, self.task(SECONDS_AFTER_A_HANG)._replace(mistake=mistake))

    def on_learner(
        self, reference: Round, budget: Budget, skip: Sequence[str], has_hung: bool
    ) -> Request:
        """A test gets little time if the code has hung, or its input is outside the statement."""
        seconds = SECONDS_ON_HUNG_CODE if has_hung else TEST_SECONDS
        outside = (test for test, outcome in reference.outcomes.items() if outcome.outside)
        limits = dict.fromkeys(outside, min(seconds, SECONDS_AFTER_A_HANG))
        limits |= {test: max(limit, seconds) for test, limit in self.limits.items()}
        task = self.task(seconds, skip)._replace(on_learner=True, limits=limits)
        if has_hung:  # A test file may call the code as it is imported.
            task = task._replace(import_seconds=SECONDS_AFTER_A_HANG)
        return Request(self.bench, task, budget)


def file_of(test: str) -> str:
    return test.partition("::")[0]
