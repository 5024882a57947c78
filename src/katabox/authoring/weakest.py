"""The weakest test files that pass: they catch every named mistake, with no assert to spare."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import TypeVar

FILES = 40
Assert = TypeVar("Assert", bound=Hashable)


def weakest_files(catchers: dict[str, list[Assert]], random: Random) -> list[list[Assert]]:
    """Half are as short as a greedy search makes them; half take any assert that helps."""
    if uncaught := [mistake for mistake, asserts in catchers.items() if not asserts]:
        raise ValueError(f"no case catches the mistake {uncaught[0]!r}")
    catches: dict[Assert, set[str]] = defaultdict(set)
    for mistake, asserts in catchers.items():
        for each in asserts:
            catches[each].add(mistake)
    alike: dict[frozenset[str], list[Assert]] = defaultdict(list)
    for each, mistakes in catches.items():
        alike[frozenset(mistakes)].append(each)
    covers = [cover(list(alike), random, greedy=number % 2 == 0) for number in range(FILES)]
    return [[random.choice(alike[mistakes]) for mistakes in chosen] for chosen in covers]


def cover(groups: list[frozenset[str]], random: Random, greedy: bool) -> list[frozenset[str]]:
    """Choose groups of mistakes that hold them all, and of which none can be left out."""
    everything = frozenset().union(*groups)
    chosen, missed = [], everything
    while missed:
        helpful = [group for group in groups if group & missed]
        random.shuffle(helpful)
        chosen.append(max(helpful, key=lambda group: len(group & missed)) if greedy else helpful[0])
        missed -= chosen[-1]
    for group in list(chosen):
        if everything == frozenset().union(*(other for other in chosen if other != group)):
            chosen.remove(group)
    return chosen
