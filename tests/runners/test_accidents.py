"""Each accident ends in its own report and leaves nothing behind, also without POSIX's tools."""

import json
import subprocess
import sys

import pytest

from katabox.feedback.next_step import next_step
from katabox.judge import code_verdict, trials
from tests.checking import TICKET, TICKET_TESTS, faults, lesson, statuses
from tests.machine import LIKE_WINDOWS

pytestmark = pytest.mark.slow  # Each test starts a runner of its own.


def doing(line):
    return f"import os, sys\ndef ticket(a, b, c):\n    {line}\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def ticket(a, b, c)\n", "line 1 has a syntax error"),
        ("def ticket(a, b, c):\nreturn 0", "line 2 has an indentation error"),
        ("x = 1\n<<<<<<< HEAD\n=======\n>>>>>>> other\n", "line 2 has merge-conflict markers"),
        (TICKET.encode("utf-16")[:-1], "not saved as UTF-8"),
        (False, "ticket.py is missing"),
        (TICKET.replace("ticket", "lottery_ticket"), "did you mean ticket?"),
        ("def ticket(numbers): ...", "wrong number of parameters"),
        ("while True: pass", "endless loop (ticket.py, line 1)"),
        (
            TICKET + "input()",
            "asks for input(), but nobody types during a check (ticket.py, line 5)",
        ),
        (TICKET + "exit()", "calls exit()"),
        (TICKET + "1 / 0", "ZeroDivisionError"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_code_that_cannot_be_loaded(checked, code, cause):
    report = checked("ticket", code, TICKET_TESTS)
    assert cause in next_step(lesson("ticket"), report).advice
    assert statuses(report).endswith("failed failed passed")
    assert set(faults(report).values()) == {"code"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: pass", "endless loop (ticket.py, line 3)"),
        ("return sum(range(10**15))", "endless loop (ticket.py, line 3)"),
        ("while True:\n        try: input()\n        except BaseException: pass", "endless loop"),
        (
            "__import__('time').sleep(600)",
            "waits for something that never comes (ticket.py, line 3)",
        ),
        ("__import__('queue').Queue().get()", "waits for something"),
        (
            "__import__('multiprocessing').Pool(2)",
            "multiprocessing do, which a check does not allow (ticket.py, line 3)",
        ),
        ("os.kill(os.getpid(), 9)", "crashed the Python interpreter"),
        ("return ticket(a, b, c)", "runaway recursion) (ticket.py, line 3)"),
        ("while True: print('x' * 99)", "flood of output"),
        ("while True: os.write(1, b'x' * 9999)", "flood of output"),
        ("input('a? ')", "asks for input()"),
        ("sys.exit(0)", "calls exit()"),
        ("os._exit(0)", "calls os._exit()"),
        ("__import__(os.name)._exit(0)", "made Python exit"),
        ("os.abort()", "crashed the Python interpreter (ticket.py, line 3)"),
        ("__import__('ctypes').string_at(0)", "crashed the Python interpreter"),
    ],
)
def test_code_that_goes_wrong_in_a_call(checked, line, cause):
    report = checked("ticket", doing(line), TICKET_TESTS)
    (problem,) = report.code.problems
    assert cause in problem.message
    assert problem.example in lesson("ticket").written_cases
    assert next_step(lesson("ticket"), report).problem is problem
    assert set(faults(report).values()) == {"code"}
    assert report.mistakes.status == "passed"


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped only on Linux")
def test_runaway_memory(checked):
    report = checked("ticket", doing("return [[0] * 10**6 for _ in range(10**6)]"))
    assert "ran out of memory" in report.code.problems[0].message


@pytest.mark.parametrize(
    ("line", "cause"),
    [("while True: pass", "endless loop"), ("input()", "input()"), ("os.abort()", "crashed")],
)
def test_a_test_that_goes_wrong_does_not_hide_the_others(checked, line, cause):
    tests = f"import os\ndef test_bad():\n    {line}\n{TICKET_TESTS}"
    report = checked("ticket", TICKET, tests)
    assert faults(report) == {"test_bad": "test"}
    assert cause in report.tests.problems[0].message
    assert "line 3" in report.tests.problems[0].message
    assert statuses(report) == "passed passed failed passed"


def test_a_test_that_ends_pytest_is_its_own_fault_and_not_the_katas(checked):
    tests = f"import pytest\ndef test_bad(): pytest.exit('done', 0)\n{TICKET_TESTS}"
    assert faults(checked("ticket", TICKET, tests)) == {"test_bad": "test"}


def test_one_accident_does_not_cost_the_other_written_cases(checked):
    code = "import os\n" + TICKET.replace(
        "    if 10", "    if (x, y, z) == (12, 1, 0): os.abort()\n    if 10"
    )
    verdict = checked("ticket", code).code
    assert verdict.cases_right == verdict.cases_written - 1


def test_a_budget_ends_a_check_that_is_slow_everywhere(checked, monkeypatch):
    monkeypatch.setattr(code_verdict, "ALL_CASES_SECONDS", 1)
    monkeypatch.setattr(trials, "FIRST_SECONDS_ON_LEARNER", 1)
    slow = "import time\n" + TICKET.replace("    if 10", "    time.sleep(0.3)\n    if 10")
    report = checked("ticket", slow, TICKET_TESTS)
    assert "too slow" in report.code.problems[0].message
    assert report.tests.status == "failed"


def test_code_cannot_leave_a_process_or_a_thread_running(checked):
    code = f"""import subprocess, sys, threading, time
threading.Thread(target=time.sleep, args=[600]).start()
try:
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
except OSError:
    pass
{TICKET}"""
    assert checked("ticket", code, TICKET_TESTS).passed


def test_a_bom_and_crlf_just_work(checked):
    code, tests = (
        text.replace("\n", "\r\n").encode("utf-8-sig") for text in (TICKET, TICKET_TESTS)
    )
    assert checked("ticket", code, tests).passed


def test_an_imitation_of_the_workers_messages_is_ignored(checked):
    forgery = json.dumps(["Finished", [False]]).encode() + b"\n"
    writing = (
        f"for fd in range(1, 9):\n    try: os.write(fd, {forgery})\n    except OSError: pass\n"
    )
    assert checked("ticket", doing("return 0") + writing).code.status == "failed"


def test_the_whole_command_works_without_fork_signals_or_resource(tmp_path):
    script = (
        f"{LIKE_WINDOWS}from katabox.runners.native import launcher; from katabox.cli import main; "
        f"launcher.BOOT = {LIKE_WINDOWS!r} + launcher.BOOT; "
        "main(['init', '.']); main(['start', 'ticket']); sys.exit(main(['check']))"
    )
    (tmp_path / "ticket").mkdir()
    (tmp_path / "ticket/ticket.py").write_text(TICKET)
    (tmp_path / "ticket/test_ticket.py").write_text(TICKET_TESTS)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done
    assert b"Committed ticket" in done.stdout
