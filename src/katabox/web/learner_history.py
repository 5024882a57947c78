"""A kata's history in the page: progress, replay, another attempt, and the solution."""

from typing import NamedTuple

from katabox.errors import InputError
from katabox.workspace.history import History
from katabox.workspace.summary import Summary, summary_in

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out


class Standing(NamedTuple):
    is_passed: bool
    is_test_first: bool
    lights: list[str]
    attempt: int
    hints: int
    saw_solution: bool


class Solution(NamedTuple):
    code: str
    changes: Changes


def standing_of(summary: Summary) -> Standing:
    return Standing(*(getattr(summary, name) for name in Standing._fields))


@exposed
def standings(kept: Kept, katas: list[str]) -> dict[str, Standing]:
    return {kata: standing_of(summary_in(kept.files, kata)) for kata in katas}


@exposed
def again(kept: Kept, kata: str) -> Changes:
    from katabox.workspace.attempts import start_again
    from katabox.workspace.create import new_workspace

    with laid_out(kept) as root:
        start_again(new_workspace(root, kept.pack, commits=False), kept.kata(kata))
        return changes_in(root, kept)


@exposed
def solution(kept: Kept, kata: str) -> Solution:
    if not kept.pack.shows_solutions:
        raise InputError("This assignment's solutions are sealed: ask your teacher.")
    with laid_out(kept) as root:
        history = History(root, kata)
        if not history.summary().is_passed:
            raise InputError("Pass the kata first. The Hint button can help.")
        history.record_solution_seen()
        return Solution(kept.kata(kata).text("solution.py"), changes_in(root, kept))
