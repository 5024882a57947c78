"""Relating a solution to the kata's named mistakes."""

from collections.abc import Mapping, Sequence

from katabox.packs.lesson import dedented
from katabox.protocol.requests import Request, RunSolution

from .answer_key import AnswerKey, observations_in
from .asking import Asking, ask_all
from .differences import Difference, difference_in

SAME_MISTAKE_SHARE = 0.8
SAMPLE_SIZE, SAMPLE_SHARE = 16, 0.4


def diagnosis(key: AnswerKey, wrong: Mapping[str, Difference]) -> Asking[str | None]:
    """Return the named mistake that goes wrong in nearly the same places and ways."""
    # A few cases rule most of them out cheaply. In order, since a mistake may keep state.
    written, names = key.lesson.written_cases, list(key.lesson.mistakes)
    sample = written if wrong.keys() & written else list(wrong)[:: 1 + len(wrong) // SAMPLE_SIZE]
    yield from key.learn(names, sample)
    names = [name for name in names if likeness(key, name, wrong, sample) >= SAMPLE_SHARE]
    yield from key.learn(names, key.cases)
    shares = {name: likeness(key, name, wrong, key.cases) for name in names}
    closest = max(shares, key=shares.__getitem__, default=None)
    return closest if closest and shares[closest] >= SAME_MISTAKE_SHARE else None


def likeness(
    key: AnswerKey, mistake: str, wrong: Mapping[str, Difference], cases: Sequence[str]
) -> float:
    if mistake in key.faulty:
        return 0
    alike = unlike = 0
    for case in cases:
        theirs = difference_in(key, case, key.observations[mistake][case])
        if theirs and case in wrong and theirs.is_like(wrong[case]):
            alike += 1
        elif theirs or case in wrong:
            unlike += 1
    return alike / (alike + unlike or 1)


def exposure(key: AnswerKey, mistake: str) -> Asking[Difference | None]:
    return next(iter((yield from exposures(key, mistake))), None)


def exposures(key: AnswerKey, mistake: str) -> Asking[list[Difference]]:
    """Return those of its rule's cases on which a mistake goes wrong."""
    cases = list(map(dedented, key.lesson.rule_of(mistake).cases))
    yield from key.learn([None], cases)
    if mistake in key.faulty:
        return []
    # Each on its own, as in a test: a mistake may keep something from an earlier case.
    requests = [Request(key.bench, RunSolution(mistake, (case,))) for case in cases]
    runs = zip(cases, (yield from ask_all(requests)), strict=True)
    found = (difference_in(key, case, seen) for case, run in runs for seen in observations_in(run))
    return list(filter(None, found))
