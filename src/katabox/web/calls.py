"""Marking the functions that the page may call."""

from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from katabox.messages import Message
from katabox.protocol.codec import hints_of
from katabox.protocol.facts import Place

Function = TypeVar("Function", bound=Callable[..., Any])


class Batches(NamedTuple):
    """Returned to have checks run in turn, each batch in workers that have run no other's code."""

    batches: Iterable[Iterable[Generator[Any, Any, None]]]


class CallError(NamedTuple):
    """What a call raised. The page throws it as a `PythonError`."""

    kind: Literal["input", "kata", "machine", "bug"]
    message: str
    spans: Message
    details: str = ""


class Running(NamedTuple):
    """Sent while a call waits for the learner's code, once that has run for a second."""

    place: Place
    message: Message


EXPOSED: dict[tuple[str, str], Callable[..., Any]] = {}  # By module, then name.
progress_listener: ContextVar[Callable[[object], None]] = ContextVar("progress_listener")


def exposed(function: Function) -> Function:
    """Let the page call this. Its annotations become the TypeScript types."""
    EXPOSED[function.__module__, function.__name__] = function
    return function


def result_of(function: Callable[..., Any]) -> Any:
    """Return the type that the page receives. Of a generator, that is what it finally returns."""
    kind = hints_of(function)["return"]
    if get_origin(kind) is Generator:
        return get_args(kind)[-1]
    return None if kind is Batches else kind


def report_progress(progress: object) -> None:
    """Tell the page how far the present call has got. Outside a page it does nothing."""
    if listener := progress_listener.get(None):
        listener(progress)
