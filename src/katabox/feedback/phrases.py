"""A trouble in words."""

from katabox.protocol.facts import Cause, ErrorInfo, Place

WHAT_IT_DID = {
    Cause.PROGRAM: "starts another program or process, as subprocess and multiprocessing do, "
    "which a check does not allow",
    Cause.WRONG_CALL: "calls {name} wrongly: the statement gives it {message} argument(s)",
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


def what_it_did(error_info: ErrorInfo) -> str:
    """Return words that can follow the name of the code or the test."""
    if error_info.cause in WHAT_IT_DID:
        return WHAT_IT_DID[error_info.cause].format(
            name=error_info.name, message=error_info.message
        )
    return f"raises {error_info.error}{error_info.message and ': '}{error_info.message}"


def at_place(place: Place | None) -> str:
    return f" ({place})" if place else ""


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
