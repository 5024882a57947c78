import json
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import sleep

from katabox.packs import BUILT_IN

from .measuring import HEADING, KATA, Row, Work, medians, process, seconds, within

LEARNERS = Path(__file__).parent.parent / "tests" / "learners"
PEER = "one cold pytest run"


def cold_pytest(folder: Path) -> Work:
    command = (sys.executable, "-m", "pytest", "-q", f"test_{folder.name}.py")
    return process(*command, cwd=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    process(KATA, "init", scratch)()
    for kata in BUILT_IN.katas:
        shutil.copytree(LEARNERS / kata.id, scratch / kata.id)
    for name, target in {"ticket": 0.3, "bowling": 0.5}.items():
        times = watch_times(scratch / name)
        yield within(f"`kata watch` on {name}, save to verdict", PEER, *times, target)
    yield within("A cold `kata check` of ticket", PEER, *cold_times(scratch / "ticket", 21), 1.5)
    first = {kata.id: cold_times(scratch / kata.id, 3) for kata in BUILT_IN.katas}
    # The slowest few are timed again, since the worst of 23 short timings is mostly noise.
    slow = sorted(first, key=lambda name: first[name][0] / first[name][1])[-3:]
    again = {name: cold_times(scratch / name, 11) for name in slow}
    name = max(again, key=lambda name: again[name][0] / again[name][1])
    yield within(f"A cold check of the slowest of the 23, {name}", PEER, *again[name], 2)


def cold_times(folder: Path, rounds: int) -> list[float]:
    return medians(process(KATA, "check", cwd=folder), cold_pytest(folder), rounds=rounds)


def watch_times(folder: Path) -> list[float]:
    with subprocess.Popen([KATA, "watch", "--json"], cwd=folder, stdout=subprocess.PIPE) as watch:

        def save_and_wait() -> None:
            with (folder / f"{folder.name}.py").open("a") as code:
                code.write("# saved\n")
            assert watch.stdout and json.loads(watch.stdout.readline())["passed"]

        try:
            assert watch.stdout and watch.stdout.readline()
            times = []
            for _ in range(11):
                sleep(1)  # A learner's pause between saves, in which the next sandboxes start.
                times.append((seconds(cold_pytest(folder)), seconds(save_and_wait))[::-1])
        finally:
            watch.send_signal(signal.SIGINT)
    return [median(column) for column in zip(*times, strict=True)]
