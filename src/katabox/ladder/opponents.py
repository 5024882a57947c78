"""The computer's three levels. Each is a function from a game to a move."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from random import Random

from katabox.katas.word_ladder.library import Game, letters_changed

from .dictionary import new_graph
from .matching import maximum_matching

Opponent = Callable[[Game], str]

LEVELS = ("easy", "normal", "perfect")
WIN, TIE, LOSS = 1, 0, -1
EXACT_SEARCH_WORDS = 16

remembered_graph = lru_cache(maxsize=4)(new_graph)


class Position:
    """A game as its mover sees it. Stepping onto the brink, beside the end word, loses."""

    def __init__(self, game: Game) -> None:
        self.moves = game.legal_moves()
        if not self.moves:
            raise ValueError("the game is over, so there is no move to make")
        self.graph = remembered_graph(game.words, len(game.end))
        self.current, self.end, self.used = game.ladder[-1], game.end, set(game.ladder)
        self.brink = set(self.graph.neighbours[game.end])

    def replies(self, move: str) -> set[str]:
        return set(self.graph.neighbours[move]) - self.used

    def trap_share(self, move: str) -> float:
        """Return the share of the opponent's replies that step onto the brink."""
        replies = self.replies(move)
        return len(replies & self.brink) / len(replies) if replies else 0

    @cached_property
    def field(self) -> set[str]:
        """The unused words that can be reached without touching the brink."""
        rings = self.graph.rings(self.current, avoiding=self.used | self.brink | {self.end})
        return set[str]().union(*rings) - {self.current}

    def safe_moves(self) -> set[str]:
        """Return the moves after which the mover can never be made to lose.

        They go to a word that some maximum matching of the field leaves out. Every reply from
        there is then a matched word, whose partner is always free to be played next.
        """
        links = {word: self.field.intersection(self.graph.neighbours[word]) for word in self.field}
        return maximum_matching(links).spare.intersection(self.moves)

    def exact_values(self) -> dict[str, int]:
        """Return each move's WIN, TIE or LOSS against the best play, by trying everything."""
        bit = {word: 1 << place for place, word in enumerate(self.field)}
        replies = {word: self.replies(word) for word in self.field}
        onward = {word: replies[word] & self.field for word in self.field}
        beside_brink = {word for word in self.field if replies[word] & self.brink}

        @cache
        def value_of_playing(word: str, played: int) -> int:
            answers = [reply for reply in onward[word] if not played & bit[reply]]
            if not answers:
                return WIN if word in beside_brink else TIE
            value = WIN
            for reply in answers:
                value = min(value, -value_of_playing(reply, played | bit[reply]))
                if value == LOSS:
                    break
            return value

        return {
            move: LOSS if move in self.brink else value_of_playing(move, bit[move])
            for move in self.moves
        }


def best_move(game: Game) -> str:
    """Return the perfect level's move, which never gives up a safe position.

    >>> best_move(Game("cot", "dog", ["cot", "dot", "cat", "dog"]))
    'CAT'
    """
    position = Position(game)
    if game.end in position.moves:
        return game.end
    values = position.exact_values() if len(position.field) <= EXACT_SEARCH_WORDS else {}
    safe = position.safe_moves()

    def merit(move: str) -> tuple[float, ...]:
        traps = position.trap_share(move)
        return (
            move not in position.brink,
            values.get(move, WIN if traps == 1 else TIE),
            move in safe,
            move in position.graph.common,
            traps,
            len(position.replies(move)),
        )

    return max(position.moves, key=merit)


def normal_move(game: Game, random: Random) -> str:
    """Take a win and keep off the brink, but look only one move ahead."""
    position = Position(game)

    def merit(move: str) -> tuple[float, ...]:
        return (
            move == game.end,
            move not in position.brink,
            position.trap_share(move),
            move in position.graph.common,
            random.random(),
        )

    return max(position.moves, key=merit)


def easy_move(game: Game, random: Random) -> str:
    """Head for the end word, as beginners do, even though that hands over the win."""
    position = Position(game)

    def merit(move: str) -> tuple[float, ...]:
        return -letters_changed(move, game.end), move in position.graph.common, random.random()

    return max(position.moves, key=merit)


def opponent(level: str, random: Random) -> Opponent:
    if level == "perfect":
        return best_move
    return partial({"easy": easy_move, "normal": normal_move}[level], random=random)
