"""The game for real dictionaries: any alphabet, and moves found without reading every word."""

from collections.abc import Iterable, Sequence
from unicodedata import normalize

from .solution import PLAYERS, TIE, InvalidMoveError, letters_changed

__all__ = ["PLAYERS", "TIE", "Game", "InvalidMoveError", "capitals", "letters_changed"]


class Game:
    """Two players change one letter at a time, and whoever makes the end word wins.

    >>> game = Game("cat", "cog", ["cat", "cot", "cog"])
    >>> game.play("cot")
    >>> game.play("cog")
    >>> game.result
    'Player 2'
    """

    def __init__(
        self, start: str, end: str, words: Iterable[str], players: Sequence[str] = PLAYERS
    ) -> None:
        start, end = capitals(start), capitals(end)
        self.words = frozenset(map(capitals, words))
        self.end = end
        self.ladder: tuple[str, ...] = (start,)
        self._players = tuple(players)
        self._alphabet = set("".join(self.words))
        if len(start) != len(end) or start == end:
            raise ValueError(f"{start} and {end} must be different words of the same length")
        for word in (start, end):
            if word not in self.words:
                raise ValueError(f"{word} is not in the dictionary")
        if len(players) != 2 or players[0] == players[1] or TIE in players:
            raise ValueError(f"{players} will not do: give two different names other than {TIE}")

    @property
    def player(self) -> str:
        """Whose turn it is."""
        moves_made = len(self.ladder) - 1
        return self._players[moves_made % 2]

    @property
    def result(self) -> str | None:
        """The winner's name, "Tie", or None while the game goes on."""
        if self.ladder[-1] == self.end:
            last_mover = len(self.ladder) % 2
            return self._players[last_mover]
        return None if self.legal_moves() else TIE

    def legal_moves(self) -> list[str]:
        """Return the words that can be played now, sorted."""
        current = self.ladder[-1]
        if current == self.end:
            return []
        changed = {
            current[:place] + letter + current[place + 1 :]
            for place in range(len(current))
            for letter in self._alphabet
        }
        return sorted(changed.intersection(self.words).difference(self.ladder))

    def play(self, word: str) -> None:
        """Add the word to the ladder and pass the turn, or raise InvalidMoveError."""
        word = capitals(word)
        if rule := self._broken_rule(word):
            raise InvalidMoveError(rule)
        self.ladder += (word,)

    def _broken_rule(self, word: str) -> str | None:
        current = self.ladder[-1]
        if self.result is not None:
            return "The game is over."
        if len(word) != len(current):
            return f"{word or 'The word'} must have {len(current)} letters."
        if word not in self.words:
            return f"{word} is not in the dictionary."
        if letters_changed(current, word) != 1:
            return f"{word} must differ from {current} in exactly one letter."
        if word in self.ladder:
            return f"{word} has already been used."
        return None


def capitals(word: str) -> str:
    """Return the word in capitals without changing its length: ß does not become SS."""
    if word.isascii():
        return word.upper()
    letters = normalize("NFC", word).replace("ẞ", "ß")
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in letters)
