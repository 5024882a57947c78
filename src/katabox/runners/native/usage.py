"""Asking the system what a process is doing."""

import os
import sys
from functools import cache
from typing import NamedTuple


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


@cache
def is_wine() -> bool:
    """Asked about another process, Wine answers about the one that asks."""
    if sys.platform == "win32":
        import ctypes

        return hasattr(ctypes.windll.ntdll, "wine_get_version")
    return False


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
