import json
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import sleep
from typing import Any

from katabox.packs import BUILT_IN
from katabox.packs.pack import HELPER

from .measuring import HEADING, KATA, Row, Work, medians, process, seconds, within

LEARNERS = Path(__file__).parent.parent / "tests" / "learners"
PEER = "one cold pytest run"
# It forgets to count, so every case and every test meets the loop.
ENDLESS_TICKET = """JACKPOT, CONSOLATION = 10, 5


def ticket(x, y, z):
    sums, place, prize = [x + y, y + z, x + z], 0, 0
    while place < len(sums):
        if sums[place] == 10:
            prize = JACKPOT
    return prize
"""
ROWS = [
    *[((9, 1, 0), 10), ((0, 4, 6), 10), ((3, 0, 7), 10), ((10, 0, 0), 10), ((13, 2, 3), 5)],
    *[((4, 11, 1), 5), ((9, 2, 0), 0), ((10, 10, 20), 0), ((12, 1, 0), 0)],
]
WITH_FIXTURES = f"""import pytest
from ticket import ticket


@pytest.fixture(scope="module")
def prize_for():
    yield lambda numbers: ticket(*numbers)


@pytest.fixture(params={ROWS})
def row(request):
    return request.param


def test_prize(prize_for, row):
    assert prize_for(row[0]) == row[1]
"""
WITH_UNITTEST = """import unittest
from ticket import ticket


class TestTicket(unittest.TestCase):
    def setUp(self):
        self.prize = ticket
""" + "".join(
    f"\n    def test_{number}(self):\n        self.assertEqual(self.prize{numbers}, {prize})\n"
    for number, (numbers, prize) in enumerate(ROWS)
)
MANY_TESTS = """
import pytest


@pytest.mark.parametrize("n", range({count}))
def test_many(n):
    assert ticket.ticket(n, 10 - n, 3) == 10
"""


def cold_pytest(folder: Path) -> Work:
    """Wrong work fails its tests, which is no fault of the run."""
    command = (sys.executable, "-m", "pytest", "-q", f"test_{folder.name}.py")
    return process(*command, cwd=folder, statuses=(0, 1), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    for measure in (on_save, cold_checks, endless_loop, many_tests):
        workspace = scratch / measure.__name__
        process(KATA, "init", workspace)()
        for kata in BUILT_IN.katas:
            shutil.copytree(LEARNERS / kata.id, workspace / kata.id)
            for name in {HELPER} & kata.starting_files().keys():
                (workspace / kata.id / name).write_bytes(kata.starting_files()[name])
        yield from measure(workspace)


def on_save(workspace: Path) -> Iterator[Row]:
    for name, target in {"ticket": 0.25, "bowling": 0.45}.items():
        times = watch_times(workspace / name, 11)
        yield within(f"`kata watch` on {name}, save to verdict", PEER, *times, target)
    for style, tests in {"fixtures": WITH_FIXTURES, "unittest": WITH_UNITTEST}.items():
        (workspace / "ticket" / "test_ticket.py").write_text(tests)
        times = watch_times(workspace / "ticket", 7)
        yield within(f"`kata watch` on ticket, with {style}", PEER, *times, 1.5)


def cold_checks(workspace: Path) -> Iterator[Row]:
    yield within("A cold `kata check` of ticket", PEER, *cold_times(workspace / "ticket", 11), 1.5)
    first = {kata.id: cold_times(workspace / kata.id, 1) for kata in BUILT_IN.katas}
    # The slowest few are timed again, since the worst of many short timings is mostly noise.
    slow = sorted(first, key=lambda name: first[name][0] / first[name][1])[-3:]
    again = {name: cold_times(workspace / name, 5) for name in slow}
    name = max(again, key=lambda name: again[name][0] / again[name][1])
    yield within(f"A cold check of the slowest kata, {name}", PEER, *again[name], 2)


def endless_loop(workspace: Path) -> Iterator[Row]:
    """The peer runs the same tests on right code, since on this code it would never end."""
    folder = workspace / "ticket"
    peer = cold_pytest(shutil.copytree(folder, workspace.with_name("right") / "ticket"))
    (folder / "ticket.py").write_text(ENDLESS_TICKET)

    def check() -> None:
        report = process(KATA, "check", "--json", cwd=folder, statuses=[1])()
        assert_endless(json.loads(report))

    yield within("`kata check` of an endless loop", PEER, *medians(check, peer, rounds=3), 18)


def assert_endless(report: Any) -> None:
    assert "endless loop" in report["code"]["problems"][0]["message"], report


def many_tests(workspace: Path) -> Iterator[Row]:
    file = workspace / "ticket" / "test_ticket.py"
    own = file.read_text()

    def check(count: int) -> None:
        file.write_text(own + MANY_TESTS.format(count=count))
        process(KATA, "check", "--no-commit", cwd=file.parent)()

    times = medians(partial(check, 4000), partial(check, 1000), rounds=3)
    yield within("`kata check` with 4,000 tests", "with 1,000", *times, 4.5)


def cold_times(folder: Path, rounds: int) -> list[float]:
    return medians(process(KATA, "check", cwd=folder), cold_pytest(folder), rounds=rounds)


def watch_times(folder: Path, rounds: int) -> list[float]:
    with subprocess.Popen([KATA, "watch", "--json"], cwd=folder, stdout=subprocess.PIPE) as watch:

        def save_and_wait() -> None:
            with (folder / f"{folder.name}.py").open("a") as code:
                code.write("# saved\n")
            assert watch.stdout and json.loads(watch.stdout.readline())["passed"]

        try:
            assert watch.stdout and watch.stdout.readline()
            times = []
            for _ in range(rounds):
                sleep(1)  # A learner's pause between saves, in which the next sandboxes start.
                times.append((seconds(cold_pytest(folder)), seconds(save_and_wait))[::-1])
        finally:
            watch.send_signal(signal.SIGINT)
    return [median(column) for column in zip(*times, strict=True)]
