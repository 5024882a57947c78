PINS = 10
FRAMES = 10


def score(rolls: list[int]) -> int:
    """Return the score of a complete game.

    >>> score([10] * 12)
    300
    """
    check_pins(rolls)
    total = 0
    remaining = rolls
    for _ in range(FRAMES - 1):
        total += sum(scoring_balls(remaining))
        remaining = remaining[1:] if is_strike(remaining) else remaining[2:]
    tenth = scoring_balls(remaining)
    if len(remaining) > len(tenth):
        raise ValueError("there are balls after the end of the game")
    return total + sum(tenth)


def scoring_balls(rolls: list[int]) -> list[int]:
    """Return the balls that count for the frame at the front: its own, and any bonus balls."""
    needed = 3 if is_strike(rolls) or is_spare(rolls) else 2
    if len(rolls) < needed:
        raise ValueError("there are too few balls to finish the game")
    return rolls[:needed]


def is_strike(rolls: list[int]) -> bool:
    return sum(rolls[:1]) == PINS


def is_spare(rolls: list[int]) -> bool:
    return not is_strike(rolls) and sum(rolls[:2]) == PINS


def check_pins(rolls: list[int]) -> None:
    """Refuse a ball that takes fewer than no pins, or more than are standing."""
    fallen: list[int] = []
    for pins in rolls:
        standing = PINS - sum(fallen)
        if not 0 <= pins <= standing:
            raise ValueError(f"{pins} pins cannot fall when {standing} are standing")
        fallen.append(pins)
        if sum(fallen) == PINS or len(fallen) == 2:
            fallen = []  # The pins go back up.
