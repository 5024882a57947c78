from dataclasses import dataclass
from random import Random

DOORS = (1, 2, 3)


@dataclass(frozen=True)
class Results:
    """How often each strategy won the car."""

    games: int
    stay_wins: int
    switch_wins: int


def goat_doors(car: int, pick: int) -> list[int]:
    """Return the doors that the host may open, ascending.

    >>> goat_doors(car=1, pick=1)
    [2, 3]
    """
    return [door for door in DOORS if door != car and door != pick]


def wins(car: int, pick: int, opened: int, switch: bool) -> bool:
    """Return whether the player ends at the car's door."""
    if opened not in goat_doors(car, pick):
        raise ValueError(f"the host cannot open door {opened!r}: he opens an unpicked goat door")
    final_door = other_closed_door(pick, opened) if switch else pick
    return final_door == car


def other_closed_door(pick: int, opened: int) -> int:
    (door,) = set(DOORS) - {pick, opened}
    return door


def simulate(games: int = 10_000, seed: int | None = None) -> Results:
    """Play random games, and count how many are won by staying and how many by switching."""
    if games < 1:
        raise ValueError(f"cannot play {games} games: play at least one")
    random = Random(seed)  # A generator of our own, so that nothing else can disturb its draws.
    stay_wins = switch_wins = 0
    for _ in range(games):
        car = random.choice(DOORS)
        pick = random.choice(DOORS)
        opened = random.choice(goat_doors(car, pick))
        if wins(car, pick, opened, switch=False):
            stay_wins += 1
        if wins(car, pick, opened, switch=True):
            switch_wins += 1
    return Results(games, stay_wins, switch_wins)
