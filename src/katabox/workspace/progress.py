"""How far a learner is with a kata."""

from typing import TypedDict

from katabox.packs import Kata
from katabox.workspace.workspace import Workspace


class Progress(TypedDict):
    state: str  # "not started", "started" or "passed"
    red: int  # Checks that the kata did not pass, whatever their light.
    green: int  # Checks that it passed.
    test_first: bool
    lights: dict[str, int]
    attempts: int
    hints: int
    solution_seen: bool
    practises: list[str]


def progress_of(workspace: Workspace, kata: Kata) -> Progress:
    summary, is_started = workspace.history(kata).summary(), workspace.folder(kata).is_dir()
    is_tried = is_started or summary.is_passed or summary.initials or summary.attempt > 1
    return {
        "state": "passed" if summary.is_passed else "started" if is_started else "not started",
        "red": len(summary.initials) - summary.passes,
        "green": summary.passes,
        "test_first": summary.is_test_first,
        "lights": summary.light_counts,
        "attempts": summary.attempt if is_tried else 0,
        "hints": summary.hints,
        "solution_seen": summary.saw_solution,
        "practises": kata.practises,
    }
