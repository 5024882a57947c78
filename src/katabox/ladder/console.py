"""The game at the console: for two people, against the computer, or alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from katabox.katas.word_ladder.library import PLAYERS, TIE, Game, InvalidMoveError, capitals

from .dictionary import graph_joining
from .graph import WordGraph
from .opponents import Opponent, best_move
from .search import shortest_ladders

HELP = """\
Change one letter of the last word. Make a dictionary word, not used before.
{goal}
  /hint    suggest a move
  /undo    take back the last move that was typed
  /resign  give up
  /help    show this"""
# What people type for a command. These are only pointed out, since QUIT may also be a move.
WAYS_TO_STOP = {"quit", "exit", "q", "stop", "end", "bye", "leave", "cancel", "abort", "close"}
WAYS_TO_STOP |= {"resign", "give up", "i give up", "i quit", "surrender", "forfeit", "concede"}
POINTERS = dict.fromkeys(WAYS_TO_STOP, "To give up and leave the game, type /resign.") | {
    "hint": "For a hint, type /hint.",
    "undo": "To take a move back, type /undo.",
    "back": "To take a move back, type /undo.",
    "help": "For help, type /help.",
    "?": "For help, type /help.",
}


def word_ladder(
    start: str,
    end: str,
    *,
    dictionary: Iterable[str] | None = None,
    players: Sequence[str] = PLAYERS,
    ask: Callable[[str], str] | None = None,
    show: Callable[[str], object] | None = None,
) -> str:
    """Play a two-player game, and return the winner's name or "Tie".

    `ask` and `show` stand in for `input` and `print`. End of input raises EOFError.
    """
    start, end = capitals(start), capitals(end)
    graph = graph_joining(start, end, dictionary)
    return Match(graph, start, end, ask or input, show or print, players).play()


def arrows(ladder: Iterable[str]) -> str:
    return " -> ".join(ladder)


def count_moves(ladder: Sequence[str]) -> str:
    return "1 move" if len(ladder) == 2 else f"{len(ladder) - 1} moves"


@dataclass
class Match:
    """One game between two players, of whom the computer may be one."""

    graph: WordGraph
    start: str
    end: str
    ask: Callable[[str], str]
    show: Callable[[str], object]
    players: Sequence[str] = PLAYERS
    computers: Mapping[str, Opponent] = field(default_factory=dict)
    max_moves: int | None = None
    GOAL: ClassVar[str] = "Whoever makes {end} wins, so do not step next to it."

    def __post_init__(self) -> None:
        self.game = self.replayed([])
        self.resigned = False

    def replayed(self, moves: Iterable[str]) -> Game:
        game = Game(self.start, self.end, self.graph.words, self.players)
        for move in moves:
            game.play(move)
        return game

    def shortest(self) -> list[str] | None:
        return next(shortest_ladders(self.graph, self.start, self.end), None)

    def play(self) -> str:
        """Take turns until the game ends, announce the result and return it."""
        while (result := self.result()) is None:
            if computer := self.computers.get(self.game.player):
                move = computer(self.game)
                self.show(f"{self.game.player} plays {move}.")
                self.move(move)
            else:
                self.respond(self.ask(self.prompt()).strip())
        self.announce(result)
        return result

    def result(self) -> str | None:
        if self.resigned:
            return next(player for player in self.players if player != self.game.player)
        return self.game.result or (TIE if self.is_out_of_moves() else None)

    def is_out_of_moves(self) -> bool:
        return len(self.game.ladder) - 1 == self.max_moves

    def prompt(self) -> str:
        return f"{self.game.player}'s turn. Enter a word: "

    def respond(self, typed: str) -> None:
        commands = {"/hint": self.hint, "/undo": self.undo, "/resign": self.resign}
        if command := commands.get(typed.lower()):
            command()
            return
        before = self.game.ladder
        if typed.startswith("/"):
            self.help()
        else:
            self.move(typed)
        pointer = POINTERS.get(typed.lower().strip(":\\!.() "))
        if pointer and self.game.ladder == before:
            self.show(pointer)

    def move(self, word: str) -> None:
        try:
            self.game.play(word)
        except InvalidMoveError as error:
            self.show(f"Invalid move. Please try again. ({error})")
        else:
            self.show(arrows(self.game.ladder))

    def hint(self) -> None:
        self.show(f"Hint: try {best_move(self.game)}.")

    def last_typed_move(self) -> int | None:
        """Return its place among the moves. The computer's are never typed."""
        places = range(len(self.game.ladder) - 1)
        return max((n for n in places if self.players[n % 2] not in self.computers), default=None)

    def undo(self) -> None:
        if (place := self.last_typed_move()) is None:
            self.show("There is nothing to undo.")
            return
        self.game = self.replayed(self.game.ladder[1 : place + 1])
        self.show(arrows(self.game.ladder))

    def resign(self) -> None:
        self.resigned = True

    def help(self) -> None:
        self.show(HELP.format(goal=self.GOAL.format(end=self.end)))

    def announce(self, result: str) -> None:
        if self.resigned:
            self.show(f"{self.game.player} resigns.")
        elif self.game.result is None:
            self.show(f"The limit of {count_moves(self.game.ladder)} is reached.")
        self.show("It's a tie!" if result == TIE else f"{result} wins!")


class SoloMatch(Match):
    """One player makes every move, and is measured against the shortest ladder."""

    GOAL = "Reach {end} in as few moves as you can."
    SOLVED, UNSOLVED = "Solved", "Unsolved"

    def result(self) -> str | None:
        if self.game.ladder[-1] == self.end:
            return self.SOLVED
        never_began = len(self.game.ladder) == 1 and self.game.result == TIE
        return self.UNSOLVED if self.resigned or never_began or self.is_out_of_moves() else None

    def prompt(self) -> str:
        return "A dead end. Enter /undo or /resign: " if self.game.result else "Enter a word: "

    def move(self, word: str) -> None:
        if self.game.result is None:
            super().move(word)

    def hint(self) -> None:
        *used, current = self.game.ladder
        if rest := next(shortest_ladders(self.graph, current, self.end, avoiding=used), None):
            self.show(f"Hint: try {rest[1]}. You are {count_moves(rest)} from {self.end}.")
        else:
            self.show(f"No ladder leads from here to {self.end}. Try /undo.")

    def announce(self, result: str) -> None:
        ladder = self.game.ladder
        shortest = self.shortest()
        if result == self.SOLVED:
            self.show(f"You reached {self.end} in {count_moves(ladder)}.")
        else:
            self.show(f"You did not reach {self.end}.")
        if shortest is None:
            self.show("No ladder could have.")
        elif result == self.SOLVED and len(ladder) == len(shortest):
            self.show("No ladder is shorter!")
        else:
            self.show(f"The shortest takes {count_moves(shortest)}: {arrows(shortest)}")
