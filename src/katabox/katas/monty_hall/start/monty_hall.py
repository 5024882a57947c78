from dataclasses import dataclass


@dataclass
class Results:
    """Make one with Results(games, stay_wins, switch_wins)."""

    games: int
    stay_wins: int
    switch_wins: int


def goat_doors(car, pick):
    """Return the doors that the host may open, ascending."""
    raise NotImplementedError


def wins(car, pick, opened, switch):
    """Return whether the player ends at the car's door."""
    raise NotImplementedError


def simulate(games=10_000, seed=None):
    """Play random games with both strategies, and return the Results."""
    raise NotImplementedError
