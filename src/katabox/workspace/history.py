"""A kata's history in a plain folder: what happened, and the files of each step."""

import time
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING

from katabox.files.writing import write_whole
from katabox.protocol.work import Work

from .files import digest
from .journal import Entry, Journal, content_of, entries_in
from .layout import CACHE, log_path, mark_path, snapshots_path
from .snapshots import Latest
from .summary import OUTCOME, Summary, facts_in

if TYPE_CHECKING:  # Reading a history, as `kata status` does, must not load the judge.
    from katabox.feedback.report import Report


class History:
    def __init__(self, root: Path, kata_id: str) -> None:
        cache = root / CACHE
        self.log = Journal(root / log_path(kata_id), cache / f"{kata_id}.summary")
        self.snapshots = Journal(root / snapshots_path(kata_id), cache / f"{kata_id}.latest")
        self.mark = root / mark_path(kata_id)

    def summary(self) -> Summary:
        summary = self.log.tally(Summary)
        summary.add_mark(content_of(self.mark))
        return summary

    def append(self, event: str, **details: object) -> None:
        self.log.append({"time": iso_time(time.time()), "event": event, **details})

    def record_step(self, work: Work, report: "Report") -> None:
        """Record a check with its files, unless it only repeats the last one."""
        files = digest(work)
        latest = self.snapshots.tally(Latest)
        if latest.files != files:  # First, so that a kill leaves no step without its files.
            self.snapshots.append(latest.record_of(files, work))
            self.snapshots.tally(Latest)  # Moves the bookmark, so the next check starts there.
        check, summary = {"files": files, **facts_of(report)}, self.summary()
        if summary.attempt > self.log.tally(Summary).attempt:  # A clone learns it from the mark.
            self.append("again", attempt=summary.attempt)
        if [check[key] for key in OUTCOME] != summary.last_outcome:
            self.append("check", **check)
        if report.passed and not facts_in(content_of(self.mark)):
            write_whole(self.mark, self.summary().as_mark())

    def next_hint_number(self, topic: str, most: int | None = None) -> int:
        """Count one more hint on a topic. Seeing the last of `most` again is not another."""
        taken = self.summary().hints_by_topic.get(topic, 0)
        if most is not None and taken >= most:
            return most
        self.append("hint", topic=topic)
        return taken + 1

    def record_solution_seen(self) -> None:
        self.append("solution")


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, timezone.utc).isoformat(timespec="seconds")


def seconds_of(iso: str) -> float:
    """A time that is missing or damaged is earlier than any other."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(iso).timestamp()
    return 0


def local_time(iso: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(iso).astimezone():%d %b %H:%M}"
    return ""


def time_of_step(log: bytes, work: Work) -> str:
    """When these files were last a step, or nothing if they never were."""
    files = digest(work)
    times = [str(entry.get("time", "")) for entry in entries_in(log) if entry.get("files") == files]
    return times[-1] if times else ""


def last_time_in(log: bytes) -> str:
    return next((str(entry.get("time", "")) for entry in reversed([*entries_in(log)])), "")


def facts_of(report: "Report") -> Entry:
    from katabox.feedback.report import PASSED
    from katabox.judge.findings import CODE, TEST

    blamed = {problem.fault: problem.test for problem in reversed(report.tests.problems)}
    tests = {"failing": blamed.get(CODE), "wrong": blamed.get(TEST)}
    return {
        "passed": report.passed,
        "code_passed": report.code.status == PASSED,
        "own_test_failed": report.tests.own_red > 0,
        "light": report.light,
        "tests": report.tests.count,
        **{kind: name for kind, name in tests.items() if name},
    }
