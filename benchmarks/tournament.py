"""The computer's levels against each other, on dealt puzzles from the bundled words."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from random import Random

from katabox.katas.word_ladder import Game
from katabox.ladder import load_dictionary
from katabox.ladder.console import Match
from katabox.ladder.dictionary import graph_of_length
from katabox.ladder.opponents import LEVELS, Position, opponent
from katabox.ladder.puzzles import deal_puzzle

from .measuring import Row

PUZZLES, LENGTH, MAX_MOVES = 40, 4, 100


def rows(scratch: Path) -> Iterator[Row]:
    random, graph = Random(1), graph_of_length(None, LENGTH)
    puzzles = [deal_puzzle(load_dictionary(), LENGTH, 4, random) for _ in range(PUZZLES)]
    yield "First mover", "Second mover", "First wins", "Second wins", "Ties"
    yield ("---",) * 5
    for levels in permutations(LEVELS, 2):
        computers = {level: opponent(level, random) for level in levels}
        results = Counter(
            Match(graph, *puzzle, input, len, levels, computers, MAX_MOVES).play()
            for puzzle in puzzles
        )
        yield (*levels, *(str(results[name]) for name in (*levels, "Tie")))
    many = [deal_puzzle(load_dictionary(), LENGTH, 4, random) for _ in range(200)]
    safe = sum(bool(Position(Game(*puzzle, graph.words)).safe_moves()) for puzzle in many)
    yield (f"The first mover starts safe in {safe} of {len(many)} dealt puzzles",)
