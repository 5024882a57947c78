from collections import namedtuple
from random import Random

Results = namedtuple("Results", "games stay_wins switch_wins")


def goat_doors(car, pick):
    return sorted(set(range(1, 4)) - {car, pick})


def wins(car, pick, opened, switch):
    if opened not in goat_doors(car, pick):
        raise ValueError(opened)
    if switch:
        pick = 6 - pick - opened
    return pick == car


def count_wins(games, dice, switch):
    won = played = 0
    while played < games:
        car, pick = dice.randrange(3) + 1, dice.randrange(3) + 1
        won += wins(car, pick, dice.choice(goat_doors(car, pick)), switch)
        played += 1
    return won


def simulate(games=10_000, seed=None):
    if games < 1:
        raise ValueError(games)
    dice = Random() if seed is None else Random(seed)
    return Results(games, count_wins(games, dice, False), count_wins(games, dice, True))
