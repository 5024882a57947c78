"""Counting the work that a sandbox does, and never the time in which it could not work."""

import os
import sys
from time import monotonic, thread_time
from typing import NamedTuple

from katabox.protocol.facts import Cause
from katabox.protocol.requests import Budget
from katabox.runners.limits import LONGEST_TICK, ORDINARY_LAPS_A_SECOND, TICK, Limits, lap

from .launcher import is_wine
from .sandboxes import Sandbox


class Usage(NamedTuple):
    cpu_seconds: float | None  # None where only the process itself can say.
    memory: int
    is_stopped: bool
    is_asleep: bool | None  # None where sleeping cannot be told from waiting for a core.


def usage_of(pid: int) -> Usage | None:
    """Return None if the process has gone."""
    if is_wine():
        return Usage(None, 0, False, None)
    return from_proc(pid) if sys.platform == "linux" else from_psutil(pid)


def from_proc(pid: int) -> Usage | None:
    """psutil would do, but loading it takes a tenth as long as a whole check."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat:
            state, *fields = stat.read().rpartition(b")")[2].split()
    except (OSError, ValueError):
        return None
    ticks, pages = int(fields[10]) + int(fields[11]), int(fields[20])
    cpu, memory = ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGESIZE")
    return Usage(cpu, memory, state in b"Tt", state in b"SZ")


def from_psutil(pid: int) -> Usage | None:
    import psutil

    try:
        process = psutil.Process(pid)
        with process.oneshot():
            is_stopped = process.status() == psutil.STATUS_STOPPED
            return Usage(sum(process.cpu_times()[:2]), process.memory_info().rss, is_stopped, None)
    except psutil.Error:
        return None


FIRST_LOOK = 0.02  # Most tasks end sooner, and are never looked at.
MOST_WORK_A_TICK = 0.5  # A virtual machine that is paused may count the pause as work.
STALL_SECONDS = 1.0
TRICKLE = 0.02  # Of a processor. Even a sleeping process is charged a little now and then.
LONGEST_STOP = 600  # Of the sandbox alone, while its runner runs.
MOST_MEMORY = 1024 * 2**20


class Meter:
    """Watches one task. Waiting counts a tick at a time, so a pause of any length counts as one."""

    def __init__(self, sandbox: Sandbox, budget: Budget) -> None:
        self.sandbox = sandbox
        self.limits = Limits(budget, sandbox.step().serial, slowness)
        self.began = self.looked = monotonic()
        self.pid, self.cpu = 0, 0.0
        self.stalled = self.trickle = self.stopped = 0.0

    def overrun(self) -> Cause | None:
        """Look once, and return why the task must be ended, if it must."""
        now = monotonic()
        if now - self.began < FIRST_LOOK:
            return None
        tick, self.looked = min(now - self.looked, LONGEST_TICK), now
        step = self.sandbox.step()
        work, wait, memory = self.usage(tick)
        self.limits.count(step, work, wait)
        if memory > MOST_MEMORY:
            return Cause.MEMORY
        return Cause.VANISHED if self.stopped > LONGEST_STOP else self.limits.reached(step)

    def usage(self, tick: float) -> tuple[float, float, int]:
        """Return the work and the waiting since the last look, and the memory in use."""
        pid = self.sandbox.pid()
        if (usage := usage_of(pid)) is None:
            return 0, tick, 0
        cpu = usage.cpu_seconds if usage.cpu_seconds is not None else self.sandbox.own_time()
        work = min(cpu - self.cpu, MOST_WORK_A_TICK) if pid == self.pid else 0
        self.pid, self.cpu = pid, cpu
        if usage.is_stopped:
            self.stopped += tick
            return work, 0, usage.memory
        self.stalled, self.trickle = self.stalled + tick, self.trickle + work
        if self.trickle > TRICKLE * (STALL_SECONDS + self.stalled):
            self.stalled = self.trickle = 0
        is_waiting = self.stalled > STALL_SECONDS if usage.is_asleep is None else usage.is_asleep
        return work, max(0, tick - work) if is_waiting else 0, usage.memory


def slowness() -> float:
    """Return how many times slower than an ordinary one this processor is, and at least 1."""
    began, laps = thread_time(), 0
    while (used := thread_time() - began) < TICK:
        laps += 1
        lap()
    return max(1, ORDINARY_LAPS_A_SECOND * used / laps)
