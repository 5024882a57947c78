"""The word ladder in the page. The page holds the moves, and each call replays them in a match."""

from random import Random
from typing import NamedTuple

from katabox.app.ladder import new_match, why_unwinnable
from katabox.errors import InputError
from katabox.katas.word_ladder.library import InvalidMoveError
from katabox.ladder.console import count_moves
from katabox.ladder.dictionary import bundled_dictionary
from katabox.ladder.puzzles import deal_puzzle
from katabox.messages import Message

from .calls import exposed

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
    """The board shows the names side by side, so they must look different and fit."""
    first, second = (" ".join(name.split()) for name in setup.names)
    board = ReplayedMatch(setup._replace(names=(first, second)), []).board()
    first, second = board.setup.names
    if first.casefold() == second.casefold():
        raise InputError("the players need two different names")
    if max(len(first), len(second)) > LONGEST_NAME:
        raise InputError(f"a name may have at most {LONGEST_NAME} letters")
    return board


@exposed
def play(setup: LadderSetup, moves: list[str], word: str) -> LadderBoard:
    replayed = ReplayedMatch(setup, moves)
    try:
        replayed.match.game.play(word.strip())
    except InvalidMoveError as error:
        raise InputError(str(error)) from None
    return replayed.board()


@exposed
def reply(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    """Make the computer's move."""
    replayed = ReplayedMatch(setup, moves)
    game = replayed.match.game
    game.play(replayed.match.computers[game.player](game))
    return replayed.board()


@exposed
def hint(setup: LadderSetup, moves: list[str]) -> str:
    replayed = ReplayedMatch(setup, moves)
    replayed.match.hint()
    return replayed.said.pop()


@exposed
def undo(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    replayed = ReplayedMatch(setup, moves)
    replayed.match.undo()
    return replayed.board()


@exposed
def resign(setup: LadderSetup, moves: list[str]) -> LadderBoard:
    replayed = ReplayedMatch(setup, moves)
    replayed.match.resign()
    return replayed.board()


def nobody_to_ask(prompt: str) -> str:
    raise EOFError(prompt)


class ReplayedMatch:
    """A match after these moves, which keeps what the console would have shown."""

    def __init__(self, setup: LadderSetup, moves: list[str]) -> None:
        self.said = list[str]()
        match = self.match = new_match(
            (setup.start, setup.end),
            nobody_to_ask,
            self.said.append,
            names=setup.names,
            level=setup.level,
            computer_first=setup.computer_first,
        )
        match.game = match.replayed(moves)
        first, second = match.players
        self.setup = setup._replace(start=match.start, end=match.end, names=(first, second))

    def board(self) -> LadderBoard:
        match, names = self.match, self.setup.names
        self.said.clear()
        if result := match.result():
            match.announce(result)
        return LadderBoard(
            self.setup,
            self.rungs(),
            goal=match.GOAL.format(end=match.end),
            shortest=self.shortest(),
            turn=None if result else names.index(match.game.player),
            is_computers_turn=match.game.player in match.computers and not result,
            can_undo=not match.resigned and match.last_typed_move() is not None,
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
        if ladder := self.match.shortest():
            return f"The shortest ladder takes {count_moves(ladder)}."
        return Message(why_unwinnable(self.match)).capitalised()
