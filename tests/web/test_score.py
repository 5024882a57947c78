"""The score that a page sends to its platform."""

from base64 import b64decode
from random import Random

import pytest

from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.packs.terms import Terms
from katabox.web import learner
from katabox.web.learner_folder import Kept
from katabox.web.score import LONGEST_RESPONSE, score
from katabox.workspace.handin import unzipped
from tests.checking import TICKET, TICKET_TESTS, run
from tests.web.test_learner import after_a_check, kept_of, stored

KATAS = [BUILT_IN.find("ticket"), BUILT_IN.find("elevenish")]
WEEK = assignment_bytes(KATAS, "Week 1")


def scored(kept):
    """Return the score, and how many checks it took."""
    for checks in range(6):
        if found := run(score(kept, ["Ada"])):
            return found, checks
    raise AssertionError("it never ends")


@pytest.mark.parametrize("task", ["write", "test", "fix"])
def test_an_untouched_starter_scores_nothing(task):
    kept = Kept(assignment_bytes(KATAS, "Week 1", terms={"ticket": Terms(task)}), {})
    assert scored(kept)[0].total == 0
    assert scored(stored(kept, learner.begin(kept, "ticket")))[0].total == 0


def test_every_kata_counts_and_the_check_just_seen_is_not_run_again():
    assert scored(kept_of(assignment=WEEK))[0].total == 50
    found, checks = scored(after_a_check(kept_of(f"{TICKET}# Changed.\n", assignment=WEEK)))
    assert (found.total, checks) == (50, 0)
    found, checks = scored(kept_of(tests=None, assignment=WEEK))
    assert (found.total, checks) == (30, 1)


def test_the_response_is_a_handin_with_as_much_as_fits():
    kept = after_a_check(kept_of(assignment=WEEK))
    handin = unzipped(b64decode(scored(kept)[0].response))
    assert (handin.name, handin.files) == ("Ada", kept.files)
    kept.files["attempts/ticket-1/ticket.py"] = Random(1).randbytes(LONGEST_RESPONSE)
    response = scored(kept)[0].response
    assert len(response) < LONGEST_RESPONSE
    assert unzipped(b64decode(response)).files["ticket/test_ticket.py"] == TICKET_TESTS.encode()
