"""Setting up a word ladder: the puzzle, who sits where, and what they are told first."""

from collections.abc import Callable, Sequence
from random import Random

from katabox.errors import InputError
from katabox.katas.word_ladder.library import PLAYERS, TIE, capitals
from katabox.ladder.console import Match, SoloMatch
from katabox.ladder.dictionary import Dictionary, graph_joining
from katabox.ladder.opponents import opponent

COMPUTER = "Computer"


def new_match(
    words: Sequence[str],
    ask: Callable[[str], str],
    show: Callable[[str], object],
    *,
    dictionary: Dictionary | None = None,
    names: Sequence[str] = ("", ""),
    level: str | None = None,
    computer_first: bool = False,
    is_solo: bool = False,
    max_moves: int | None = None,
    random: Random | None = None,
) -> Match:
    """`names` have the first mover first, and "" is the usual one. `level` seats the computer."""
    start, end = (capitals(word.strip()) for word in words)
    graph = graph_joining(start, end, dictionary)
    seat = 0 if computer_first else 1
    players = [
        name or (COMPUTER if level and place == seat else PLAYERS[place])
        for place, name in enumerate(names)
    ]
    if players[0] == players[1] or TIE in players:
        raise InputError(f"the players need two different names, other than {TIE}")
    computers = {players[seat]: opponent(level, random or Random())} if level else {}
    try:
        kind = SoloMatch if is_solo else Match
        return kind(graph, start, end, ask, show, players, computers, max_moves)
    except ValueError as error:  # The game's own word on the start and the end.
        raise InputError(str(error)) from None


def why_unwinnable(match: Match) -> str:
    return f"no ladder joins {match.start} to {match.end}, so nobody can win this game."
