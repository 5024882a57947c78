from itertools import islice, product
from random import Random

import networkx as nx
import pytest

from katabox.ladder import load_dictionary, shortest_ladder
from katabox.ladder.dictionary import as_dictionary, graph_of_length
from katabox.ladder.puzzles import deal_puzzle
from katabox.ladder.search import shortest_ladders
from tests.ladder.samples import networkx_graph
from tests.outside import outside_file


def test_all_shortest_ladders_agree_with_networkx_and_the_commonest_is_first():
    random, graph = Random(1), graph_of_length(None, 3)
    words = sorted(graph.words)
    theirs = networkx_graph(words)
    for start, end in (random.sample(words, 2) for _ in range(200)):
        joined = nx.has_path(theirs, start, end)
        ladders = list(nx.all_shortest_paths(theirs, start, end)) if joined else []
        assert sorted(shortest_ladders(graph, start, end)) == sorted(ladders)
        best = min(ladders, key=lambda path: (len(set(path) - graph.common), path), default=None)
        assert shortest_ladder(start.lower(), end) == best


def test_knuths_figures():
    words = load_dictionary(outside_file("sgb-words.txt"))
    stats = graph_of_length(words, 5).stats()
    assert stats == {"words": 5757, "links": 14135, "groups": 853, "isolated": 671}
    for start, end, moves in [
        ("chaos", "order", 12),
        ("nodes", "graph", 9),
        ("amigo", "signs", 29),
    ]:
        assert len(shortest_ladder(start, end, words)) == moves + 1
    assert shortest_ladder("pound", "marks", words) is None


def test_stats_of_a_small_dictionary():
    stats = graph_of_length(["cat", "cot", "cut", "dog", "dig", "emu", "four"], 3).stats()
    assert stats == {"words": 6, "links": 4, "groups": 3, "isolated": 1}


def test_a_word_is_its_own_ladder():
    assert shortest_ladder("cat", "CAT") == ["CAT"]


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [("wrm", "cold", "Near words: .*WARM"), ("cat", "warm", "same length"), ("a" * 65, "a", "64")],
)
def test_bad_words_are_refused(start, end, cause):
    with pytest.raises(ValueError, match=cause):
        shortest_ladder(start, end)


def test_a_very_long_ladder_needs_no_recursion():
    letters = [chr(0x4E00 + place) for place in range(3000)]
    words = [letters[(step + 1) // 2] + letters[step // 2] for step in range(5000)]
    assert shortest_ladder(words[0], words[-1], words) == words


def test_ladders_stream_when_there_are_millions():
    graph = graph_of_length(map("".join, product("AB", repeat=11)), 11)
    assert len(list(islice(shortest_ladders(graph, "A" * 11, "B" * 11), 5))) == 5


@pytest.mark.parametrize(("length", "steps"), [(3, 2), (4, 4), (5, 7)])
def test_a_dealt_puzzle_has_a_shortest_ladder_of_common_words(length, steps):
    for seed in range(5):
        puzzle = deal_puzzle(load_dictionary(), length, steps, Random(seed))
        assert puzzle == deal_puzzle(load_dictionary(), length, steps, Random(seed))
        ladder = shortest_ladder(*puzzle)
        assert len(ladder) == steps + 1
        assert set(ladder) <= graph_of_length(None, length).common


def test_a_small_foreign_dictionary_still_gives_a_puzzle():
    puzzle = deal_puzzle(as_dictionary(["åka", "åra", "ära"]), None, None, Random(0))
    assert set(puzzle) == {"ÅKA", "ÄRA"}


def test_an_impossible_puzzle_is_refused():
    with pytest.raises(ValueError, match="no puzzle of 99 steps"):
        deal_puzzle(load_dictionary(), 4, 99, Random(0))
