"""How the judge gets things run without running them.

A judging function is a generator. It yields the requests that it wants started, and is sent the
transcripts of any that have ended since. So a pipe, a fork or a web page can drive it alike.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from katabox.protocol.events import Transcript
from katabox.protocol.requests import Request

Result = TypeVar("Result")
Asking = Generator[list[Request], list[Transcript], Result]


def ask(request: Request) -> Asking[Transcript]:
    (transcript,) = yield from ask_all([request])
    return transcript


def ask_all(requests: Sequence[Request]) -> Asking[list[Transcript]]:
    """Return a transcript for each request, in their order."""
    ended: dict[int, Transcript] = {}
    new = list(requests)
    while len(ended) < len(requests):
        ended |= {id(transcript.request): transcript for transcript in (yield new)}
        new = []
    return [ended[id(request)] for request in requests]


def until(is_so: Callable[[], bool]) -> Asking[None]:
    """In a strand of `together`, wait for a fact that one of its other strands will settle."""
    while not is_so():
        yield []


def together(*strands: Asking[Any]) -> Asking[list[Any]]:
    """Advance each strand as soon as one of its own requests ends, and return all their results."""
    results: dict[int, Any] = {}
    asker: dict[int, int] = {}
    new: list[Request] = []

    def advance(strand: int, ended: Any) -> None:
        try:
            requests = strands[strand].send(ended)
        except StopIteration as done:
            results[strand] = done.value
        else:
            asker.update(dict.fromkeys(map(id, requests), strand))
            new.extend(requests)

    def is_unfinished() -> bool:
        for waiting in sorted(set(range(len(strands))) - {*results, *asker.values()}):
            advance(waiting, [])
        if len(results) < len(strands) and not asker:
            raise RuntimeError("a strand waits for something that nothing will settle")
        return bool(asker)

    for strand in range(len(strands)):
        advance(strand, None)
    while is_unfinished():
        asked, new[:] = new[:], []
        for transcript in (yield asked):
            advance(asker.pop(id(transcript.request)), [transcript])
    return [results[strand] for strand in range(len(strands))]
