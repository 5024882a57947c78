"""Accidents, pauses and slow machines, in the page's own runner."""

import sys
import threading
from contextlib import contextmanager, suppress
from time import sleep

import psutil
import pytest

from tests.checking import TICKET, TICKET_TESTS, lesson, work_of
from tests.web.driving import CALL, call, call_of

# The longest that the page's own thread, which runs the editor, was kept waiting.
NOTE_DELAYS = """async () => {
  await katabox.ready; // Opening the page is no part of an accident.
  window.longestDelay = 0;
  window.delays ??= new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longestDelay = Math.max(longestDelay, task.duration);
  });
  delays.observe({ type: "longtask" });
}"""
# Nearly half a second of an ordinary processor, as the code loads. The limit is four.
SLOW_BUT_RIGHT = f"""import sys
if not hasattr(sys, "has_worked"):
    sys.has_worked = [sum(len(str(n)) for n in range(1000)) for _ in range(3000)]
{TICKET}"""


def checked(page, code=TICKET, tests=TICKET_TESTS):
    return call(page, "checks.report", kata="ticket", files=work_of("ticket", code, tests))


def doing(line):
    return f"import os, sys, time\ndef ticket(a, b, c):\n    {line}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: pass", "endless loop"),
        ("return sum(range(10**15))", "endless loop"),
        ("time.sleep(600) if a == 9 else __import__('queue').Queue().get()", "waits for something"),
        ("__import__('multiprocessing').Pool(2)", "multiprocessing do"),
        ("return ticket(a, b, c)", "runaway recursion"),
        ("f = __import__('functools').cache(lambda n: f(n + 1)); f(0)", "runaway recursion"),
        ("return [[0] * 10**6 for _ in range(10**6)]", "ran out of memory"),
        ("while True: print('x' * 99)", "flood of output"),
        ("while True: os.write(1, b'x' * 9999)", "flood of output"),
        ("input('a? ')", "asks for input()"),
        ("sys.exit(0)", "calls exit()"),
        ("__import__(os.name)._exit(0)", "made Python exit"),
        ("os.abort()", "crashed the Python interpreter"),
    ],
)
def test_an_accident_gets_its_cause_and_line_and_the_next_check_works(engine, line, cause):
    engine.evaluate(NOTE_DELAYS)
    report = checked(engine, doing(line))
    (problem,) = report["code"]["problems"]
    assert cause in problem["message"]
    assert "(ticket.py, line 3)" in problem["message"]
    assert problem["example"] in lesson("ticket").written_cases
    assert report["mistakes"]["status"] == "passed"
    assert engine.evaluate("longestDelay") < 1000
    assert checked(engine)["passed"]


def test_a_loop_that_swallows_everything_does_not_hide_the_other_tests(engine):
    loop = "while True:\n        try: input()\n        except BaseException: pass"
    report = checked(engine, tests=f"def test_bad():\n    {loop}\n{TICKET_TESTS}")
    (problem,) = report["tests"]["problems"]
    assert (problem["test"], problem["fault"]) == ("test_bad", "test")
    assert "endless loop" in problem["message"]
    assert report["mistakes"]["status"] == "passed"


def test_filling_the_disk_is_the_codes_fault(engine):
    report = checked(engine, doing("while True: open('log', 'ab').write(bytes(10**7))"))
    assert "too large" in report["code"]["problems"][0]["actual"]
    assert checked(engine)["passed"]


def test_asyncio_leaves_nothing_behind(engine):
    assert checked(engine, f"import asyncio\nasyncio.run(asyncio.sleep(0.001))\n{TICKET}")["passed"]


def test_a_stuck_check_names_its_line_can_be_cancelled_and_holds_up_no_other_call(engine):
    files = {name: text.decode() for name, text in work_of("ticket", doing("while 1: 0")).items()}
    happened = engine.evaluate(
        """async (texts) => {
          const encoded = ([name, text]) => [name, new TextEncoder().encode(text)];
          const files = Object.fromEntries(Object.entries(texts).map(encoded));
          const stop = new AbortController();
          const { promise: running, resolve: onRunning } = Promise.withResolvers();
          const options = { signal: stop.signal, onRunning };
          const check = katabox.python.checks.report({ kata: "ticket", files }, options);
          const { place } = await Promise.race([running, check]);
          const { katas } = await katabox.python.opening.opening_of({ assignment: null });
          stop.abort();
          return [place, katas.length >= 23, await check.catch((reason) => reason.name)];
        }""",
        files,
    )
    assert happened == [{"file": "ticket.py", "line": 3}, True, "AbortError"]
    assert checked(engine)["passed"]


@contextmanager
def renderers_stopped(page, pattern):
    """Stop and resume the processes that run the page, for each pair of times in turn.

    DevTools' own throttling slows only a page's main thread, and none of its workers.
    """
    found = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = [process["id"] for process in found["processInfo"] if process["type"] == "renderer"]
    renderers, is_over = list(map(psutil.Process, ids)), threading.Event()

    def throttle():
        for running, stopped in pattern:
            if is_over.wait(running):
                return
            for act, seconds in ((psutil.Process.suspend, stopped), (psutil.Process.resume, 0)):
                for renderer in renderers:
                    with suppress(psutil.NoSuchProcess):
                        act(renderer)
                sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


@pytest.mark.skipif(sys.platform == "win32", reason="it stops processes by signal")
@pytest.mark.parametrize(
    "pattern", [[(0.005, 0.025)] * 10**5, [(0.5, 12)]], ids=["a sixth of the time", "a closed lid"]
)
def test_right_work_passes_when_its_processes_are_stopped(engine, pattern):
    checked(engine)
    with renderers_stopped(engine, pattern):
        assert checked(engine, SLOW_BUT_RIGHT)["passed"]


def test_right_work_passes_when_the_page_is_throttled_and_frozen(page):
    devtools = page.context.new_cdp_session(page)
    checked(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    work = {"kata": "ticket", "files": work_of("ticket", SLOW_BUT_RIGHT, TICKET_TESTS)}
    started = f"(given) => void (window.check = ({CALL})(given))"
    page.evaluate(started, [[call_of("checks.report", work)], False])
    sleep(0.5)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    sleep(12)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    assert page.evaluate("check")[0]["passed"]
