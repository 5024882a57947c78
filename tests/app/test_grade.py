"""Grading as both front ends call it. Their own tests cover whole classes."""

import pytest

from katabox.app.grade import Grading, MemoryStore
from katabox.classroom.scores import Weights
from katabox.errors import InputError, KataFaultError, MachineError
from katabox.runners.native.local import Pool
from tests.checking import run
from tests.classroom.downloads import WRONG, planned, ticket

PAIR = ticket(folder="Ada/") | ticket(WRONG, folder="Ben/")


def grading_of(files=PAIR):
    return Grading(planned(files))


def totals(grading):
    return [row.total for row in grading.results(Weights()).rows]


def test_a_batch_is_the_references_or_one_students():
    grading = grading_of(PAIR | {"Ada/fizzbuzz.py": "def fizzbuzz(n): return 1"})
    whose = [[check.student and check.student.name for check in batch] for batch in grading.left]
    assert whose == [[None, None], ["Ada", "Ada"], ["Ben"]]
    assert [len(list(batch)) for batch in grading.batches()] == [2, 2, 1]


def test_a_verdict_that_comes_after_a_stop_is_not_kept():
    grading, store = grading_of(), MemoryStore()
    grading.resume(store)
    (reference,), (ada,), (ben,) = grading.batches()
    run(reference)
    run(ada)
    grading.is_stopped = True
    run(ben)
    assert (totals(grading), len(store)) == ([100, None], 2)
    grading.resume(store)
    assert (grading.kept, grading.total) == (1, 2)
    assert list(map(grading.standing, grading.plan.students)) == ["checked", "waiting"]


def test_a_katas_fault_stops_the_class_but_a_students_check_never_does():
    (reference,), (ada,), _ = (grading := grading_of()).batches()
    next(ada), next(reference)
    with pytest.raises(StopIteration):
        ada.throw(InputError("too much work"))
    assert grading.standing(grading.plan.students[0]) == "not checked"
    with pytest.raises(KataFaultError):
        reference.throw(KataFaultError("its solution hangs"))


def test_when_no_process_starts_nobody_scores_zero(monkeypatch):
    def refuse(runner, asking):
        next(asking)
        raise MachineError("no process would start")

    monkeypatch.setattr("katabox.runners.native.runner.Runner.run", refuse)
    (grading := grading_of()).run_in(Pool(None), 2)
    assert (totals(grading), grading.done) == ([None, None], 2)
    assert {each.reason for each in grading.results(Weights()).failures} == {
        "no process would start"
    }
