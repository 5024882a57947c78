"""Moodle's Interactions report of a SCORM activity, in which each response is a hand-in."""

import html
import re
from base64 import b64decode
from collections.abc import Iterator
from itertools import pairwise

from katabox.classroom.gradebook.table import Record, tables_in
from katabox.errors import InputError
from katabox.files.archives import Entry, held

RESPONSE = re.compile(r"\D+ 0")  # `Response 0`, in the site's language.
ZIP_IN_BASE64 = "UEsD"


def report_entries(content: bytes, name: str) -> list[Entry]:
    """Lay the report out as the platform `Moodle SCORM` reads it. Any other file gives none."""
    try:
        tables = tables_in(content, name)
    except InputError:
        return []
    for table in tables:
        for place, header in enumerate(table.records):
            columns = [
                n for n, cell in enumerate(header.cells) if n > 2 and RESPONSE.fullmatch(cell)
            ]
            if columns:
                rows = [row for row in table.records[place + 1 :] if any(row.cells)]
                return [entry for row in rows for entry in entries_in(row, columns[0])]
    return []


def entries_in(row: Record, first_response: int) -> Iterator[Entry]:
    """Whoever made no attempt gets no entry, since the report lists teachers too."""
    about, responses = row.cells[:first_response], row.cells[first_response:]
    # The attempt's number comes just before its two dates and its score.
    attempts = [a for a, b in pairwise(about) if a.isdigit() and ":" in b]
    handins = [cell for cell in responses if cell.startswith(ZIP_IN_BASE64)]
    handins = handins or [cell for cell in responses if cell][:1]
    if not (attempts or handins):
        return
    name = html.unescape(next(filter(None, about), "")).replace("/", " ")
    # Without an address, nothing says whether two rows are two attempts or two namesakes.
    address = next((html.unescape(cell) for cell in about if "@" in cell), f"line {row.line}")
    folder = f"{name} <{address.replace('/', ' ')}>/SCORM attempt {next(iter(attempts), 1)}/"
    for number, response in enumerate(handins or [""]):
        yield held(f"{folder}response{f' ({number})' * bool(number)}.zip", unpacked(response))


def unpacked(response: str) -> bytes:
    """What is not base64 is kept as it is, and is then reported like any damaged upload."""
    try:
        return b64decode(html.unescape(response))
    except ValueError:
        return response.encode(errors="replace")
