"""The rules that the command and the page share, each asked of both."""

import os

import pytest

from katabox.app.practise import Practice, SolutionWithheldError
from katabox.errors import InputError
from katabox.messages import Medium, Message
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes, read_assignment
from katabox.tutorial import TUTORIAL
from katabox.web.learner_folder import Kept, worth_keeping
from katabox.web.opening import overview_of
from katabox.workspace.create import new_workspace
from tests.checking import TICKET, run
from tests.workspace.helpers import files_in, step

IDS = ("ticket", "elevenish", "bowling")
ASSIGNMENT = assignment_bytes(list(map(BUILT_IN.find, IDS)), "Week 1")


@pytest.fixture
def practice(tmp_path):
    return Practice(new_workspace(tmp_path, read_assignment(ASSIGNMENT, "a"), commits=False))


def work_on(practice, started, passed):
    """Start the katas in turn, so that the last is the one last worked on."""
    for name in started:
        kata = TUTORIAL if name == "tutorial" else practice.pack.find(name)
        for path in practice.workspace.root.rglob("*"):
            os.utime(path, (1, 1))
        practice.start(kata)
        if name in passed:
            practice.workspace.history(kata).append("pass")


@pytest.mark.parametrize(
    ("started", "passed", "following", "lead"),
    [
        ((), (), "ticket", "begin"),
        (("tutorial",), (), "ticket", "resume"),
        (("tutorial",), ("tutorial",), "ticket", "go on"),
        (("elevenish",), ("elevenish",), "ticket", "go on"),
        (("bowling", "ticket"), ("ticket",), "bowling", "go on"),
        (("elevenish", "bowling"), (), "bowling", "resume"),
        (("bowling", "elevenish"), (), "elevenish", "resume"),
        (IDS, IDS, None, "done"),
    ],
)
def test_the_command_and_the_page_choose_the_same_next_kata(
    practice, started, passed, following, lead
):
    work_on(practice, started, passed)
    assert getattr(practice.next_kata(), "id", None) == following
    files = worth_keeping(files_in(practice.workspace.root))
    overview = overview_of(Kept(ASSIGNMENT, files, started[-1] if started else None))
    assert (overview.next, overview.lead) == (following, lead)


def test_leaving_a_kata_unpassed_gives_a_new_one_and_then_each_in_turn(practice):
    ticket, elevenish, bowling = practice.pack.katas
    work_on(practice, ("ticket", "elevenish"), ())
    assert practice.next_kata(after=ticket) is bowling
    practice.start(bowling)
    turns = [practice.next_kata(after=kata) for kata in practice.pack.katas]
    assert turns == [elevenish, bowling, ticket]


def test_a_sealed_solution_is_not_offered_or_shown_even_by_force(practice):
    work_on(practice, ("ticket",), ("ticket",))
    ticket = practice.pack.find("ticket")
    assert not practice.standing(ticket).offers_solution
    with pytest.raises(SolutionWithheldError, match="sealed"):
        practice.solution(ticket, force=True)
    assert "def can_ride" in practice.solution(TUTORIAL, force=True)


def test_each_front_end_names_its_own_way_to_the_solution(tmp_path):
    practice = Practice(new_workspace(tmp_path, BUILT_IN, commits=False))
    with pytest.raises(SolutionWithheldError) as refusal:
        practice.solution(BUILT_IN.find("ticket"))
    message = Message(refusal.value)
    assert message == "Pass ticket first; `kata hint` can help. To see it anyway, add --force."
    assert message.text(Medium.PAGE) == "Pass ticket first; the Hint button can help."


def test_a_check_is_reused_only_when_asked_and_for_the_same_files(tmp_path):
    practice = Practice(new_workspace(tmp_path, BUILT_IN, commits=False))
    practice.start(BUILT_IN.find("ticket"))
    step(tmp_path, passed=False)

    def check(**options):
        return run(practice.check(BUILT_IN.find("ticket"), **options))

    first = check()
    assert check(may_reuse=True) is first
    assert check() is not first
    (tmp_path / "ticket/ticket.py").write_text(TICKET)
    assert check(may_reuse=True).is_finished


def test_no_work_makes_no_hand_in(practice):
    with pytest.raises(InputError, match="nothing to hand in"):
        practice.hand_in("Ada")
