"""Dealing a start word and an end word."""

from collections import Counter
from math import inf
from random import Random

from .dictionary import Dictionary, bundled_dictionary, graph_of_length
from .graph import WordGraph

USUAL_LENGTH = 4
USUAL_STEPS = (4, 3, 2, 1)  # A small dictionary may have only short ladders.
PATIENCE = 50_000  # Words to visit before settling for fewer steps, where that is allowed.


def deal_puzzle(
    dictionary: Dictionary, length: int | None, steps: int | None, random: Random
) -> tuple[str, str]:
    """Return two words that have a shortest ladder of that many steps, all in common words."""
    graph = graph_of_length(dictionary, length or usual_length(dictionary))
    vocabularies = [graph.common]
    if dictionary is not bundled_dictionary():
        vocabularies.append(graph.words)  # It may be in another language.
    for distance in (steps,) if steps else USUAL_STEPS:
        for vocabulary in vocabularies:
            if puzzle := find_puzzle(
                graph, vocabulary, distance, random, inf if steps else PATIENCE
            ):
                return puzzle
    wanted = f" of {steps} steps" if steps else ""
    raise ValueError(f"the dictionary has no puzzle{wanted} in words of {graph.length} letters")


def usual_length(dictionary: Dictionary) -> int:
    lengths = Counter(map(len, dictionary))
    commonest, count = lengths.most_common(1)[0]
    return USUAL_LENGTH if lengths[USUAL_LENGTH] >= min(count, 100) else commonest


def find_puzzle(
    graph: WordGraph, vocabulary: frozenset[str], steps: int, random: Random, patience: float
) -> tuple[str, str] | None:
    too_central: set[str] = set()
    for start in random.sample(sorted(vocabulary), len(vocabulary)):
        if start in too_central:
            continue
        rings = list(graph.rings(start))
        if patience < 0:
            return None
        patience -= sum(map(len, rings))
        if len(rings) <= steps:
            # Nothing is far enough from this word, nor from the words close to it.
            too_central.update(*rings[: steps - len(rings) + 1])
            continue
        ends = {start}
        for ring in rings[1 : steps + 1]:
            ends = graph.around(ends) & ring & vocabulary
        if ends:
            return start, random.choice(sorted(ends))
    return None
