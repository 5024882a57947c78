import json
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import sleep

from .measuring import HEADING, KATA, Row, Work, medians, process, seconds, within

LEARNERS = Path(__file__).parent.parent / "tests" / "practice" / "learners"
PEER = "one cold pytest run"


def cold_pytest(folder: Path) -> Work:
    command = (sys.executable, "-m", "pytest", "-q", f"test_{folder.name}.py")
    return process(*command, cwd=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    process(KATA, "init", scratch)()
    for kata in ("ticket", "bowling"):
        folder = Path(shutil.copytree(LEARNERS / kata, scratch / kata))
        times = medians(process(KATA, "check", cwd=folder), cold_pytest(folder), rounds=15)
        yield within(f"A cold `kata check` of {kata}", PEER, *times, 2)
        yield within(f"`kata watch` on {kata}, save to verdict", PEER, *watch_times(folder), 1)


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
                sleep(1)  # A learner's pause between saves, in which the next workers warm up.
                times.append((seconds(cold_pytest(folder)), seconds(save_and_wait))[::-1])
        finally:
            watch.send_signal(signal.SIGINT)
    return [median(column) for column in zip(*times, strict=True)]
