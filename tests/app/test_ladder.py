import pytest

from katabox.app.ladder import new_match
from katabox.errors import InputError


@pytest.mark.parametrize(
    ("options", "players", "computers"),
    [
        ({}, ["Player 1", "Player 2"], []),
        ({"names": ("Ada  L", "")}, ["Ada  L", "Player 2"], []),
        ({"level": "easy"}, ["Player 1", "Computer"], ["Computer"]),
        ({"level": "easy", "computer_first": True}, ["Computer", "Player 2"], ["Computer"]),
        ({"level": "easy", "names": ("Ada", "Hal")}, ["Ada", "Hal"], ["Hal"]),
    ],
)
def test_who_sits_where(options, players, computers):
    match = new_match((" cat", "dog"), input, print, **options)
    assert (match.start, match.players, list(match.computers)) == ("CAT", players, computers)


@pytest.mark.parametrize("names", [("Ada", "Ada"), ("Tie", ""), ("Computer", "")])
def test_the_winner_must_be_known_by_name(names):
    with pytest.raises(InputError, match="two different names"):
        new_match(("cat", "dog"), input, print, names=names, level="easy")
