"""What a worker notes about a test, and the checker reads."""

from dataclasses import dataclass, field


@dataclass
class Trace:
    """What one test asked of the kata."""

    calls: int = 0
    # A call and its outcome. The outcome is None where two right solutions could differ.
    log: list[tuple[str, str | None]] = field(default_factory=list)
    last: str = ""  # The latest call and its answer, in words.
    left_side: str = ""  # Of the comparison that failed.
    outside: str | None = None  # The first call that the statement does not cover.
    last_was_outside: bool = False
    varies: bool = False  # It made a call that has more than one right answer.
    unpromised: bool = False  # It looked at something that is the learner's to choose.
