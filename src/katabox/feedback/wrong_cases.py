"""A case that the code gets wrong, in words."""

import re

from katabox.actions import STATEMENT
from katabox.judge.differences import Difference, LinePair
from katabox.judge.findings import Flaw, WrongCase
from katabox.messages import Message, joined, say
from katabox.protocol.facts import Cause
from katabox.protocol.observations import Seen
from katabox.protocol.values import NOT_PLAIN, shortened

from .phrases import at_place, what_it_did
from .report import Problem

FLAWS = {
    Flaw.ANSWER: "Your code gives a wrong answer.",
    Flaw.NONE: "Your code returns None here. Is a return missing?",
    Flaw.TYPE: "Your code returns the wrong type of value.",
    Flaw.ERROR: "Your code raises an error that {statement} does not call for{at}.",
    Flaw.METHOD: "This is a method in your code, but is used without brackets: "
    "add @property to it.",
    Flaw.CHANGED: "Your code changes an argument that it was given.",
    Flaw.STATE: "Your code keeps something between calls: this goes wrong only after earlier ones.",
    Flaw.UNWRITTEN: "Your code is not written yet{at}.",
    Flaw.ACCIDENT: "Your code {did}{at}.",
    Flaw.TEST: "Your code fails one of the kata's tests.",
    Flaw.OUTPUT: "What it prints is not what {statement} asks for.",
    Flaw.TOO_MUCH_INPUT: "Your program asks for more input than this example types.",
    Flaw.TOO_LITTLE_INPUT: "Your program ends without asking for all of the input.",
}
INSTEAD = {
    Flaw.TOO_MUCH_INPUT: "it asks for another line",
    Flaw.TOO_LITTLE_INPUT: "it ends with lines still to be typed",
}
MOST_LINES_TOLD = 3
TOO_SLOW = "Your code is too slow to check in time. Look for work that it does again and again."


def problem_in_case(found: WrongCase) -> Problem:
    flaw, example, error_info, difference = found
    place, did = (error_info.place, what_it_did(error_info)) if error_info else (None, None)
    is_too_slow = error_info and error_info.cause is Cause.OVER_BUDGET
    template = TOO_SLOW if is_too_slow else FLAWS[flaw]
    message = say(template, statement=STATEMENT, did=did, at=at_place(place))
    problem = Problem(message, example, place=place, flaw=flaw, error_info=error_info)
    if flaw is Flaw.TEST:
        is_an_assertion = error_info and error_info.error in ("AssertionError", "Failed")
        cause = error_info and (
            error_info.message
            if is_an_assertion
            else say("It {did}{at}.", did=did, at=at_place(place))
        )
        return problem._replace(message=joined([message, cause]), as_test=example)
    if difference is None:
        return problem
    if only_sets_the_scene(difference):
        difference = difference._replace(expected=[*difference.expected[:-1], Seen()])
    expected, actual, argument = difference.expected[-1], difference.actual, None
    wanted = str(expected) if expected.raised or expected.value is not NOT_PLAIN else "no error"
    got = INSTEAD.get(flaw) or str(did or actual)
    if actual.value is NOT_PLAIN and not (did or actual.raised) and got.endswith(" object>"):
        kind = got.removesuffix(" object>").strip("<").rpartition(".")[2]  # Python's own repr.
        got = "no error" if expected.raised else f"a {kind}"
    if actual.changed and flaw is Flaw.CHANGED:
        argument = actual.changed[0]
        wanted, got = f"it is still {argument}", f"it is now {actual.changed[1]}"
    if flaw is Flaw.OUTPUT:
        problem = problem._replace(message=joined([message, *differing_lines(difference)]))
    if why := mixed_kinds(*difference.kinds):
        problem = problem._replace(message=joined([message, why]))
    if difference.is_of_output:
        problem = problem._replace(lines=tuple(difference.line_by_line()))
    as_test = difference.as_test()
    return problem._replace(expected=wanted, actual=got, as_test=as_test, argument=argument)


def only_sets_the_scene(difference: Difference) -> bool:
    """Where `game.roll(3)` raises an error, its right answer of None is beside the point."""
    is_a_method = len(difference.lines) > 1 and re.match(r"\w+\.\w+\(", difference.lines[-1])
    return bool(is_a_method and difference.actual.raised) and difference.expected[-1].value is None


def differing_lines(difference: Difference) -> list[Message]:
    if not difference.actual.value:
        return [say("It prints nothing. A question given to `input()` does not count.")]
    wrong = [pair for pair in difference.line_by_line() if not pair.is_same]
    more = len(wrong) - MOST_LINES_TOLD
    rest = [say("Lines that differ after those: {more}.", more=more)] if more > 0 else []
    return [*map(about_a_line, wrong[:MOST_LINES_TOLD]), *rest]


def about_a_line(pair: LinePair) -> Message:
    """The lines are quoted, so that a space or an empty line can be seen."""
    wanted, got = (shortened(repr(line)) for line in (pair.expected, pair.actual))
    text = "Line {number} should be `{wanted}`, but is `{got}`."
    if pair.expected is None:
        text = "Line {number}, `{got}`, should not be there."
    elif pair.actual is None:
        text = "A line is missing at line {number}: `{wanted}`."
    return say(text, number=pair.number, wanted=wanted, got=got)


def mixed_kinds(wanted: str, got: str) -> Message | None:
    """Explain an answer that looks right, and is of another package's or another number's class."""
    if got.startswith("numpy.") and wanted in ("bool", "list"):
        return say(
            "That is NumPy's own `{got}`, not Python's `{wanted}`. Convert it with `{way}`.",
            got=got,
            wanted=wanted,
            way="bool(...)" if wanted == "bool" else ".tolist()",
        )
    if wanted == "float" and got in ("Decimal", "Fraction"):
        text = (
            "A `{got}` and a `float` are different kinds of number. Convert it with `float(...)`."
        )
        return say(text, got=got)
    return None
