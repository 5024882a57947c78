"""The playable word ladder: dictionaries, shortest ladders, the computer's move and the game."""

from .console import word_ladder
from .dictionary import load_dictionary
from .opponents import best_move
from .search import shortest_ladder

__all__ = ["best_move", "load_dictionary", "shortest_ladder", "word_ladder"]
