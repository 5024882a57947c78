from random import Random

import networkx as nx

from katabox.ladder.matching import maximum_matching


def their_size(graph):
    return len(nx.max_weight_matching(graph, maxcardinality=True))


def random_graphs(count, most_nodes):
    random = Random(most_nodes)
    for seed in range(count):
        nodes = random.randint(1, most_nodes)
        yield nx.gnm_random_graph(nodes, int(nodes * random.uniform(0.8, 2.2)), seed=seed)


def checked_matching(graph):
    matching = maximum_matching({node: list(graph[node]) for node in graph})
    assert all(graph.has_edge(a, b) and matching.mate[b] == a for a, b in matching.mate.items())
    assert len(matching.mate) // 2 == their_size(graph)
    return matching


def test_sizes_agree_with_networkx(monkeypatch):
    for graph in random_graphs(60, 120):
        checked_matching(graph)
    # From an empty start, the search does all the work and meets many more blossoms.
    monkeypatch.setattr("katabox.ladder.matching.greedy_matching", lambda links: {})
    for graph in random_graphs(200, 60):
        checked_matching(graph)


def test_a_word_is_spare_when_the_matching_is_as_large_without_it():
    for graph in random_graphs(150, 14):
        size = their_size(graph)
        spare = {node for node in graph if their_size(graph.subgraph(set(graph) - {node})) == size}
        assert checked_matching(graph).spare == spare


def test_a_long_odd_cycle_needs_no_recursion():
    cycle = nx.cycle_graph(20_001)
    assert len(maximum_matching({node: list(cycle[node]) for node in cycle}).spare) == 20_001
