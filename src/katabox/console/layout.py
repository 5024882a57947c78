"""Fitting text to the screen."""

import os
import re
import shutil
import sys
import textwrap

from katabox.files.text import harmless

WIDEST = 100
UNLIMITED = 10_000
LONGEST_UNBROKEN = 44
IN_BACKTICKS = re.compile(r"`[^`]*`")
STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
# `harmless` leaves no control characters, so these two are free to stand for something.
SECOND_CELL, KEPT_SPACE = "\0", "\1"


def screen_width() -> int:
    """Piped text keeps its lines whole, for whatever reads it, unless COLUMNS asks otherwise."""
    if not (sys.stdout.isatty() or os.environ.get("COLUMNS")):
        return UNLIMITED
    return max(30, min(shutil.get_terminal_size().columns - 1, WIDEST))


def rows_of(text: str, first: str = "", rest: str = "", most: int | None = None) -> list[str]:
    """Wrap words. Past `most` rows they end in three dots."""
    return filled(IN_BACKTICKS.sub(unbroken, harmless(text)), first, rest, most)


def code_rows(line: str, margin: str = "", most: int | None = None) -> list[str]:
    """Wrap a line of code, where possible not inside a string."""
    line = harmless(line).expandtabs(4)
    margin += " " * min(len(line) - len(line.lstrip()), 16)
    whole = STRING.sub(unbroken, line.lstrip())
    return filled(whole, margin, f"{margin}    ", most) or [""]


def unbroken(found: re.Match[str]) -> str:
    """Keep it on one row, so that it can be read and copied whole."""
    return found[0].replace(" ", KEPT_SPACE) if len(found[0]) <= LONGEST_UNBROKEN else found[0]


def filled(text: str, first: str, rest: str, most: int | None) -> list[str]:
    width = screen_width()
    rows = textwrap.wrap(
        in_cells(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    if most and len(rows) > most:
        margin = first if most == 1 else rest
        rows[most - 1 :] = [
            margin + trailing_off(rows[most - 1][len(margin) :], width - len(margin))
        ]
    return [row.replace(SECOND_CELL, "").replace(KEPT_SPACE, " ") for row in rows]


def trailing_off(words: str, width: int) -> str:
    kept = words[: width - len(" ...")]
    return f"{kept if kept == words else kept.rpartition(' ')[0] or kept} ..."


def in_cells(text: str) -> str:
    """Make the text as long as it is wide: an emoji, or a Chinese character, takes two cells."""
    if text.isascii():
        return text
    from unicodedata import east_asian_width

    return "".join(c + SECOND_CELL * (east_asian_width(c) in "WF") for c in text)


def with_middle_cut(lines: list[str], most: int, mark: str) -> list[str]:
    if len(lines) <= most:
        return lines
    head = (most - 1) // 2
    return [*lines[:head], mark, *lines[head + 1 - most :]]
