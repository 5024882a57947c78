"""How fast a page's Python is running now, with its processor, its throttling and its rivals."""

from time import monotonic

from ..limits import LONGEST_TICK, ORDINARY_LAPS_A_SECOND, lap

MEASURING_SECONDS = 0.25
FEWEST_LAPS = 300  # A thread that has been idle is favoured at first, so a short trial flatters.
# Pyodide is two or three times as slow as Python. Allowing for all of that would take a test that
# hangs past the 15 seconds in which it must be reported.
SHARE_ALLOWED_FOR = 0.7


def slowness(busy_workers: int, cores: int) -> float:
    """Return how many seconds here count as one on an ordinary processor, and at least 1."""
    used, laps = 0.0, 0
    while used < MEASURING_SECONDS or laps < FEWEST_LAPS:
        began = monotonic()
        lap()
        used += min(monotonic() - began, LONGEST_TICK)  # A pause counts as it does for a task.
        laps += 1
    # Measuring takes a core too, which the workers do not otherwise have to share.
    crowding = max(cores, busy_workers + 1) / max(cores, busy_workers)
    return max(1, SHARE_ALLOWED_FOR * ORDINARY_LAPS_A_SECOND * used / laps / crowding)
