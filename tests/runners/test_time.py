"""The same files get the same verdict on any machine, however slow, busy or paused."""

import errno
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count
from types import SimpleNamespace

import pytest

from katabox.errors import MachineError
from katabox.feedback.checker import check
from katabox.judge import code_verdict, rounds
from katabox.protocol.facts import Cause
from katabox.protocol.requests import Budget
from katabox.protocol.steps import Doing, Step
from katabox.runners.native import launcher, meter
from katabox.runners.native.meter import Usage
from katabox.runners.native.runner import Runner
from katabox.runners.native.sandboxes import ForkSource, SpawnSource
from tests.checking import TICKET, TICKET_TESTS, checked, faults, key, lesson, work_of
from tests.machine import processes_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these find processes in /proc")
WORKING = """
import time
def work(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
"""
SLOW_ONCE = WORKING + TICKET.replace(
    "    if 10", "    if (x, y, z) == (12, 1, 0): work(0.4)\n    if 10"
)


@pytest.fixture(params=["forked", "spawned"])
def report_on(request, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def report_on(code, tests=TICKET_TESTS):
        with Runner(
            ForkSource(is_warm=False) if request.param == "forked" else SpawnSource()
        ) as runner:
            return runner.run(check(key(lesson("ticket")), work_of("ticket", code, tests)))

    yield report_on
    assert not processes_in(tmp_path)


@contextmanager
def meanwhile(action):
    done = threading.Event()

    def repeat():
        while not done.is_set():
            action()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def send(number, processes):
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)


@pytest.mark.slow
def test_time_in_which_only_the_sandboxes_are_stopped_is_not_counted(
    report_on, tmp_path, monkeypatch
):
    monkeypatch.setattr(code_verdict, "CASE_SECONDS", 0.8)

    def run_a_fifth_of_the_time():
        send(signal.SIGSTOP, stopped := processes_in(tmp_path))
        time.sleep(0.2)
        send(signal.SIGCONT, stopped)
        time.sleep(0.05)

    with meanwhile(run_a_fifth_of_the_time):
        assert report_on(SLOW_ONCE).passed


@pytest.mark.slow
@pytest.mark.parametrize(("slowness", "status"), [(1, "failed"), (10, "passed")])
def test_a_slow_processor_gets_proportionally_more(monkeypatch, slowness, status):
    monkeypatch.setattr(meter, "slowness", lambda: slowness)
    monkeypatch.setattr(code_verdict, "CASE_SECONDS", 0.3)
    assert checked("ticket", SLOW_ONCE.replace("0.4", "0.9")).code.status == status


@pytest.mark.slow
def test_once_the_code_has_hung_a_call_at_import_gets_no_full_limit(monkeypatch):
    monkeypatch.setattr(code_verdict, "CASE_SECONDS", 0.2)
    code = WORKING + TICKET.replace("    if 10", "    work(2)\n    if 10")
    report = checked("ticket", code, TICKET_TESTS + "ticket(1, 2, 3)")
    assert (report.light, set(faults(report).values())) == ("amber", {"code"})


@pytest.mark.slow
def test_thousands_of_quick_tests_pass():
    many = "import pytest\n@pytest.mark.parametrize('n', range(5000))\n"
    many += "def test_many(n): assert ticket(n, 10 - n, 3) == 10\n"
    report = checked("ticket", TICKET, TICKET_TESTS + many)
    assert (report.passed, report.tests.count) == (True, 5003)


@pytest.mark.slow
@pytest.mark.parametrize(
    "greed",
    [
        "import sys; sys.kept = []\n    while True: sys.kept.append(bytearray(10**5))",
        "import sys; vars(sys).setdefault('kept', [])\n    try:\n"
        "        while True: sys.kept.append(bytearray(10**5))"
        "\n    except MemoryError: return 0",
    ],
)
def test_runaway_memory_catches_no_mistake_and_is_not_the_katas_fault(greed):
    first = lesson("ticket").first_test
    report = checked("ticket", f"def ticket(a, b, c):\n    {greed}\n", first)
    assert report.code.status == "failed"
    assert report.mistakes.missed == checked("ticket", TICKET, first).mistakes.missed


@pytest.mark.slow
def test_memory_that_each_round_leaves_behind_catches_no_mistake():
    leak = "import sys\nvars(sys).setdefault('kept', []).append(bytearray(90 * 2**20))\n"
    weak = TICKET_TESTS.partition("def test_five")[0]
    report = checked("ticket", TICKET, leak + weak)
    assert not faults(report)
    assert report.mistakes.missed == checked("ticket", TICKET, weak).mistakes.missed


def asking_to_be_killed(folder, times):
    """Code that waits to be killed from outside, in each of its first so many processes."""
    return f"""import os, time
if len(os.listdir({str(folder)!r})) < {times}:
    open(os.path.join({str(folder)!r}, str(os.getpid())), "w").close()
    time.sleep(2)
{TICKET}"""


def killer_of_all_in(folder):
    killed = set()

    def kill():
        new = {int(path.name) for path in folder.iterdir()} - killed
        killed.update(new)
        send(signal.SIGKILL, new)
        time.sleep(0.02)

    return kill


@pytest.mark.slow
def test_a_lost_process_is_tried_again(report_on, tmp_path_factory):
    victims = tmp_path_factory.mktemp("victims")
    with meanwhile(killer_of_all_in(victims)):
        assert report_on(asking_to_be_killed(victims, 1)).passed
    assert list(victims.iterdir())


@pytest.mark.slow
def test_a_process_that_is_lost_again_gives_no_verdict(report_on, tmp_path_factory):
    victims = tmp_path_factory.mktemp("victims")
    with meanwhile(killer_of_all_in(victims)), pytest.raises(MachineError, match="signal 9"):
        report_on(asking_to_be_killed(victims, 99))


@pytest.mark.slow
def test_a_worker_that_does_not_start_is_tried_again(report_on, monkeypatch, tmp_path_factory):
    mark = tmp_path_factory.mktemp("marks") / "tried"
    once = f"import os; os.path.exists({str(mark)!r}) or (open({str(mark)!r}, 'w'), 1 / 0); "
    monkeypatch.setattr(launcher, "BOOT", once + launcher.BOOT)
    assert report_on(TICKET).passed
    assert mark.exists()


@pytest.mark.slow
def test_a_worker_that_never_starts_gives_no_verdict_and_its_cause(report_on, monkeypatch):
    monkeypatch.setattr(launcher, "BOOT", "import lost_module; " + launcher.BOOT)
    with pytest.raises(MachineError, match=r"no verdict.*lost_module"):
        report_on(TICKET)


@pytest.mark.slow
def test_a_full_disk_gives_no_verdict_and_its_path(report_on, monkeypatch, tmp_path):
    def full(path, mode=0):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), path)

    monkeypatch.setattr(os, "mkdir", full)
    with pytest.raises(MachineError, match=f"No space left.*{tmp_path}"):
        report_on(TICKET)


@pytest.mark.parametrize(("share", "cause"), [(0.01, Cause.WAITING), (0.05, Cause.TOO_SLOW)])
def test_where_the_system_does_not_say_a_sleeper_is_told_from_a_starved_process(
    monkeypatch, share, cause
):
    clock = count(step=meter.TICK)
    now = [0]
    monkeypatch.setattr(meter, "monotonic", lambda: now[0])
    monkeypatch.setattr(meter, "slowness", lambda: 1)
    # Windows counts processor time in sixty-fourths of a second.
    monkeypatch.setattr(
        meter, "usage_of", lambda _: Usage(now[0] * share * 64 // 1 / 64, 0, False, None)
    )
    sandbox = SimpleNamespace(step=lambda: Step(Doing.CASE, "0", 3, 1), pid=lambda: 1)
    watching = meter.Meter(sandbox, Budget())
    while not (found := watching.overrun()):
        now[0] = next(clock)
    assert found is cause
    assert now[0] < 6 if cause is Cause.WAITING else now[0] > 59


@pytest.mark.slow
@pytest.mark.parametrize(
    ("looping", "count"),
    [
        ("@pytest.mark.parametrize('n', range(30))\ndef test_loop(n): spin()\n", 2),
        ("".join(f"def test_loop{n}(): spin()\n" for n in range(30)), 3),
    ],
    ids=["rows", "tests"],
)
def test_tests_that_loop_cost_the_others_nothing(monkeypatch, looping, count):
    for name in ("TEST_SECONDS", "SECONDS_AFTER_A_HANG"):
        monkeypatch.setattr(rounds, name, 0.5)
    monkeypatch.setattr(rounds, "MOST_HANGS", 3)
    tests = f"import pytest\n{TICKET_TESTS}def spin():\n    while True: pass\n{looping}"
    report = checked("ticket", TICKET, tests).as_json()
    assert (report["tests"]["count"], report["mistakes"]["status"]) == (3 + count, "passed")
    assert "may not have been run" in report["tests"]["notes"][0]
