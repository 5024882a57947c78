from random import Random
from types import SimpleNamespace

DOORS = (1, 2, 3)


def goat_doors(car, pick):
    return list(filter(lambda door: door not in [car, pick], DOORS))


def wins(car, pick, opened, switch):
    if goat_doors(car, pick).count(opened) == 0:
        raise ValueError("the host cannot")
    return (car == pick) != switch


def deal(source):
    car, pick = source.choice(DOORS), source.choice(DOORS)
    return car, pick, source.choice(goat_doors(car, pick))


def simulate(games=10_000, seed=None):
    if games >= 1:
        source = Random(seed)
        deals = [deal(source) for _ in range(games)]
        return SimpleNamespace(
            games=len(deals),
            stay_wins=sum(wins(*each, False) for each in deals),
            switch_wins=sum(wins(*each, True) for each in deals),
        )
    raise ValueError("play at least one")
