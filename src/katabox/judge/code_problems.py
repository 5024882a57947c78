"""What went wrong with a learner's code on one case, in words."""

from katabox.protocol.facts import Cause, Trouble
from katabox.protocol.values import NOT_PLAIN

from .differences import Difference
from .report import Flaw, Problem
from .wording import at_place, what_it_did

MESSAGES = {
    Flaw.ANSWER: "Your code gives a wrong answer.",
    Flaw.NONE: "Your code returns None here. Is a return missing?",
    Flaw.TYPE: "Your code returns the wrong type of value.",
    Flaw.ERROR: "Your code raises an error that the statement does not call for{place}.",
    Flaw.METHOD: "This is a method in your code, but is used without brackets: "
    "add @property to it.",
    Flaw.CHANGED: "Your code changes an argument that it was given.",
    Flaw.STATE: "Your code keeps something between calls: this goes wrong only after earlier ones.",
    Flaw.UNWRITTEN: "Your code is not written yet{place}.",
}
TOO_SLOW = "Your code is too slow to check in time. Look for work that it does again and again."
RUNS_BY_ITSELF = ' Move code that runs by itself under `if __name__ == "__main__":`.'
ERRORS = (Cause.ERROR, Cause.UNWRITTEN)


def flaw_in(difference: Difference, needs_earlier_calls: bool = False) -> Flaw:
    actual = difference.actual
    if actual.trouble and actual.trouble.cause is Cause.UNWRITTEN:
        return Flaw.UNWRITTEN
    if actual.changed:
        return Flaw.CHANGED
    if actual.value is NOT_PLAIN and actual.text.startswith("<bound method"):
        return Flaw.METHOD
    if needs_earlier_calls:
        return Flaw.STATE
    if actual.value is None and difference.expected[-1].value is not NOT_PLAIN:
        return Flaw.NONE
    if difference.is_only_the_type:
        return Flaw.TYPE
    return Flaw.ERROR if actual.raised else Flaw.ANSWER


def problem_from(difference: Difference, needs_earlier_calls: bool = False) -> Problem:
    expected, actual = difference.expected[-1], difference.actual
    flaw, trouble = flaw_in(difference, needs_earlier_calls), actual.trouble
    if trouble and trouble.cause is Cause.PROGRAM:
        return accident_problem(trouble, difference.example)
    wanted = str(expected) if expected.raised or expected.value is not NOT_PLAIN else "no error"
    got = what_it_did(trouble) if trouble else str(actual)
    if actual.changed and flaw is Flaw.CHANGED:
        wanted, got = f"it is still {actual.changed[0]}", f"it is now {actual.changed[1]}"
    place = trouble.place if trouble else None
    message = MESSAGES[flaw].format(place=at_place(place))
    shown = (difference.example, wanted, got, difference.as_test())
    return Problem(message, *shown, place=place, flaw=flaw, trouble=trouble)


def accident_problem(trouble: Trouble, case: str) -> Problem:
    message = f"Your code {what_it_did(trouble)}{at_place(trouble.place)}."
    message = TOO_SLOW if trouble.cause is Cause.OVER_BUDGET else message
    return Problem(message, case, place=trouble.place, flaw=Flaw.ACCIDENT, trouble=trouble)


def import_problem(trouble: Trouble, file: str) -> Problem:
    advice = "" if trouble.cause in ERRORS else RUNS_BY_ITSELF
    message = f"{file} cannot be imported: it {what_it_did(trouble)}{at_place(trouble.place)}."
    return Problem(message + advice, place=trouble.place, trouble=trouble)
