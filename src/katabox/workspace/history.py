"""A kata's history: one JSON object a line, only ever appended to."""

import json
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from katabox.judge.report import PASSED, Report

HISTORY_FORMAT = 1


class History:
    def __init__(self, path: Path) -> None:
        self.path = path

    def entries(self, event: str) -> list[dict[str, Any]]:
        """Read past a line that a kill cut short."""
        entries = []
        for line in self.path.read_bytes().splitlines() if self.path.exists() else ():
            try:
                entry = json.loads(line)
            except ValueError:
                continue
            if isinstance(entry, dict) and entry.get("event") == event:
                entries.append(entry)
        return entries

    def append(self, event: str, **details: object) -> None:
        now = datetime.now(timezone.utc).isoformat(timespec="seconds")
        line = json.dumps({"format": HISTORY_FORMAT, "time": now, "event": event, **details})
        self.path.parent.mkdir(parents=True, exist_ok=True)
        is_torn = self.path.exists() and self.path.read_bytes()[-1:] not in (b"", b"\n")
        with self.path.open("ab") as file:
            file.write(b"\n" * is_torn + line.encode() + b"\n")

    def record_check(self, digest: str, report: Report) -> None:
        """Record a check, unless it only repeats the last one."""
        entry = {
            "files": digest,
            "passed": report.passed,
            "code_passed": report.code.status == PASSED,
            "own_test_failed": report.tests.own_red > 0,
        }
        if not any(entry.items() <= last.items() for last in self.entries("check")[-1:]):
            self.append("check", **entry)

    def next_hint_number(self, topic: str) -> int:
        self.append("hint", topic=topic)
        return sum(entry.get("topic") == topic for entry in self.entries("hint"))

    @property
    def runs(self) -> list[bool]:
        """Whether each check was green."""
        return [entry.get("passed") is True for entry in self.entries("check")]

    @property
    def is_passed(self) -> bool:
        return any(self.runs)

    @property
    def is_test_first(self) -> bool:
        """Whether a valid test of the learner's own failed on their code before the code passed."""
        for entry in self.entries("check"):
            if entry.get("code_passed"):
                return False
            if entry.get("own_test_failed"):
                return True
        return False
