"""Telling a tiny answer that is meant from what rounding has left of a 0.

The solution runs again with its floats nudged. What then moves too far for its size is noise.
"""

from collections.abc import Callable

from katabox.protocol.observations import Seen, is_test
from katabox.protocol.values import TINY, floats_in, is_tiny, with_floats

from .shaking import InputShaker, nudged, nudges, shaken

SEEDS = range(3)  # With any one, the nudges may happen to cancel.
# How far rounding may go, beside what the nudges do. An input is rounded once, but a sum each time.
REACH_OF_INPUTS, REACH_OF_ARITHMETIC = 0.1, 100
LAST_DIGIT = 1e-15  # For a solution that does not stand being nudged.
Trial = tuple[list[float], float]  # A line's floats, and their reach.


def without_noise(
    solution: str, case: str, lines: list[Seen], run: Callable[[str, str], list[Seen]]
) -> list[Seen]:
    moved_case = case if is_test(case) else shaken(case, nudged, InputShaker)
    ways = [
        (shaken(solution, nudged), case, REACH_OF_ARITHMETIC),
        (shaken(solution, nudged, InputShaker), moved_case, REACH_OF_INPUTS),
    ]
    trials: list[list[Trial]] = [[] for _ in lines]
    for seed in SEEDS:
        for variant, script, reach in ways:
            nudges.update(seed=seed, count=0)
            for of_line, seen in zip(trials, run(variant, script), strict=False):
                of_line.append((list(floats_in(seen.value)), reach))
    return list(map(cleaned, lines, trials))


def cleaned(seen: Seen, trials: list[Trial]) -> Seen:
    values = list(floats_in(seen.value))
    trials = [trial for trial in trials if len(trial[0]) == len(values)]
    noises: dict[float, float] = {}
    for n, value in enumerate(values):
        noise = max((abs(moved[n] - value) * reach for moved, reach in trials), default=LAST_DIGIT)
        noises |= {value: min(noise, TINY)} if is_tiny(value) and abs(value) <= noise else {}
    meant = with_floats(seen.value, lambda value: 0.0 if value in noises else value)
    return seen._replace(value=meant, noise=max(noises.values(), default=0.0))
