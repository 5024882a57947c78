"""Asking a sandbox what variants of a solution do, and telling where they differ from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from katabox.judge.asking import Asking, ask
from katabox.protocol.events import Accident
from katabox.protocol.observations import Seen, read
from katabox.protocol.requests import Request
from katabox.protocol.survey import RunVariants, SurveyBench, Surveyed

NO_LIMIT = 1e18
SECONDS_FOR_AN_EXAMPLE, SECONDS_FOR_A_VARIANT = 5.0, 0.5
DID_NOT_RUN = Surveyed((), (), ())


class Answer(NamedTuple):
    """What the solution does on one case."""

    observation: str
    steps: int
    printed_at: int

    @property
    def lines(self) -> list[Seen]:
        return lines_in(self.observation)

    @property
    def last(self) -> Seen:
        return self.lines[-1]


@dataclass(frozen=True)
class Survey:
    bench: SurveyBench
    names: tuple[str, ...]
    prints: tuple[str, ...] = ()

    def answers(
        self, source: str, cases: Sequence[str], most_steps: float | None = None
    ) -> Asking[dict[str, Answer] | Accident]:
        """With `most_steps`, a case that takes more, or has an accident, is just left out."""
        limits = (most_steps or NO_LIMIT,) * len(cases)
        given = (source,), tuple(cases), limits, self.names, self.prints
        task = RunVariants(*given, SECONDS_FOR_AN_EXAMPLE, gives_up=most_steps is None)
        transcript = yield from ask(Request(self.bench, task))
        if transcript.accident:
            return transcript.accident
        (run,) = (event for event in transcript.events if isinstance(event, Surveyed))
        answers = zip(cases, map(Answer, *run), strict=False)
        return {case: answer for case, answer in answers if answer.observation}

    def failures(
        self, sources: Sequence[str], right: dict[str, Answer], *, are_mutants: bool = True
    ) -> Asking[list[frozenset[str] | None]]:
        """Return the cases that each variant gets wrong, or None if it cannot be used.

        A mutant cannot if it hangs or stops on any case. A student's attempt just fails that one.
        """
        spare = 300 if are_mutants else 20_000
        limits = tuple(float(5 * answer.steps + spare) for answer in right.values())
        runs: list[Surveyed] = []
        while left := tuple(sources[len(runs) :]):
            given = left, tuple(right), limits, self.names, self.prints
            task = RunVariants(*given, SECONDS_FOR_A_VARIANT, gives_up=are_mutants)
            transcript = yield from ask(Request(self.bench, task))
            runs += (event for event in transcript.events if isinstance(event, Surveyed))
            runs += [DID_NOT_RUN] if transcript.accident else []
        return [wrong_in(run, right) if run.observations else None for run in runs]


def wrong_in(run: Surveyed, right: dict[str, Answer]) -> frozenset[str]:
    pairs = zip(right.items(), run.observations, strict=False)
    wrong = [c for (c, a), seen in pairs if seen != a.observation and differs(a.observation, seen)]
    return frozenset([*wrong, *list(right)[len(run.observations) :]])


lines_in = lru_cache(maxsize=20_000)(read)


def differs(expected: str, actual: str) -> bool:
    """Compare two observations as a test with `==` would."""
    wanted, got = lines_in(expected), lines_in(actual)
    return not actual or len(wanted) != len(got) or not all(map(agrees, wanted, got))


def agrees(wanted: Seen, got: Seen) -> bool:
    return got.agrees_with(wanted, is_strict=False)
