"""Small random dictionaries, and their graphs as NetworkX sees them."""

from itertools import combinations, product

import networkx as nx


def random_words(random, count, letters="ABCD", length=3):
    return random.sample(["".join(word) for word in product(letters, repeat=length)], count)


def networkx_graph(words):
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(
        (one, other)
        for one, other in combinations(words, 2)
        if sum(a != b for a, b in zip(one, other, strict=True)) == 1
    )
    return graph
