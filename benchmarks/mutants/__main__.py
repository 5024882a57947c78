"""Work on one kata's mistakes: see which mutants and shapes its weakest passing tests miss."""

import argparse
from statistics import mean

from . import HEADING, kata_row
from .measure import Trial, WrongMutant
from .shapes import shapes_tried


def show_tests(trial: Trial) -> None:
    print("The shortest test file that passes:")
    for each in min(trial.test_files, key=len):
        print(f"    {str(each)[:150]}")
    for name, asserts in trial.catchers.items():
        for other, others in trial.catchers.items():
            if other != name and set(others) <= set(asserts):
                print(f"Whatever catches {other!r} also catches {name!r}.")
                break


def show_survivors(mutants: list[WrongMutant], most: int) -> None:
    survivors = [mutant for mutant in mutants if not all(mutant.caught_by)]
    survivors.sort(key=lambda mutant: (not mutant.passes_the_cases, sum(mutant.caught_by)))
    for mutant in survivors[:most]:
        caught = "GAP" if mutant.passes_the_cases else f"{mean(mutant.caught_by):.0%}"
        print(f"{caught:>4} {mutant.change[:170]}\n         {str(mutant.shown_by)[-150:]}")


def show_shapes(shapes: dict[str, float], most: int) -> None:
    for words, share in sorted(shapes.items(), key=lambda shape: shape[1])[:most]:
        if share < 1:
            print(f"{share:4.0%} try {words}")


parser = argparse.ArgumentParser(prog="python -m benchmarks.mutants", description=__doc__)
parser.add_argument("katas", nargs="+", metavar="KATA")
parser.add_argument("--held-out", action="store_true", help="the measure itself: figures only")
parser.add_argument("--show", type=int, default=20, metavar="N", help="how many survivors to list")
options = parser.parse_args()
for kata_id in options.katas:
    trial = Trial(kata_id)
    mutants = list(trial.wrong_mutants("held_out" if options.held_out else "choosing"))
    shapes = shapes_tried(trial)
    row = zip(HEADING, kata_row(trial, mutants, [*shapes.values()]), strict=True)
    print(", ".join(f"{heading}: {figure}" for heading, figure in row))
    if not options.held_out:
        show_tests(trial)
        show_survivors(mutants, options.show)
        show_shapes(shapes, options.show)
