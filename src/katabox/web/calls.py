"""Marking the functions that the page may call."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


class Progress(NamedTuple):
    done: int
    total: int
    label: str


EXPOSED: dict[tuple[str, str], Callable[..., Any]] = {}  # By module, then name.
progress_listener: ContextVar[Callable[[Progress], None]] = ContextVar("progress_listener")


def exposed(function: Function) -> Function:
    """Let the page call this. Its annotations become the TypeScript types."""
    EXPOSED[function.__module__, function.__name__] = function
    return function


def report_progress(done: int, total: int, label: str = "") -> None:
    """Tell the page how far the present call has got. Outside a page it does nothing."""
    if listener := progress_listener.get(None):
        listener(Progress(done, total, label))
