import random
from dataclasses import dataclass


@dataclass
class Results:
    games: int
    stay_wins: int
    switch_wins: int


def goat_doors(car, pick):
    doors = []
    for door in [1, 2, 3]:
        if door != car and door != pick:
            doors.append(door)
    return doors


def wins(car, pick, opened, switch):
    if opened == car or opened == pick:
        raise ValueError("the host would not open that door")
    if switch:
        return car != pick
    return car == pick


def simulate(games=10_000, seed=None):
    if games <= 0:
        raise ValueError("no games")
    rng = random.Random(seed)
    stay = 0
    swap = 0
    for _ in range(games):
        car = rng.randint(1, 3)
        pick = rng.randint(1, 3)
        opened = rng.choice(goat_doors(car, pick))
        if wins(car, pick, opened, False):
            stay += 1
        if wins(car, pick, opened, True):
            swap += 1
    return Results(games, stay, swap)
