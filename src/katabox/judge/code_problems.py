"""What went wrong with a learner's code on one case, in words."""

from katabox.feedback.phrases import at_place, what_it_did
from katabox.feedback.report import Flaw, Problem
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.values import NOT_PLAIN

from .differences import Difference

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
    if actual.error_info and actual.error_info.cause is Cause.UNWRITTEN:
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
    flaw, error_info = flaw_in(difference, needs_earlier_calls), actual.error_info
    if error_info and error_info.cause is Cause.PROGRAM:
        return accident_problem(error_info, difference.example)
    wanted = str(expected) if expected.raised or expected.value is not NOT_PLAIN else "no error"
    got = what_it_did(error_info) if error_info else str(actual)
    if actual.changed and flaw is Flaw.CHANGED:
        wanted, got = f"it is still {actual.changed[0]}", f"it is now {actual.changed[1]}"
    place = error_info.place if error_info else None
    message = MESSAGES[flaw].format(place=at_place(place))
    shown = (difference.example, wanted, got, difference.as_test())
    problem = Problem(message, *shown, place=place, flaw=flaw, error_info=error_info)
    is_changed = flaw is Flaw.CHANGED
    return (
        problem._replace(argument=actual.changed[0]) if actual.changed and is_changed else problem
    )


def accident_problem(error_info: ErrorInfo, case: str) -> Problem:
    message = f"Your code {what_it_did(error_info)}{at_place(error_info.place)}."
    message = TOO_SLOW if error_info.cause is Cause.OVER_BUDGET else message
    return Problem(message, case, place=error_info.place, flaw=Flaw.ACCIDENT, error_info=error_info)


def import_problem(error_info: ErrorInfo, file: str) -> Problem:
    advice = "" if error_info.cause in ERRORS else RUNS_BY_ITSELF
    message = (
        f"{file} cannot be imported: it {what_it_did(error_info)}{at_place(error_info.place)}."
    )
    return Problem(message + advice, place=error_info.place, error_info=error_info)
