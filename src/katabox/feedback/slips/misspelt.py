"""Why a file is not Python. A respelling is offered only if Python then reads the line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import CONFLICT_MARKER, NOT_UTF8, Sources, parse
from katabox.protocol.facts import Place

from .files import LONGEST_MENDED
from .respellings import BLOCKS, BRACES, COMPLAINTS, RESPELLINGS, Respelling

TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
OPENS_A_BRACE = re.compile(rf"\s*(?:{BLOCKS})\b[^#{{]*:\s*\{{\s*$")
LARGEST_FILE, MOST_IN_A_LINE, MOST_PLACES, MOST_TRIED = 50_000, 3, 4, 30


class Mending(NamedTuple):
    line: str
    changes: tuple[tuple[str, str], ...]  # The cause and the fix of each.


def slip_in_syntax(sources: Sources, file: str) -> Slip | None:
    source = sources.work[file]
    is_code = len(source) <= LARGEST_FILE and not (
        CONFLICT_MARKER.search(source) or b"\0" in source
    )
    error = error_in(source) if is_code else None
    if error is None or not error.lineno or NOT_UTF8.search(str(error)):
        return None

    def slip(line: int, cause: str, fix: str, mended: str | None = None) -> Slip:
        place = Place(file, line)
        return Slip(SlipKind.SPELLING, cause, fix, place, sources.line_at(place), mended)

    lines = source.decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n")
    # After `if x: {`, Python reads on as if in a set, and complains of a later line.
    for number, line in enumerate(lines[: error.lineno], 1):
        if OPENS_A_BRACE.match(line):
            return slip(number, BRACES.cause.format(), BRACES.fix.format(), line.strip(" \t{"))
    if error.lineno <= len(lines) and (mending := respelt(lines, error.lineno)):
        return slip(error.lineno, *mending.changes[0], mending.line.strip())
    for complaint, (cause, fix) in COMPLAINTS.items():
        if found := re.match(complaint, error.msg):
            return slip(error.lineno, cause.format(*found.groups()), fix)
    return None


def error_in(source: bytes) -> SyntaxError | None:
    try:
        parse(source)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


def respelt(lines: list[str], number: int) -> Mending | None:
    """Find the fewest respellings after which Python gets past this line."""
    line = lines[number - 1]
    code = line.lstrip(" \t")
    margin = line[: len(line) - len(code)]
    tried = [Mending(code, ())] if len(code) <= LONGEST_MENDED else []
    for _ in range(MOST_IN_A_LINE):
        further = (new for old in tried for way in RESPELLINGS for new in applied(way, old))
        tried = list(islice(further, MOST_TRIED))
        for mending in tried:
            if is_read([*lines[: number - 1], margin + mending.line, *lines[number:]], number):
                return mending
    return None


def is_read(lines: list[str], number: int) -> bool:
    """A later line may have a slip of its own, so the lines up to here are also tried alone."""
    line = lines[number - 1]
    body = f"{line[: len(line) - len(line.lstrip())]}    pass"
    # It may end in the middle of a condition, after `or`, with a bracket still open.
    closed = [*lines[: number - 1], f"{line} 0):", body]
    for form in (lines, lines[:number], [*lines[:number], body], closed):
        error = error_in("\n".join([*form, ""]).encode())
        if error is None or "expected 'except'" in error.msg:
            return True
    return False


def applied(respelling: Respelling, old: Mending) -> Iterator[Mending]:
    """Yield the line respelt in one place at a time, and then everywhere."""
    blanked = TEXT_OR_COMMENT.sub(lambda found: "_" * len(found[0]) if found[1] else "", old.line)
    matches = list(re.finditer(respelling.pattern, blanked))
    choices = [[match] for match in matches[::-1][:MOST_PLACES]] + [matches] * (len(matches) > 1)
    for chosen in choices:
        line = old.line[: len(blanked)]
        for match in reversed(chosen):
            groups = [old.line[slice(*match.span(n))] for n in range(match.re.groups + 1)]
            new = respelling.new.format(*groups, lower=match[0].lower())
            line = line[: match.start()] + new + line[match.end() :]
        found = chosen[0][0].strip(" :")
        cause, fix = (words.format(found=found, lower=found.lower()) for words in respelling[2:])
        yield Mending(line, (*old.changes, (cause, fix)))
