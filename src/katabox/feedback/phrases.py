"""Pieces that many sentences share."""

from katabox.actions import STATEMENT
from katabox.judge.source.sources import Function, Sources
from katabox.messages import Message, Span, say
from katabox.plural import counted
from katabox.protocol.facts import Cause, ErrorInfo, Place

WHAT_IT_DID = {
    Cause.PROGRAM: "starts another program or process, as subprocess and multiprocessing do, "
    "which a check does not allow",
    Cause.WRONG_CALL: "calls {name} wrongly: {statement} gives it {inputs}",
    Cause.NO_FIXTURE: "takes {name}, but there is no fixture or parameter of that name",
    Cause.UNCOLLECTED: "cannot be read by pytest: {message}",
    Cause.UNEXPECTED_PASS: "is marked as a failure, but passes",
    Cause.INPUT: "asks for input(), but nobody types during a check",
    Cause.DEBUGGER: "stops at a breakpoint",
    Cause.FLOOD: "printed a flood of output, as if from an endless loop",
    Cause.EXIT: "calls exit(), which ends the whole program",
    Cause.HARD_EXIT: "calls os._exit(), which ends the whole program",
    Cause.RECURSION: "calls itself without end, or too deeply (runaway recursion)",
    Cause.MEMORY: "ran out of memory",
    Cause.TOO_SLOW: "did not finish in time: it is very slow, or in an endless loop",
    Cause.WAITING: "did not finish in time: it sleeps, or waits for something that never comes",
    Cause.OVER_BUDGET: "is too slow to check in time",
    Cause.CRASH: "crashed the Python interpreter",
    Cause.VANISHED: "made Python exit in the middle of the check",
}


def what_it_did(error_info: ErrorInfo) -> Message:
    """Return words that can follow the name of the code or the test."""
    raises = "raises {error}: {message}" if error_info.message else "raises {error}"
    template = WHAT_IT_DID.get(error_info.cause, raises)
    inputs = error_info.cause is Cause.WRONG_CALL and counted(int(error_info.message), "input")
    return say(template, statement=STATEMENT, inputs=inputs, **error_info._asdict())


def whole_file(name: object) -> Span:
    """A place with no line. Use it where a file's name may open a headline."""
    return Span("place", str(name))


def at_place(place: Place | None) -> Message:
    return say(" ({place})", place=place) if place else Message()


def function_at(sources: Sources, place: Place | None) -> str | None:
    """Name the innermost function or method that holds this line."""
    if place is None or place.file not in sources.trees:
        return None
    functions = (node for node in sources.nodes(place.file) if isinstance(node, Function))
    around = [f.name for f in functions if f.lineno <= place.line <= (f.end_lineno or f.lineno)]
    return around[-1] if around else None


def not_written(sources: Sources, place: Place | None) -> Message:
    name = function_at(sources, place)
    template = "`{name}` is not written yet{at}." if name else "The code is not written yet{at}."
    return say(template, name=name, at=at_place(place))


def shows(message: Message, piece: Place | Message) -> bool:
    """Whether this place or piece of code is one of the message's parts."""
    return set(Message(piece).parts) <= set(message.parts)
