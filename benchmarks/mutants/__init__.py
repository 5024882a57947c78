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
from .shapes import shapes_tried

HEADING = (
    "Kata",
    "Mistakes",
    "Asserts",
    "Mutants",
    "Caught",
    "Worst file",
    "Gaps",
    "Shapes",
    "Tried",
    "Target",
)
TARGET_FOR_EACH, TARGET_OVERALL = 0.85, 0.95


def rows(scratch: Path) -> Iterator[Row]:
    yield from (HEADING, ("---",) * len(HEADING))
    all_mutants: list[WrongMutant] = []
    all_shapes: list[float] = []
    for trial in (Trial(kata.id) for kata in BUILT_IN.katas):
        mutants, shapes = list(trial.wrong_mutants("held_out")), [*shapes_tried(trial).values()]
        all_mutants += mutants
        all_shapes += shapes
        yield kata_row(trial, mutants, shapes)
    yield ("All", "", "", *figures(all_mutants, all_shapes, TARGET_OVERALL))


def kata_row(trial: Trial, mutants: list[WrongMutant], shapes: list[float]) -> Row:
    sizes = sorted(map(len, trial.test_files))
    asserts = f"{sizes[0]} to {sizes[-1]}" if sizes[0] < sizes[-1] else str(sizes[0])
    mistakes = str(len(trial.catchers))
    return (trial.lesson.id, mistakes, asserts, *figures(mutants, shapes, TARGET_FOR_EACH))


def figures(mutants: list[WrongMutant], shapes: list[float], target: float) -> Row:
    shares = shares_caught(mutants) or [0]
    gaps = sum(mutant.passes_the_cases for mutant in mutants)
    goal = f"{target:.0%} or more" + ("" if mean(shares) >= target else ": MISSED")
    caught = f"{mean(shares):.1%}", f"{min(shares):.1%}"
    tried = f"{mean(shapes):.0%}" if shapes else ""
    return str(len(mutants)), *caught, str(gaps), str(len(shapes)), tried, goal
