import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_uppercase

import networkx
import rustworkx

from katabox.katas.word_ladder import Game
from katabox.ladder import best_move, load_dictionary, shortest_ladder
from katabox.ladder.dictionary import DATA, graph_of_length
from katabox.ladder.opponents import Position, remembered_graph

from .measuring import HEADING, KATA, Row, faster, growth, medians, peak_megabytes, process

NETWORKX_SCRIPT = """
import collections, itertools, pathlib, sys
import networkx
words = [w for path in sys.argv[1:] for w in pathlib.Path(path).read_text().split() if len(w) == 5]
families = collections.defaultdict(list)
for word in words:
    for place in range(5):
        families[word[:place] + "_" + word[place + 1:]].append(word)
graph = networkx.Graph(pair for f in families.values() for pair in itertools.combinations(f, 2))
print(networkx.bidirectional_shortest_path(graph, "black", "white"))
"""


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    ours = process(KATA, "ladder", "solve", "BLACK", "WHITE")
    theirs = process(
        sys.executable, "-c", NETWORKX_SCRIPT, DATA / "common.txt", DATA / "uncommon.txt"
    )
    times = medians(ours, theirs, rounds=15)
    yield faster("`kata ladder solve BLACK WHITE`", "a NetworkX script", *times, 2.5)
    yield many_ladders(Random(1))
    yield one_move()
    yield from tenfold(scratch, Random(1))


def many_ladders(random: Random) -> Row:
    dictionary, graph = load_dictionary(), graph_of_length(None, 5)
    peer = networkx.Graph({word: graph.neighbours[word] for word in graph.words})
    joined = sorted(max(networkx.connected_components(peer), key=len))
    pairs = [random.sample(joined, 2) for _ in range(1000)]
    times = medians(
        lambda: [shortest_ladder(start, end, dictionary) for start, end in pairs],
        lambda: [networkx.bidirectional_shortest_path(peer, start, end) for start, end in pairs],
    )
    return faster("1,000 ladders between joined words", "NetworkX bidirectional", *times, 0.8)


def one_move() -> Row:
    game = Game("BLACK", "WHITE", load_dictionary())
    position, peer = Position(game), rustworkx.PyGraph()
    index = {word: peer.add_node(word) for word in sorted(position.field)}
    links = [(a, b) for a in index for b in position.graph.neighbours[a] if a < b and b in index]
    peer.add_edges_from_no_data([(index[a], index[b]) for a, b in links])

    def from_nothing() -> None:
        remembered_graph.cache_clear()
        best_move(game)

    times = medians(from_nothing, lambda: rustworkx.max_weight_matching(peer, True), rounds=5)
    return faster("One `best_move`, building its graph too", "rustworkx matching", *times, 5)


def tenfold(scratch: Path, random: Random) -> Iterator[Row]:
    """Grow each length tenfold with invented near words, which also makes the graph denser."""
    words = list(load_dictionary())
    grown = set(words)
    while len(grown) < 10 * len(words):
        word = random.choice(words)
        place = random.randrange(len(word))
        grown.add(word[:place] + random.choice(ascii_uppercase) + word[place + 1 :])
    commands = []
    for name, listed in (("large", grown), ("small", words)):
        (scratch / name).write_text("\n".join(sorted(listed)))
        commands.append((KATA, "ladder", "solve", "BLACK", "WHITE", "--dictionary", scratch / name))
    times = medians(*(process(*command) for command in commands), rounds=5)
    yield growth("Loading ten times the words, and solving", "s", *times, "about 10x at most")
    memory = [peak_megabytes(*command) for command in commands]
    yield growth("Its memory", "MB", *memory, "about 10x at most")
