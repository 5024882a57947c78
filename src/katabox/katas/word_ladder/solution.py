from collections.abc import Iterable

PLAYERS = ("Player 1", "Player 2")
TIE = "Tie"


class InvalidMoveError(ValueError):
    """A move breaks one of the rules."""


class Game:
    """Two players change one letter at a time, and whoever makes the end word wins.

    >>> game = Game("cat", "cog", ["cat", "cot", "cog"])
    >>> game.play("cot")
    >>> game.play("cog")
    >>> game.result
    'Player 2'
    """

    def __init__(
        self, start: str, end: str, words: Iterable[str], players: tuple[str, str] = PLAYERS
    ) -> None:
        # Everything is kept in capitals, so that no later comparison has to think about case.
        start, end = start.upper(), end.upper()
        self._words = {word.upper() for word in words}
        if start not in self._words or end not in self._words:
            raise ValueError(f"{start} and {end} must both be in the dictionary")
        if start == end or len(start) != len(end):
            raise ValueError(f"{start} and {end} must be different words of the same length")
        self.ladder: tuple[str, ...] = (start,)
        self.end = end
        self.player, self._opponent = players

    @property
    def result(self) -> str | None:
        """The winner's name, "Tie", or None while the game goes on."""
        if self.ladder[-1] == self.end:
            return self._opponent  # The turn has already passed from the one who made it.
        if not self.legal_moves():
            return TIE
        return None

    def legal_moves(self) -> list[str]:
        """Return the unused words that are one letter away from the current word, sorted."""
        current = self.ladder[-1]
        if current == self.end:
            return []
        unused = self._words - set(self.ladder)
        return sorted(word for word in unused if is_one_letter_apart(current, word))

    def play(self, word: str) -> None:
        """Add the word to the ladder and pass the turn, or raise InvalidMoveError."""
        word = word.upper()
        if word not in self.legal_moves():  # Once the game is over, there are none.
            raise InvalidMoveError(f"{word} is not a valid move from {self.ladder[-1]}")
        self.ladder += (word,)
        self.player, self._opponent = self._opponent, self.player


def is_one_letter_apart(word: str, other: str) -> bool:
    return len(word) == len(other) and letters_changed(word, other) == 1


def letters_changed(word: str, other: str) -> int:
    """Count the places at which two words of one length differ."""
    return sum(before != after for before, after in zip(word, other, strict=True))
