from collections.abc import Iterable
from itertools import accumulate


def savings_goal(goal: int, amounts: Iterable[int]) -> tuple[int, int]:
    """Return how many weeks it takes to reach the goal, and how much is then left over.

    >>> savings_goal(10, [4, 3, 5, 100])
    (3, 2)
    """
    for weeks, saved in enumerate(accumulate(map(checked, amounts), initial=0)):
        if saved >= checked(goal):
            return weeks, saved - goal
    raise ValueError(f"the savings never reach {goal}: they come to {saved}")


def checked(amount: int) -> int:
    if amount < 0:
        raise ValueError(f"an amount cannot be {amount}: it must be at least 0")
    return amount
