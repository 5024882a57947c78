"""Each test's outcome in a round is the one that real pytest gives it on the same solution."""

import multiprocessing
from random import Random

import pytest

from katabox.judge.asking import ask
from katabox.judge.rounds import A_ROUND, Round, Rounds
from katabox.judge.source import tests_source
from katabox.judge.source.runnable import runnable
from tests.checking import lesson, run

from .made_up_tests import made_up
from .oracle import statuses_under_pytest

TICKET = lesson("ticket")


@pytest.fixture(scope="module")
def oracle():
    """Each run has a new process, copied where possible from one that has imported pytest."""
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    if can_fork:
        context.set_forkserver_preload(["pytest", "unittest.mock", "pdb", "_pytest.junitxml"])
    with context.Pool(1, maxtasksperchild=1) as pool:
        yield pool


def rounds_of(files, code):
    work = {name: text.encode() for name, text in (files | {"ticket.py": code}).items()}
    return Rounds(tests_source.TestFiles(TICKET, runnable(TICKET, work)[0]))


def statuses_in(round):
    assert not round.unloaded
    return {o.own_id or test: o.status.value for test, o in round.outcomes.items()}


def on_the_learners_code(files, code):
    request = rounds_of(files, code).on_learner(Round(), A_ROUND, (), has_hung=False)
    return statuses_in(Round((yield from ask(request))))


def put_behind_other_code(files, mistake):
    rounds = rounds_of(files, "def ticket(a, b, c): return 7\n")
    yield from rounds.on_reference()
    return statuses_in(Round((yield from ask(rounds.looking_at(mistake)))))


def compare(seed, oracle, folder):
    files = made_up(seed, TICKET.module().ticket)
    mistake = Random(seed).choice(TICKET.mistakes_to_catch) if seed % 2 else None
    code = TICKET.source(mistake)
    # With a conftest.py at the top, pytest finds the kata from any folder, as a check does.
    for name, text in ({"conftest.py": ""} | files | {"ticket.py": code}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    expected = oracle.apply_async(statuses_under_pytest, [folder])
    assert run(on_the_learners_code(files, code)) == expected.get(), files
    assert run(put_behind_other_code(files, mistake)) == expected.get(), files
    return len(expected.get())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_a_few_made_up_files(seed, oracle, tmp_path):
    compare(seed, oracle, tmp_path)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(2000))
def test_many_made_up_files(seed, oracle, tmp_path, record_property):
    record_property("tests", compare(seed, oracle, tmp_path))
