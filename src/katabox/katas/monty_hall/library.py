"""A game is settled by three draws: the car, the pick, and a coin for the host.

That makes 18 equally likely deals. Games are dealt at random in batches, and each kind of deal
is then played once for all the games that drew it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random

from . import solution
from .solution import DOORS, Results

__all__ = ["Results", "goat_doors", "running_results", "simulate", "wins"]

FIRST_OR_LAST = (0, -1)  # The host's coin. With one goat door to open, both sides mean that door.
DEALS = tuple(product(DOORS, DOORS, FIRST_OR_LAST))
BATCH = 50_000
MOST_GAMES = 1_000_000_000


def goat_doors(car: int, pick: int) -> list[int]:
    """Return the doors that the host may open, ascending.

    >>> goat_doors(car=1, pick=1)
    [2, 3]
    """
    check_doors(car, pick)
    return solution.goat_doors(car, pick)


def wins(car: int, pick: int, opened: int, switch: bool) -> bool:
    """Return whether the player ends at the car's door."""
    check_doors(car, pick)
    return solution.wins(car, pick, opened, switch)


def check_doors(*doors: int) -> None:
    for door in doors:
        if door not in DOORS:
            raise ValueError(f"there is no door {door!r}: the doors are 1, 2 and 3")


def simulate(games: int = 10_000, seed: int | None = None) -> Results:
    """Play random games, staying and switching in each, and count the wins."""
    for results in running_results(games, seed):
        latest = results
    return latest


def running_results(games: int, seed: int | None) -> Iterator[Results]:
    """Yield the results so far after each batch, so that a long run can show progress."""
    if not 1 <= games <= MOST_GAMES:
        raise ValueError(f"cannot play {games:,} games: at least one, up to a limit of a billion")
    random = Random(seed)
    played = stay_wins = switch_wins = 0
    while played < games:
        drawn = Counter(random.choices(range(len(DEALS)), k=min(BATCH, games - played)))
        for deal, times in drawn.items():
            car, pick, coin = DEALS[deal]
            opened = goat_doors(car, pick)[coin]
            stay_wins += times * wins(car, pick, opened, switch=False)
            switch_wins += times * wins(car, pick, opened, switch=True)
            played += times
        yield Results(played, stay_wins, switch_wins)
