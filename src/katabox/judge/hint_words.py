"""What hints say where it does not depend on the kata."""

from typing import NamedTuple

from katabox.exercise import Rule

from .report import Flaw, Slip

BY_FLAW = {
    Flaw.NONE: "Your code gives None, as a function does when it ends without a `return`. "
    "Every way through it needs one. Printing a value does not return it.",
    Flaw.TYPE: "Your answer is of the wrong type. To Python, 1, True and '1' are all different, "
    "and so are a list and a tuple. See what the task's examples give.",
    Flaw.CHANGED: "Your code changes what it was given. Methods such as `pop`, `append` and "
    "`sort` change the original, so work on a copy, or build a new one.",
    Flaw.STATE: "Your code remembers something from one call to the next. Look for a list or "
    "dictionary that is made only once: outside the function, or as a default value.",
    Flaw.METHOD: "The task uses this without brackets, so write `@property` above its `def`.",
}
BEYOND_THE_RULES = (
    "Your code gets the usual cases right. Look in it for a special case, or a fixed size, "
    "that the task does not have."
)
TIME_TO_WRITE_CODE = "You have the test, so it is time to write code."


class Hint(NamedTuple):
    text: str
    code: str = ""


def the_real_rule(rule: Rule) -> str:
    return f"The real rule is: {rule.says}"


def slip_hints(slip: Slip) -> list[Hint]:
    mended = [Hint("Write it like this:", slip.mended)] if slip.mended else []
    return [Hint(slip.text, slip.source), *mended]
