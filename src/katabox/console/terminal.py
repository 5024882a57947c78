"""What the terminal can show: colour, drawing characters and progress."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import click

from katabox.files.text import harmless as harmless

WINDOWS_OUTPUT = -11  # STD_OUTPUT_HANDLE
WINDOWS_OBEYS_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def obeys_codes() -> bool:
    """Whether the output is a terminal that acts on escape codes, and does not show them."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return os.name != "nt" or turn_codes_on()


@cache
def turn_codes_on() -> bool:
    """A Windows console obeys escape codes only once asked to, and an old one never."""
    if sys.platform != "win32":
        return False
    import ctypes

    kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console = ctypes.c_void_p(kernel.GetStdHandle(WINDOWS_OUTPUT))
    is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
    if not (is_console and kernel.SetConsoleMode(console, mode.value | WINDOWS_OBEYS_CODES)):
        return False

    def column_after(text: str) -> int:
        print(text, end="", flush=True)
        screen = (ctypes.c_short * 11)()  # CONSOLE_SCREEN_BUFFER_INFO
        kernel.GetConsoleScreenBufferInfo(console, screen)
        return int(screen[2])

    # Wine's agrees and still takes codes for text, which moves its cursor.
    if column_after("") == column_after("\x1b[m"):
        return True
    print("\b\b\b   \b\b\b", end="")
    return False


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and obeys_codes()


def styled(text: str, colour: str | None = None, *, bold: bool = False) -> str:
    return click.style(text, fg=colour, bold=bold) if wants_colour() else text


def if_showable(text: str, fallback: str) -> str:
    """Return the text if the console's encoding has all its characters."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return fallback
    return text


def wrapped(text: str, first: str = "", rest: str = "") -> str:
    from .layout import rows_of

    return "\n".join(rows_of(text, first, rest))


def clear_screen() -> None:
    """Clear a terminal. One that would show the codes as text gets a dividing line."""
    if not sys.stdout.isatty():
        return
    print("\x1b[2J\x1b[H" if obeys_codes() else f"\n{'-' * 40}\n\n", end="")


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
