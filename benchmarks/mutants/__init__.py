"""Does passing mean well tested? The share of mutants that the weakest passing tests catch.

`solutions/ID/` holds correct, model-written solutions to each kata. Mistakes are chosen with the
mutants of `choosing*.py`. The figures come from `held_out*.py`, which must never guide a choice:
one that did becomes a `choosing` one, and a fresh one is written. An optional `wider.py` has a
`generate(random)` of more cases than a check can afford, which tell a mutant that is as good as
its solution from one that slips through a gap in the kata's cases.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from katabox.packs import BUILT_IN

from ..measuring import Row
from .measure import Trial, WrongMutant, shares_caught

HEADING = ("Kata", "Mistakes", "Asserts", "Mutants", "Caught", "Worst file", "Gaps", "Target")
TARGET_FOR_EACH, TARGET_OVERALL = 0.8, 0.9


def rows(scratch: Path) -> Iterator[Row]:
    yield from (HEADING, ("---",) * len(HEADING))
    everything: list[WrongMutant] = []
    for kata in (each for each in BUILT_IN.katas if not each.is_program):
        trial = Trial(kata.id)
        mutants = list(trial.wrong_mutants("held_out"))
        everything += mutants
        yield kata_row(trial, mutants)
    yield ("All", "", "", *figures(everything, TARGET_OVERALL))


def kata_row(trial: Trial, mutants: list[WrongMutant]) -> Row:
    sizes = sorted(map(len, trial.test_files))
    asserts = f"{sizes[0]} to {sizes[-1]}" if sizes[0] < sizes[-1] else str(sizes[0])
    return (trial.lesson.id, str(len(trial.catchers)), asserts, *figures(mutants, TARGET_FOR_EACH))


def figures(mutants: list[WrongMutant], target: float) -> Row:
    shares = shares_caught(mutants) or [0]
    gaps = sum(mutant.passes_the_cases for mutant in mutants)
    goal = f"{target:.0%} or more" + ("" if mean(shares) >= target else ": MISSED")
    return str(len(mutants)), f"{mean(shares):.1%}", f"{min(shares):.1%}", str(gaps), goal
