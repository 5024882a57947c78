"""Timing two things in turn, so that a busy moment slows both."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

Row = Sequence[str]
Work = Callable[[], object]

HEADING = (("Work", "katabox", "Peer", "Ratio", "Target"), ("---",) * 5)
KATA = shutil.which("kata", path=Path(sys.executable).parent) or "kata"
# A child starts with its parent's peak memory, so a small parent does the asking.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(work: Work) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def medians(*works: Work, rounds: int = 7) -> list[float]:
    """Return each one's median time, after one run to warm up."""
    times = [[seconds(work) for work in works] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*times[1:], strict=True)]


def process(
    *command: object, cwd: Path | None = None, statuses: Sequence[int] = (0,), **variables: str
) -> Callable[[], bytes]:
    """Return work that runs the command, sees that it ends as it may, and gives its output."""

    def run() -> bytes:
        words, env = list(map(str, command)), os.environ | variables
        done = subprocess.run(words, cwd=cwd, env=env, capture_output=True)
        assert done.returncode in statuses, done
        return done.stdout

    return run


def peak_megabytes(*command: object) -> float:
    kilobytes = subprocess.check_output([sys.executable, "-S", "-c", PEAK, *map(str, command)])
    return int(kilobytes) / (2**20 if sys.platform == "darwin" else 2**10)


def duration(time: float) -> str:
    return f"{time:.1f} s" if time >= 1 else f"{time * 1000:.3g} ms"


def faster(work: str, peer: str, ours: float, theirs: float, target: float) -> Row:
    ratio = theirs / ours
    goal = f"{target:g}x or more" + ("" if ratio >= target else ": MISSED")
    return work, duration(ours), f"{peer}: {duration(theirs)}", f"{ratio:.1f}x as fast", goal


def within(work: str, peer: str, ours: float, theirs: float, target: float) -> Row:
    ratio = ours / theirs
    goal = f"{target:g}x or less" + ("" if ratio <= target else ": MISSED")
    return work, duration(ours), f"{peer}: {duration(theirs)}", f"{ratio:.2f}x the time", goal


def growth(work: str, unit: str, large: float, small: float, target: str) -> Row:
    """Compare katabox on a tenfold input with itself."""
    return (
        work,
        f"{large:.3g} {unit}",
        f"a tenth: {small:.3g} {unit}",
        f"{large / small:.2f}x",
        target,
    )
