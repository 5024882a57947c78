"""The page's runner and RPC server, with scripted workers and no browser."""

import json

import pytest

from katabox.errors import InputError, MachineError
from katabox.judge.asking import Asking, ask, ask_all
from katabox.protocol.codec import line_of
from katabox.protocol.events import Finished
from katabox.protocol.facts import Cause, Place
from katabox.protocol.requests import CodeBench, ReferenceBench, Request, RunCases, WriteKey
from katabox.protocol.steps import Doing, packed_step
from katabox.runners.browser import runner as runners
from katabox.runners.browser.workers import Pulse
from katabox.web.calls import Batches, exposed, report_progress
from katabox.web.rpc import RpcServer

CASE = packed_step(Doing.CASE, "0", 3, 1)
WHERE = 'File "/katabox-sandbox/work/ticket.py", line 7'
WORKING = Pulse(board=CASE, where=WHERE)
DONE = Pulse([(True, line_of(Finished()))], state="done")


@exposed
def run(on_reference: bool = False, catching: bool = False) -> Asking[object]:
    code = Request(CodeBench("ticket", (), {}), RunCases(("ticket()",), 3))
    try:
        ended = yield from ask(Request(ReferenceBench({}), WriteKey()) if on_reference else code)
    except MachineError:
        if catching:
            return "an empty cell"
        raise
    report_progress(1)
    return ended.accident and [ended.accident.error_info.cause, ended.accident.error_info.place]


@exposed
def run_twice() -> Asking[None]:
    yield from ask_all([Request(CodeBench("ticket", (), {}), RunCases((c,), 3)) for c in "ab"])


@exposed
def plain(error: str = "") -> int:
    if error:
        raise {"input": InputError, "bug": KeyError}[error]("it is wrong")
    return 1


@exposed
def grade(students: list[list[str]]) -> Batches:
    def check(kata):
        if kata != "unread":
            yield from run(on_reference=kata == "reference")
        if kata == "faulty":
            raise InputError("it is wrong")

    return Batches(map(check, katas) for katas in students)


class Page:
    def __init__(self):
        self.sent, self.ended, self.answers, self.progress = [], [], {}, []
        self.running = []
        self.server = RpcServer(self, cores=2)
        self.runner = self.server.runner

    def start(self, worker): ...

    wipe = ping = start

    def send(self, worker, lines, is_closely_watched):
        self.sent.append((worker, is_closely_watched))

    def end(self, worker):
        self.ended.append(worker)

    def answer(self, call, kind, text, attached):
        if kind == "progress":
            self.progress.append(call)
        elif kind == "running":
            self.running.append(json.loads(text))
        else:
            assert call not in self.answers
            self.answers[call] = json.loads(text)

    def call(self, number, name, **given):
        self.server.call(number, __name__, name, json.dumps(given), [])

    def say(self, pulse):
        self.runner.receive(self.sent[-1][0], pulse)

    def wait(self, seconds, *heard):
        for _ in range(round(seconds / 0.05)):
            for pulse in heard:
                self.say(pulse)
            self.runner.tick(0.05)


@pytest.fixture
def scripted(monkeypatch):
    monkeypatch.setattr(runners, "slowness", lambda *_: 6)
    return Page()


@pytest.mark.parametrize(
    ("state", "seconds", "cause"), [("working", 18, Cause.TOO_SLOW), ("waiting", 3, Cause.WAITING)]
)
def test_a_slow_page_gets_more_time_to_work_but_not_to_wait(scripted, state, seconds, cause):
    scripted.call(1, "run")
    scripted.wait(seconds - 0.1, WORKING._replace(state=state))
    assert scripted.answers == {}
    scripted.wait(0.3, WORKING._replace(state=state))
    assert scripted.answers == {1: [cause, Place("ticket.py", 7)._asdict()]}
    assert scripted.ended == [1]


def test_a_page_that_is_slowed_during_a_task_gets_more_time(scripted, monkeypatch):
    scripted.call(1, "run")
    scripted.wait(10, WORKING)
    monkeypatch.setattr(runners, "slowness", lambda *_: 12)
    scripted.wait(25, WORKING)
    assert scripted.answers == {}
    scripted.wait(2, WORKING)
    assert scripted.answers[1][0] == Cause.TOO_SLOW


def test_the_running_line_is_told_after_a_second_and_once_for_each_request(scripted):
    scripted.call(1, "run_twice")
    scripted.wait(0.9, WORKING)
    assert scripted.running == []
    scripted.wait(5, WORKING)
    (told,) = scripted.running
    assert told["place"] == {"file": "ticket.py", "line": 7}
    assert {"kind": "place", "text": "ticket.py, line 7"} in told["message"]
    scripted.say(DONE)
    scripted.wait(1.2, WORKING)
    assert scripted.running == [told, told]


@pytest.mark.parametrize(("cores", "started"), [(1, 3), (2, 5)])
def test_spares_start_on_an_idle_core_for_a_hang_and_end_if_it_was_none(scripted, cores, started):
    scripted.runner.cores = cores
    scripted.runner.prepare()
    for worker in scripted.runner.workers.living.values():
        worker.owner = 0
    scripted.call(1, "run")
    scripted.wait(2, WORKING)
    assert len(scripted.runner.workers.living) == started
    scripted.say(DONE)
    assert list(scripted.runner.workers.living) == [1, 2, 3]


def test_a_stuck_task_that_is_cancelled_makes_way_at_once(scripted):
    scripted.call(1, "run")
    scripted.wait(1.2, WORKING)
    scripted.server.cancel(1)
    scripted.call(2, "run")
    assert (scripted.ended, scripted.sent[-1][0]) == ([1], 2)


def test_time_does_not_count_while_the_page_or_its_worker_is_stopped(scripted):
    scripted.call(1, "run")
    for _ in range(10):
        scripted.say(WORKING._replace(state="waiting"))
        scripted.runner.tick(3600)
        scripted.wait(9)
    scripted.say(DONE)
    assert (scripted.answers, scripted.ended) == ({1: None}, [])


def test_a_silent_worker_is_replaced_once_by_one_that_tells_every_line(scripted):
    scripted.call(1, "run")
    for _ in range(3):
        scripted.say(WORKING)
        scripted.wait(1, None)
    assert scripted.sent == [(1, False), (2, True)]


def test_workers_that_vanish_are_tried_again_and_then_give_no_verdict(scripted):
    for number, catching in enumerate([False, True]):
        scripted.call(number, "run", catching=catching)
        for _ in range(2):
            scripted.say(WORKING)
            scripted.wait(11)
    assert scripted.answers[0]["kind"] == "machine"
    assert scripted.answers[0]["message"].startswith("there is no verdict")
    assert scripted.answers[1] == "an empty cell"


def test_a_worker_serves_one_learner_or_only_the_reference(scripted):
    scripted.call(1, "grade", students=[["a", "reference", "a"], ["a", "reference"]])
    for _ in range(5):
        scripted.say(DONE)
    assert [worker for worker, _ in scripted.sent] == [1, 2, 1, 3, 2]
    assert scripted.ended == [1, 3]


def test_each_batch_has_workers_of_its_own_and_other_calls_go_in_between(scripted):
    scripted.call(1, "grade", students=[["a", "b"], ["unread"] * 2000, ["a"]])
    for _ in range(2):
        scripted.say(DONE)
    scripted.call(2, "run")
    for _ in range(2):
        scripted.say(DONE)
    assert [worker for worker, _ in scripted.sent] == [1, 1, 2, 3]
    assert (scripted.answers, scripted.ended) == ({1: None, 2: None}, [1, 2])
    assert scripted.progress == [1, 1, 1, 2]


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_batches_stop_at_an_error_or_when_cancelled_and_their_workers_end(scripted, is_cancelled):
    scripted.call(1, "grade", students=[["faulty", "b"], ["a"]])
    if is_cancelled:
        scripted.server.cancel(1)
    scripted.say(DONE)
    assert (len(scripted.sent), scripted.ended, scripted.runner.needs_ticks) == (1, [1], False)
    assert [told["kind"] for told in scripted.answers.values()] == ["input"] * (not is_cancelled)


@pytest.mark.parametrize(("heard", "next_worker"), [(DONE, 1), (WORKING, 2)])
def test_a_cancelled_task_may_finish_before_its_worker_is_ended(scripted, heard, next_worker):
    for number in (1, 2, 3):
        scripted.call(number, "run")
    scripted.server.cancel(2)
    scripted.server.cancel(1)
    scripted.say(heard)
    scripted.wait(0.6)
    scripted.say(DONE)
    assert (scripted.answers, scripted.sent[-1][0]) == ({3: None}, next_worker)
    assert not scripted.runner.needs_ticks


def test_plain_calls_are_answered_during_a_check_which_keeps_its_progress(scripted):
    scripted.call(1, "run")
    for number, error in enumerate(["", "input", "bug"], 2):
        scripted.call(number, "plain", error=error)
    assert scripted.answers[2] == 1
    spans = [{"kind": "words", "text": "it is wrong"}]
    told = {"kind": "input", "message": "it is wrong", "spans": spans, "details": ""}
    assert scripted.answers[3] == told
    assert "in plain" in scripted.answers[4]["details"]
    scripted.say(DONE)
    assert scripted.progress == [1]


def test_slowness_is_in_proportion_and_leaves_out_a_pause(monkeypatch):
    def slowness(lap_seconds, pause=0):
        clock, pauses = [0.0], [pause]

        def lap():
            clock[0] += lap_seconds + (pauses.pop() if pauses else 0)

        monkeypatch.setattr(runners, "lap", lap)
        monkeypatch.setattr(runners, "monotonic", lambda: clock[0])
        return runners.slowness(busy_workers=1, cores=2)

    assert slowness(0.0024) == pytest.approx(6 * slowness(0.0004))
    assert slowness(0.0004, pause=3600) < 2 * slowness(0.0004)
    assert slowness(0.00001) == 1
