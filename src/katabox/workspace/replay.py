"""An attempt as a story: each step's light, what happened, and what was changed. Only data."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice

from katabox.files.text import decoded
from katabox.protocol.work import Work, is_test_file

from .journal import Entry, entries_in
from .snapshots import Snapshots
from .summary import attempt_after, light_of

CONTEXT_LINES = 2
LONGEST_COMPARED = 200_000  # Bytes. Comparing takes time that grows with their square.


@dataclass(frozen=True)
class Change:
    file: str
    kind: str  # "added", "changed" or "removed"
    diff: list[str]  # Unified, without the two lines of names. Empty if it is not short text.


@dataclass(frozen=True)
class ReplayStep:
    number: int
    time: str
    light: str
    passed: bool
    caption: str
    hints: int  # Taken since the step before.
    changes: list[Change] | None  # None if this step's files were not kept.


@dataclass(frozen=True)
class Replay:
    attempt: int
    attempts: int
    steps: list[ReplayStep]


def checks_of(log: bytes, attempt: int) -> list[Entry]:
    """Return an attempt's checks, each with the number of hints that led up to it."""
    checks, current, hints = [], 1, 0
    for entry in entries_in(log):
        match entry.get("event"):
            case "again":
                current, hints = attempt_after(entry, current), 0
            case "hint":
                hints += 1
            case "check" if current == attempt:
                checks.append(entry | {"hints": hints})
                hints = 0
    return checks


def steps_of(checks: list[Entry], snapshots: bytes, starter: Work) -> Iterator[ReplayStep]:
    """Yield the steps. The first is compared with the files that the kata starts with."""
    stored, before = Snapshots(snapshots), starter
    for number, check in enumerate(checks, start=1):
        work = stored.work(str(check.get("files")))
        yield ReplayStep(
            number=number,
            time=str(check.get("time", "")),
            light=light_of(check),
            passed=check.get("passed") is True,
            caption=caption_of(check),
            hints=check["hints"],
            changes=None if work is None else changes_between(before, work),
        )
        before = before if work is None else work


def caption_of(check: Entry) -> str:
    if check.get("passed") is True:
        return "the kata passes"
    if not check.get("light"):
        return "the kata does not pass yet"
    if check["light"] == "amber":
        return "nothing could run"
    if check["light"] == "red" and check.get("failing"):
        return f"{check['failing']} fails"
    if check.get("wrong"):
        return f"{check['wrong']} is a wrong test"
    if check["light"] == "red":
        return "a test fails"
    return "1 test passes" if check.get("tests") == 1 else f"{check.get('tests')} tests pass"


def changes_between(old: Work, new: Work) -> list[Change]:
    """Tests come first, as they do in the cycle."""
    names = sorted({*old, *new}, key=lambda name: (not is_test_file(name), name))
    return [
        Change(
            name,
            "added" if name not in old else "changed" if name in new else "removed",
            diff_of(old.get(name, b""), new.get(name, b"")),
        )
        for name in names
        if old.get(name) != new.get(name)
    ]


def diff_of(old: bytes, new: bytes) -> list[str]:
    before, after = lines_of(old), lines_of(new)
    if before is None or after is None:
        return []
    return list(islice(unified_diff(before, after, n=CONTEXT_LINES, lineterm=""), 2, None))


def lines_of(content: bytes) -> list[str] | None:
    found = decoded(content) if len(content) <= LONGEST_COMPARED else None
    return found.text.splitlines() if found else None
