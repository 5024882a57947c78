"""Holding a task to its limits, however its work and its waiting are measured."""

from collections.abc import Callable

from katabox.protocol.facts import Cause
from katabox.protocol.requests import Budget
from katabox.protocol.steps import START_SECONDS, Doing, Step

TICK = 0.05
LONGEST_TICK = 2 * TICK  # A pause of any length counts as no more than this.
STILL_RUNNING_SECONDS = 1.0
ORDINARY_LAPS_A_SECOND = 7000


def lap() -> None:
    """The work by which a processor's speed is told."""
    sum(len(str(number)) for number in range(1000))


class Limits:
    def __init__(self, budget: Budget, serial: int, measure_slowness: Callable[[], float]) -> None:
        """Slowness is measured only when a limit seems to have been reached."""
        self.budget, self.measure_slowness = budget, measure_slowness
        self.first_serial = self.serial = serial
        self.step_work = self.step_wait = self.task_work = self.task_wait = 0.0
        self.slowness: float | None = None

    @property
    def seconds(self) -> float:
        return self.task_work / (self.slowness or 1) + self.task_wait

    def is_worth_telling(self, step: Step) -> bool:
        """Whether the learner has waited for their code so long that they should hear of it."""
        is_learners = step.doing not in (Doing.STARTING, Doing.KATA)
        return is_learners and self.task_work + self.task_wait >= STILL_RUNNING_SECONDS

    def count(self, step: Step, work: float, wait: float) -> None:
        if step.serial != self.serial:
            self.serial, self.step_work, self.step_wait = step.serial, 0, 0
        else:
            self.step_work += work
            self.step_wait += wait
        if step.doing is not Doing.STARTING:
            self.task_work += work
            self.task_wait += wait

    def reached(self, step: Step) -> Cause | None:
        if step.doing is Doing.STARTING:  # Starting may be slow work, but is never long idle.
            is_stuck = self.is_over(self.step_work / 10, self.step_wait, START_SECONDS)
            return Cause.VANISHED if is_stuck else None
        if self.is_over(self.step_work, self.step_wait, step.seconds):
            return Cause.WAITING if self.step_wait > self.step_work else Cause.TOO_SLOW
        steps = step.serial - self.first_serial
        allowed = self.budget.seconds + steps * self.budget.more_each_step
        return Cause.OVER_BUDGET if self.is_over(self.task_work, self.task_wait, allowed) else None

    def is_over(self, work: float, wait: float, limit: float) -> bool:
        if work + wait <= limit:
            return False
        self.slowness = self.slowness or self.measure_slowness()
        return work / self.slowness + wait > limit
