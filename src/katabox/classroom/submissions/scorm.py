"""Moodle's Interactions report of a SCORM activity, in which each response is a hand-in."""

import html
import re
from base64 import b64decode
from collections.abc import Iterator
from itertools import pairwise

from katabox.classroom.gradebook.table import Record, tables_in
from katabox.errors import InputError
from katabox.files.archives import Entry, held

NUMBERED = re.compile(r"(\D+) (\d+)")  # `Response 0`, in the site's language, or `Question 0`.
ZIP_IN_BASE64 = "UEsD"
LONGEST_PIECE = 255  # Where a platform allows no longer response, the page writes several.
END = "."  # What follows it was left by an earlier, longer hand-in.


def report_entries(content: bytes, name: str) -> list[Entry]:
    """Lay the report out as the platform `Moodle SCORM` reads it. Any other file gives none."""
    try:
        tables = tables_in(content, name)
    except InputError:
        return []
    for table in tables:
        for place, header in enumerate(table.records):
            if series := series_in(header):
                rows = [row for row in table.records[place + 1 :] if any(row.cells)]
                return [entry for row in rows for entry in entries_in(row, series)]
    return []


def series_in(header: Record) -> list[list[int]]:
    """Return the columns of each kind that is numbered from 0. The responses are one of them."""
    series: dict[str, list[int]] = {}
    for column, cell in enumerate(header.cells):
        found = NUMBERED.fullmatch(cell) if column > 2 else None
        if found and int(found[2]) == len(series.get(found[1], ())):
            series.setdefault(found[1], []).append(column)
    return list(series.values())


def response_in(row: Record, series: list[list[int]]) -> str:
    kinds = [[row.cells[n].strip() for n in each if n < len(row.cells)] for each in series]
    for cells in kinds:
        if cells and cells[0].startswith(ZIP_IN_BASE64):
            is_whole = len(cells[0]) > LONGEST_PIECE
            return cells[0] if is_whole else "".join(cells).partition(END)[0]
    return next((cell for cells in kinds for cell in cells if cell), "")


def entries_in(row: Record, series: list[list[int]]) -> Iterator[Entry]:
    """A row with neither work nor a score gets no entry: a teacher, or someone who only looked."""
    about, response = row.cells[: series[0][0]], response_in(row, series)
    # The attempt's number comes just before its two dates and its score.
    attempts = [n for n, (a, b) in enumerate(pairwise(about)) if a.isdigit() and ":" in b]
    attempt, _, _, score = [*about[attempts[0] :], "", ""][:4] if attempts else ("1", "", "", "")
    if not (response or re.search("[1-9]", score)):
        return
    name = html.unescape(next(filter(None, about), "")).replace("/", " ")
    # Without an address, nothing says whether two rows are two attempts or two namesakes.
    address = next((html.unescape(cell) for cell in about if "@" in cell), f"line {row.line}")
    folder = f"{name} <{address.replace('/', ' ')}>/SCORM attempt {attempt}/"
    yield held(f"{folder}response.zip", unpacked(response))


def unpacked(response: str) -> bytes:
    """What is not base64 is kept as it is, and is then reported like any damaged upload."""
    try:
        return b64decode(html.unescape(response))
    except ValueError:
        return response.encode(errors="replace")
