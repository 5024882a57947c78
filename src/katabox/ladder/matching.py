"""Maximum matching in a general graph, by Edmonds' blossom search from a greedy start.

Libraries offer only the weighted kind for general graphs, which is many times slower.
"""

from collections import deque
from collections.abc import Collection, Mapping
from typing import NamedTuple

Links = Mapping[str, Collection[str]]


class Matching(NamedTuple):
    mate: dict[str, str]
    spare: set[str]  # The words that at least one maximum matching leaves out.


def maximum_matching(links: Links) -> Matching:
    mate = greedy_matching(links)
    spare: set[str] = set()
    settled: set[str] = set()
    for root in links:
        if root in mate:
            continue
        tree = AlternatingTree(links, mate, root)
        if not tree.augment(avoiding=settled):
            # No later augmenting path can enter a tree that has failed, and its outer words are
            # exactly those that could be left out instead of its root (Gallai-Edmonds).
            settled.update(tree.base)
            spare |= tree.outer
    return Matching(mate, spare)


def greedy_matching(links: Links) -> dict[str, str]:
    """Pair off the words with the fewest choices first, which leaves little to repair."""
    mate: dict[str, str] = {}
    for word in sorted(links, key=lambda word: len(links[word])):
        if word not in mate and (free := [other for other in links[word] if other not in mate]):
            partner = min(free, key=lambda other: len(links[other]))
            mate[word], mate[partner] = partner, word
    return mate


class AlternatingTree:
    """Paths from an unmatched root that take unmatched and matched links in turn.

    Outer words are an even number of links from the root. An odd cycle (a blossom) can be
    entered either way round, so all its words are outer, and it acts as one word: its base.
    """

    def __init__(self, links: Links, mate: dict[str, str], root: str) -> None:
        self.links, self.mate = links, mate
        self.base = {root: root}
        self.came_from: dict[str, str] = {}
        self.outer = {root}
        self.queue = deque([root])

    def augment(self, avoiding: Collection[str]) -> bool:
        """Grow until another unmatched word is reached, and then match one more pair."""
        while self.queue:
            word = self.queue.popleft()
            for other in self.links[word]:
                if other in self.outer:
                    if self.base_of(word) != self.base_of(other):
                        self.shrink_blossom(word, other)
                elif other not in self.base and other not in avoiding:
                    self.came_from[other] = word
                    if other not in self.mate:
                        self.flip_path(other)
                        return True
                    partner = self.mate[other]
                    self.base[other], self.base[partner] = other, partner
                    self.make_outer(partner)
        return False

    def make_outer(self, word: str) -> None:
        if word not in self.outer:
            self.outer.add(word)
            self.queue.append(word)

    def base_of(self, word: str) -> str:
        while self.base[word] != word:
            self.base[word] = word = self.base[self.base[word]]
        return word

    def shrink_blossom(self, one: str, other: str) -> None:
        base = self.common_base(one, other)
        members = self.reroute(one, other, base) + self.reroute(other, one, base)
        for member in members:
            self.base[self.base_of(member)] = base
            self.make_outer(member)

    def common_base(self, one: str, other: str) -> str:
        """Climb from both words in turn, until one path steps on the other."""
        seen: set[str] = set()
        climbers = deque([one, other])
        while (base := self.base_of(climbers.popleft())) not in seen:
            seen.add(base)
            if base in self.mate:
                climbers.append(self.came_from[self.mate[base]])
        return base

    def reroute(self, word: str, across: str, base: str) -> list[str]:
        """Record the way round the cycle for one of its sides, and return that side's words."""
        members = []
        while self.base_of(word) != base:
            self.came_from[word] = across
            across = self.mate[word]
            members += [word, across]
            word = self.came_from[across]
        return members

    def flip_path(self, word: str | None) -> None:
        while word is not None:
            partner = self.came_from[word]
            released = self.mate.get(partner)
            self.mate[word], self.mate[partner] = partner, word
            word = released
