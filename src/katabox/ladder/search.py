"""Shortest ladders, preferring common words."""

from collections.abc import Iterable, Iterator

from katabox.katas.word_ladder.library import capitals

from .dictionary import graph_joining
from .graph import WordGraph


def shortest_ladder(
    start: str, end: str, dictionary: Iterable[str] | None = None
) -> list[str] | None:
    """Return a shortest ladder in capitals, or None when there is no ladder.

    Of the shortest it has the fewest uncommon words, and of those it is first alphabetically.

    >>> shortest_ladder("cat", "dog")
    ['CAT', 'COT', 'COG', 'DOG']
    """
    start, end = capitals(start), capitals(end)
    return next(shortest_ladders(graph_joining(start, end, dictionary), start, end), None)


def shortest_ladders(
    graph: WordGraph, start: str, end: str, avoiding: Iterable[str] = ()
) -> Iterator[list[str]]:
    """Yield every shortest ladder, the one with the fewest uncommon words first."""
    rungs = possible_rungs(graph, start, end, set(avoiding))
    if not rungs:
        return
    uncommon = uncommon_words_ahead(graph, rungs)
    ladder: list[str] = []
    untried = [(0, start)]
    while untried:
        height, word = untried.pop()
        ladder[height:] = [word]
        if word == end:
            yield ladder.copy()
            continue
        steps = rungs[height + 1].intersection(graph.neighbours[word])
        best_last = sorted(steps, key=lambda step: (uncommon[step], step), reverse=True)
        untried += [(height + 1, step) for step in best_last]


def possible_rungs(graph: WordGraph, start: str, end: str, avoiding: set[str]) -> list[set[str]]:
    """Return, for each rung of a shortest ladder, every word that can stand there.

    Rings of words spread from both ends, the smaller first, until they meet.
    """
    from_start, from_end = [{start}], [{end}]
    while from_start[-1].isdisjoint(from_end[-1]):
        rings = from_start if len(from_start[-1]) <= len(from_end[-1]) else from_end
        ring = graph.around(rings[-1])
        ring.difference_update(avoiding, *rings[-2:])
        if not ring:
            return []
        rings.append(ring)
    meeting = from_start.pop() & from_end.pop()
    lower, upper = trace_back(graph, meeting, from_start), trace_back(graph, meeting, from_end)
    return lower[::-1] + upper[1:]


def trace_back(graph: WordGraph, meeting: set[str], rings: list[set[str]]) -> list[set[str]]:
    """Keep of each ring, going inward, only the words that lead to the meeting."""
    kept = [meeting]
    for ring in reversed(rings):
        kept.append(ring & graph.around(kept[-1]))
    return kept


def uncommon_words_ahead(graph: WordGraph, rungs: list[set[str]]) -> dict[str, int]:
    """Return for each word the fewest uncommon words on a way from it to the end."""
    fewest = dict.fromkeys(rungs[-1], 0)
    for height in reversed(range(len(rungs) - 1)):
        for word in rungs[height]:
            steps = rungs[height + 1].intersection(graph.neighbours[word])
            fewest[word] = (word not in graph.common) + min(map(fewest.__getitem__, steps))
    return fewest
