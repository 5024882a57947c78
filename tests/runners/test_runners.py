"""One judge, any runner: the reports are equal. tests/web/test_reports.py compares the page's."""

import pytest

from katabox.feedback.checker import check
from katabox.judge.answer_key import AnswerKey, observations_in
from katabox.judge.asking import ask_all
from katabox.packs import BUILT_IN
from katabox.protocol.events import Accident, Transcript
from katabox.protocol.facts import Cause, ErrorInfo, Place
from katabox.protocol.requests import CodeBench, Request, RunCases
from katabox.protocol.steps import Doing, Step
from katabox.runners.native.runner import Runner
from katabox.runners.native.sandboxes import ForkSource, SpawnSource, can_fork
from katabox.workspace.files import read_work
from tests.checking import LEARNERS, TICKET_TESTS, WRONG_TICKET, lesson, run, work_of


@pytest.fixture(scope="module")
def runners():
    sources = {"spawned": SpawnSource()}
    if can_fork():
        sources["forked"] = ForkSource(is_warm=True)
    runners = {name: Runner(source) for name, source in sources.items()}
    yield runners
    for runner in runners.values():
        runner.close()


@pytest.mark.slow
@pytest.mark.xdist_group("runners")
@pytest.mark.parametrize("kata_id", [kata.id for kata in BUILT_IN.katas])
def test_forked_and_spawned_sandboxes_give_equal_reports(runners, needs, kata_id):
    kata, right = lesson(kata_id), read_work(LEARNERS / kata_id)
    mistaken = kata.source(kata.mistakes_to_catch[0])
    works = [right, *({**right, kata.code_file: c.encode()} for c in (kata.starter, mistaken))]
    reports = {}
    for name, runner in runners.items():
        key = AnswerKey(kata)
        reports[name] = [runner.run(check(key, work)).as_json() for work in works]
    assert [report["passed"] for report in reports["spawned"]] == [True, False, False]
    for name in reports:
        assert reports[name] == reports["spawned"], name
    needs(len(reports) == 2, "fork")


def recorded(asking):
    """Return the result, and every transcript that it took."""
    transcripts = []

    def recording():
        try:
            requests = next(asking)
            while True:
                transcripts.extend(ended := (yield requests))
                requests = asking.send(ended)
        except StopIteration as done:
            return done.value

    return run(recording()), transcripts


def replayed(asking, answer):
    """Drive the judge with no process at all, ending the latest request of another kind first."""
    waiting = list(next(asking))
    try:
        while True:
            request = next(r for r in waiting if type(r.bench) is type(waiting[-1].bench))
            waiting = [other for other in waiting if other is not request]
            waiting += asking.send([answer(request)._replace(request=request)])
    except StopIteration as done:
        return done.value


def test_the_judge_needs_only_transcripts():
    work = work_of("ticket", WRONG_TICKET, TICKET_TESTS)
    report, transcripts = recorded(check(AnswerKey(lesson("ticket")), work))

    def as_recorded(request):
        return next(t for t in transcripts if t.request.task == request.task)

    assert (
        replayed(check(AnswerKey(lesson("ticket")), work), as_recorded).as_json()
        == report.as_json()
    )

    def with_a_crash(request):
        if not isinstance(request.task, RunCases):
            return as_recorded(request)
        crash = ErrorInfo(Cause.CRASH, place=Place("ticket.py", 2))
        return Transcript(request, [], Accident(Step(Doing.CASE, "0", 3, 1), crash))

    (problem,) = replayed(check(AnswerKey(lesson("ticket")), work), with_a_crash).code.problems
    assert problem.message == "Your code crashed the Python interpreter (ticket.py, line 2)."


def test_each_request_is_served_by_its_own_bench():
    benches = [CodeBench("m", ("f",), {"m.py": b"def f(): return %d" % n}) for n in (1, 2, 1)]
    requests = [Request(bench, RunCases(("f()",), 3)) for bench in benches]
    first, second, third = map(observations_in, run(ask_all(requests)))
    assert first == third != second
