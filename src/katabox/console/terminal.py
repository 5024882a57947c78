"""What the terminal can show: colour, drawing characters and progress."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console would show the colour codes as text.
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ


def styled(text: str, colour: str | None = None, *, bold: bool = False) -> str:
    return click.style(text, fg=colour, bold=bold) if wants_colour() else text


def if_showable(text: str, fallback: str) -> str:
    """Return the text if the console's encoding has all its characters."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return fallback
    return text


def harmless(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def note(message: str) -> None:
    """Print one line on standard error."""
    print(harmless(" ".join(message.splitlines())), file=sys.stderr)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)


def print_json_list(values: Iterable[object]) -> None:
    """Print one JSON list as its items arrive."""
    import json

    print("[", end="")
    for place, value in enumerate(values):
        print(", " if place else "", json.dumps(value), sep="", end="")
    print("]")


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the amount done: a bar on a terminal, else a line a quarter."""
    if not sys.stderr.isatty():
        shown = 0

        def report(done: int) -> None:
            nonlocal shown
            if 4 * done // total > shown:
                shown = 4 * done // total
                note(f"{label}: {done:,} of {total:,}")

        yield report
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
