class InvalidMoveError(ValueError):
    """A move breaks one of the rules."""


class Game:
    """A game of word ladder between two players."""

    def __init__(self, start, end, words, players=("Player 1", "Player 2")):
        """Set ladder, end, player and result."""
        raise NotImplementedError

    def legal_moves(self):
        """Return a sorted list of the valid moves."""
        raise NotImplementedError

    def play(self, word):
        """Make a move, or raise InvalidMoveError."""
        raise NotImplementedError
