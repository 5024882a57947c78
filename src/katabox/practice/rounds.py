"""Running a learner's tests on one solution after another, whatever happens to the worker."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from katabox.practice.processes import TESTS, Event, Worker, WorkerLostError, Workers
from katabox.practice.tests_source import TestFiles
from katabox.practice.trace import Trace

TEST_SECONDS = 5.0
SECONDS_AFTER_A_HANG = 1.0


@dataclass
class Outcome(Trace):
    """What happened to one test, or to one file that did not load."""

    status: str = "failed"
    cause: str = ""
    kind: str = ""
    place: str | None = None  # The learner's innermost line.
    test_place: str | None = None  # The innermost line in a test file.
    attribute: str | None = None
    seconds: float = 0.0

    @property
    def passed(self) -> bool:
        return self.status == "passed"


@dataclass
class Round:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    unloaded: dict[str, Outcome] = field(default_factory=dict)  # By file.
    lost_in: str | None = None  # The test or file that took the worker down.


class Rounds:
    def __init__(self, workers: Workers, job: Event, files: TestFiles, deadline: float) -> None:
        self.workers, self.job, self.files, self.deadline = workers, job, files, deadline
        self.worker: Worker | None = None
        self.lost = Round()  # What took the worker down even on the reference.
        self.without_code = False
        self.seconds = TEST_SECONDS

    def on_reference(self) -> Round:
        """Run every test, starting again without any that takes the worker down."""
        while True:
            round = self.run()
            self.without_code |= bool(round.unloaded.pop(self.files.lesson.code_file, None))
            if round.lost_in is None:
                return Round(
                    round.outcomes | self.lost.outcomes, round.unloaded | self.lost.unloaded
                )
            if round.lost_in in round.outcomes:
                self.lost.outcomes[round.lost_in] = round.outcomes[round.lost_in]
            elif round.lost_in in round.unloaded:
                self.lost.unloaded[round.lost_in] = round.unloaded[round.lost_in]

    def run(
        self,
        *,
        on_learner: bool = False,
        mistake: str | None = None,
        skip: Collection[str] = (),
        until: Collection[str] = (),
        limits: Mapping[str, float] | None = None,
    ) -> Round:
        """Run the tests in order, stopping when one of `until` fails or the worker is lost."""
        request = {
            "on_learner": on_learner,
            "mistake": mistake,
            "skip": [
                *self.lost.outcomes,
                *self.lost.unloaded,
                *self.files.sources.unreadable,
                *skip,
            ],
            "until": list(until),
            "limits": limits or {},
            "seconds": self.seconds,
            "without_code": self.without_code,
            "defined": sorted(self.files.defined),
            "imported": self.files.imported,
            "fixtures": self.files.fixtures,
        }
        round, running = Round(), Outcome()

        def note(event: Event) -> None:
            nonlocal running
            if "step" in event:
                running = Outcome()
            elif "outside" in event:
                running.outside, running.last_was_outside = event["outside"], True
            elif "outcome" in event:
                round.outcomes[event["test"]] = Outcome(**event["outcome"])

        self.worker = self.worker or self.workers.take(TESTS, self.job)
        try:
            unloaded: dict[str, Any] = self.worker.ask(request, self.deadline, note)
        except WorkerLostError as lost:
            self.worker = None
            if lost.is_slow and not mistake and "test" in lost.step:
                self.seconds = SECONDS_AFTER_A_HANG
            running.cause, running.place, running.kind = lost.cause, lost.place, "accident"
            round.lost_in = lost.step.get("test") or lost.step["loading"]
            (round.outcomes if "test" in lost.step else round.unloaded)[round.lost_in] = running
        else:
            round.unloaded = {file: Outcome(**error) for file, error in unloaded.items()}
        return round
