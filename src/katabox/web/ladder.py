"""The word ladder in the page. The page holds the game, and each call replays it in a `Match`."""

from random import Random
from typing import NamedTuple

from katabox.errors import InputError
from katabox.katas.word_ladder.library import PLAYERS, TIE, InvalidMoveError, capitals
from katabox.ladder.console import Match, count_moves
from katabox.ladder.dictionary import bundled_dictionary, graph_joining
from katabox.ladder.opponents import opponent
from katabox.ladder.puzzles import deal_puzzle
from katabox.ladder.search import shortest_ladders

from .calls import exposed

COMPUTER = "Computer"
LONGEST_NAME = 30


class LadderSetup(NamedTuple):
    start: str
    end: str
    names: tuple[str, str]  # First mover first. "" is the usual name.
    level: str | None  # The computer's, or None for two people.
    computer_first: bool


class LadderRung(NamedTuple):
    word: str
    changed: int | None  # The place of the new letter. The start word has none.
    seat: int | None  # Who played it.


class LadderBoard(NamedTuple):
    setup: LadderSetup
    rungs: list[LadderRung]
    goal: str
    shortest: str  # How long the shortest ladder is, or that there is none.
    turn: int | None  # The seat to move, until the game ends.
    is_computers_turn: bool
    can_undo: bool
    result: str
    winner: int | None


@exposed
def deal(length: int) -> tuple[str, str]:
    return deal_puzzle(bundled_dictionary(), length, None, Random())


@exposed
def begin(setup: LadderSetup) -> LadderBoard:
    first, second = (
        COMPUTER if seat == computers_seat(setup) else " ".join(name.split()) or PLAYERS[seat]
        for seat, name in enumerate(setup.names)
    )
    if first.casefold() == second.casefold() or TIE in (first, second):
        raise InputError(f"the players need two different names, other than {TIE}")
    if max(len(first), len(second)) > LONGEST_NAME:
        raise InputError(f"a name may have at most {LONGEST_NAME} letters")
    start, end = capitals(setup.start.strip()), capitals(setup.end.strip())
    setup = setup._replace(start=start, end=end, names=(first, second))
    try:
        return Table(setup, []).board()
    except ValueError as error:  # The game's own word on the start and the end.
        raise InputError(str(error)) from None


@exposed
def play(setup: LadderSetup, moves: list[str], word: str) -> LadderBoard:
    table = Table(setup, moves)
    try:
        table.match.game.play(word.strip())
    except InvalidMoveError as error:
        raise InputError(str(error)) from None
    return table.board()


@exposed
def reply(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    """Make the computer's move."""
    table = Table(setup, moves)
    game = table.match.game
    game.play(table.match.computers[game.player](game))
    return table.board()


@exposed
def hint(setup: LadderSetup, moves: list[str]) -> str:
    table = Table(setup, moves)
    table.match.hint()
    return table.said.pop()


@exposed
def undo(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    """Go back to the last turn that a person had."""
    table = Table(setup, moves[:-1])
    return (Table(setup, moves[:-2]) if table.is_computers_turn else table).board()


@exposed
def resign(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    table = Table(setup, moves)
    table.match.resign()
    return table.board()


def computers_seat(setup: LadderSetup) -> int | None:
    return None if setup.level is None else 0 if setup.computer_first else 1


def nobody_to_ask(prompt: str) -> str:
    raise EOFError(prompt)


class Table:
    """A match after these moves, which keeps what the console would have shown."""

    def __init__(self, setup: LadderSetup, moves: list[str]) -> None:
        self.setup, self.said = setup, list[str]()
        self.match = Match(
            graph_joining(setup.start, setup.end, None),
            setup.start,
            setup.end,
            nobody_to_ask,
            self.said.append,
            setup.names,
            {COMPUTER: opponent(setup.level, Random())} if setup.level else {},
        )
        self.match.game = self.match.replayed(moves)

    @property
    def is_computers_turn(self) -> bool:
        return self.match.game.player in self.match.computers

    def board(self) -> LadderBoard:
        match, names, rungs = self.match, self.setup.names, self.rungs()
        if result := match.result():
            match.announce(result)
        return LadderBoard(
            self.setup,
            rungs,
            goal=match.GOAL.format(end=match.end),
            shortest=self.shortest(),
            turn=None if result else names.index(match.game.player),
            is_computers_turn=self.is_computers_turn and not result,
            can_undo=not match.resigned
            and any(rung.seat != computers_seat(self.setup) for rung in rungs[1:]),
            result=" ".join(self.said),
            winner=names.index(result) if result in names else None,
        )

    def rungs(self) -> list[LadderRung]:
        ladder = self.match.game.ladder
        rungs = [LadderRung(ladder[0], None, None)]
        for before, word in enumerate(ladder[1:]):
            changed = next(place for place, new in enumerate(word) if new != ladder[before][place])
            rungs.append(LadderRung(word, changed, before % 2))
        return rungs

    def shortest(self) -> str:
        start, end = self.match.start, self.match.end
        if ladder := next(shortest_ladders(self.match.graph, start, end), None):
            return f"The shortest ladder takes {count_moves(ladder)}."
        return f"No ladder joins {start} to {end}, so nobody can win this game."
