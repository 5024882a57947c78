"""The terms on which a kata is done: its task, the bar for its tests, and the hints allowed."""

from typing import Literal, NamedTuple, get_args

from katabox.errors import InputError

Task = Literal["write", "test", "fix"]
HintSetting = Literal["all", "words", "none"]

TASKS: tuple[Task, ...] = get_args(Task)
HINT_SETTINGS: tuple[HintSetting, ...] = get_args(HintSetting)


class Terms(NamedTuple):
    task: Task = "write"
    catch: int = 100  # The share of the mistakes that the tests must catch, in percent.
    hints: HintSetting = "all"
    bug: str | None = None  # In a `fix`, the mistake in the code that this learner was given.


USUAL_TERMS = Terms()


def checked_terms(task: object = "write", catch: object = 100, hints: object = "all") -> Terms:
    """Make terms from what a user typed or a file held."""
    if task not in TASKS:
        raise InputError(f"there is no task {task!r}: choose write, test or fix")
    if type(catch) is not int or not 1 <= catch <= 100:
        raise InputError(f"the share to catch must be a whole number from 1 to 100, not {catch!r}")
    if hints not in HINT_SETTINGS:
        raise InputError(f"hints must be all, words or none, not {hints!r}")
    return Terms(task, catch, hints)
