"""The words of one length, and which of them are one letter apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain


class Neighbours(dict[str, tuple[str, ...]]):
    """Maps a word to the words one letter away, worked out when it is first asked for."""

    def __init__(self, words: Collection[str], length: int) -> None:
        # For each place, the words that are alike without that letter: CAT and COT under CT.
        self.families: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(length)]
        for place, family in enumerate(self.families):
            for word in words:
                family[word[:place] + word[place + 1 :]].append(word)

    def __missing__(self, word: str) -> tuple[str, ...]:
        self[word] = tuple(
            other
            for place, family in enumerate(self.families)
            for other in family[word[:place] + word[place + 1 :]]
            if other != word
        )
        return self[word]


class WordGraph:
    def __init__(self, words: Iterable[str], length: int, common: Collection[str]) -> None:
        self.length = length
        self.words = frozenset(word for word in words if len(word) == length)
        self.common = self.words.intersection(common)

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.words, self.length)

    def around(self, words: Iterable[str]) -> set[str]:
        """Return every word that is one letter from any of these."""
        return set(chain.from_iterable(map(self.neighbours.__getitem__, words)))

    def rings(self, start: str, avoiding: Iterable[str] = ()) -> Iterator[set[str]]:
        """Yield the start, the words one move away, those two moves away, and so on."""
        ring, seen = {start}, {start, *avoiding}
        while ring:
            yield ring
            ring = self.around(ring) - seen
            seen |= ring

    def stats(self) -> dict[str, int]:
        """Count the words, the links, the connected groups and the words with no neighbour."""
        unseen, groups = set(self.words), 0
        while unseen:
            groups += 1
            for ring in self.rings(unseen.pop()):
                unseen -= ring
        degrees = [len(self.neighbours[word]) for word in self.words]
        return {
            "words": len(self.words),
            "links": sum(degrees) // 2,
            "groups": groups,
            "isolated": degrees.count(0),
        }
