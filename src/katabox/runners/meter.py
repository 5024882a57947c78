"""Counting the work that a sandbox does, and never the time in which it could not work."""

from time import monotonic, thread_time

from katabox.protocol.facts import Cause
from katabox.protocol.requests import Budget
from katabox.protocol.steps import START_SECONDS, Doing, Step

from .sandboxes import Sandbox
from .usage import usage_of

TICK = 0.05
FIRST_LOOK = 0.2  # Most tasks end sooner, and are never looked at.
MOST_WORK_A_TICK = 0.5  # A virtual machine that is paused may count the pause as work.
STALL_SECONDS = 1.0
LONGEST_STOP = 600  # Of the sandbox alone, while its runner runs.
MOST_MEMORY = 1024 * 2**20
ORDINARY_LAPS_A_SECOND = 7000


class Meter:
    """Watches one task. Waiting counts a tick at a time, so a pause of any length counts as one."""

    def __init__(self, sandbox: Sandbox, budget: Budget) -> None:
        self.sandbox, self.budget = sandbox, budget
        self.began = self.looked = monotonic()
        self.first_serial = self.serial = sandbox.step().serial
        self.pid, self.cpu = 0, 0.0
        self.step_work = self.step_wait = self.task_work = self.task_wait = 0.0
        self.stalled = self.stopped = 0.0
        self.slowness: float | None = None

    @property
    def seconds(self) -> float:
        return self.task_work / (self.slowness or 1) + self.task_wait

    def overrun(self) -> Cause | None:
        """Look once, and return why the task must be ended, if it must."""
        now = monotonic()
        if now - self.began < FIRST_LOOK:
            return None
        tick, self.looked = min(now - self.looked, 2 * TICK), now
        step = self.sandbox.step()
        work, wait, memory = self.usage(tick)
        if step.serial != self.serial:
            self.serial, self.step_work, self.step_wait = step.serial, 0, 0
        else:
            self.step_work += work
            self.step_wait += wait
        if step.doing is not Doing.STARTING:
            self.task_work += work
            self.task_wait += wait
        return Cause.MEMORY if memory > MOST_MEMORY else self.limit_reached(step)

    def limit_reached(self, step: Step) -> Cause | None:
        if self.stopped > LONGEST_STOP:
            return Cause.VANISHED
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
        self.slowness = self.slowness or slowness() * self.sandbox.handicap
        return work / self.slowness + wait > limit

    def usage(self, tick: float) -> tuple[float, float, int]:
        """Return the work and the waiting since the last look, and the memory in use."""
        pid = self.sandbox.pid()
        if (usage := usage_of(pid)) is None:
            return 0, tick, 0
        work = min(usage.cpu_seconds - self.cpu, MOST_WORK_A_TICK) if pid == self.pid else 0
        self.pid, self.cpu = pid, usage.cpu_seconds
        if usage.is_stopped:
            self.stopped += tick
            return work, 0, usage.memory
        self.stalled = 0 if work else self.stalled + tick
        is_waiting = self.stalled > STALL_SECONDS if usage.is_asleep is None else usage.is_asleep
        return work, max(0, tick - work) if is_waiting else 0, usage.memory


def slowness() -> float:
    """Return how many times slower than an ordinary one this processor is, and at least 1."""
    began, laps = thread_time(), 0
    while (used := thread_time() - began) < TICK:
        laps += 1
        sum(len(str(number)) for number in range(1000))
    return max(1, ORDINARY_LAPS_A_SECOND * used / laps)
