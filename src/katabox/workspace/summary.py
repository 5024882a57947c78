"""What a kata's history adds up to. It is worked out from bytes, which may be anybody's."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from .journal import Entry, entries_in
from .layout import log_path, mark_path

LIGHTS = {"r": "red", "a": "amber", "g": "green"}
MARK_FORMAT = 1
OUTCOME = ("files", "passed", "code_passed", "own_test_failed")


def light_of(check: Entry) -> str:
    """Release 0.1.0 stored no light, and called every check red until the kata passed."""
    if check.get("light") in LIGHTS.values():
        return str(check["light"])
    return "green" if check.get("passed") is True else "red"


def attempt_after(again: Entry, before: int) -> int:
    number = again.get("attempt")
    return number if isinstance(number, int) and number > before else before + 1


@dataclass
class Summary:
    """The latest attempt at a kata."""

    attempt: int = 1
    initials: str = ""  # Of each step's light.
    passes: int = 0
    is_passed: bool = False
    is_test_first: bool = False  # A valid test of their own failed before their code passed.
    code_has_passed: bool = False
    hints: int = 0
    hints_by_topic: dict[str, int] = field(default_factory=dict)
    saw_solution: bool = False  # Before this attempt's pass, if only in an earlier attempt.
    ever_saw_solution: bool = False
    last_outcome: list[object] = field(default_factory=list)

    @property
    def lights(self) -> list[str]:
        return [LIGHTS[initial] for initial in self.initials]

    @property
    def light_counts(self) -> dict[str, int]:
        return {light: self.initials.count(initial) for initial, light in LIGHTS.items()}

    def add(self, entry: Entry) -> None:
        match entry.get("event"):
            case "check":
                self.add_check(entry)
            case "hint":
                topic = str(entry.get("topic"))
                self.hints += 1
                self.hints_by_topic[topic] = self.hints_by_topic.get(topic, 0) + 1
            case "pass":  # Known only from a commit.
                self.is_passed = True
            case "solution":
                self.ever_saw_solution = True
                self.saw_solution |= not self.is_passed
            case "again":
                seen, attempt = self.ever_saw_solution, attempt_after(entry, self.attempt)
                vars(self).update(vars(Summary(attempt, saw_solution=seen, ever_saw_solution=seen)))

    def add_check(self, check: Entry) -> None:
        self.initials += light_of(check)[0]
        self.last_outcome = [check.get(key) for key in OUTCOME]
        self.code_has_passed |= bool(check.get("code_passed"))
        self.is_test_first |= bool(check.get("own_test_failed")) and not self.code_has_passed
        if check.get("passed") is True:
            self.passes += 1
            self.is_passed = True

    def as_json(self) -> Entry:
        return vars(self)

    def as_mark(self) -> bytes:
        """The facts of a pass, for a clone, which has no history."""
        facts = {"test_first": self.is_test_first, "solution_seen": self.saw_solution}
        counts = {"attempt": self.attempt, "hints": self.hints}
        return json.dumps({"format": MARK_FORMAT, **facts, **counts}).encode() + b"\n"

    def add_mark(self, mark: bytes) -> None:
        """The mark was made at the first pass, so it knows better than any later check."""
        if facts := facts_in(mark):
            self.is_passed = True
            self.is_test_first = facts.get("test_first") is True
            self.saw_solution = facts.get("solution_seen") is True
            for name in ("attempt", "hints"):
                if isinstance(facts.get(name), int):
                    setattr(self, name, max(getattr(self, name), facts[name]))


def facts_in(mark: bytes) -> Entry:
    """The mark is committed, so a formatter may have spread it over several lines."""
    return next(entries_in(b" ".join(mark.splitlines())), {})


def summary_in(files: Mapping[str, bytes], kata_id: str) -> Summary:
    """Sum a kata up from the files of a workspace or a hand-in, by their paths from its root."""
    summary = Summary()
    for entry in entries_in(files.get(log_path(kata_id), b"")):
        summary.add(entry)
    summary.add_mark(files.get(mark_path(kata_id), b""))
    return summary
