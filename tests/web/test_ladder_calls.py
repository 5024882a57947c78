"""What the word ladder's screen calls, with no browser."""

import pytest

from katabox.errors import InputError
from katabox.ladder import shortest_ladder
from katabox.ladder.opponents import LEVELS
from katabox.web import ladder
from katabox.web.ladder import LadderSetup


def begun(start=" cat", end="dog", names=("", ""), level=None, computer_first=False):
    return ladder.begin(LadderSetup(start, end, names, level, computer_first))


def words(board):
    return [rung.word for rung in board.rungs]


def test_whoever_makes_the_end_word_wins():
    setup = begun(names=("Ada", " ")).setup
    board = ladder.play(setup, ["COT", "DOT"], " dog ")
    assert board.rungs == [("CAT", None, None), ("COT", 1, 0), ("DOT", 0, 1), ("DOG", 2, 0)]
    assert (board.result, board.winner, board.turn) == ("Ada wins!", 0, None)
    assert ladder.resign(setup, ["COT"]).result == "Player 2 resigns. Ada wins!"
    assert ladder.hint(setup, ["COT", "DOT"]) == "Hint: try DOG."


def test_a_start_with_no_move_is_a_tie_at_once():
    board = begun("envy", "cold", level="easy", computer_first=True)
    assert (board.result, board.winner, board.is_computers_turn) == ("It's a tie!", None, False)
    assert "nobody can win" in board.shortest


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("fot", "not in the dictionary"),
        ("cat", "already"),
        ("dog", "one letter"),
        ("", "3 letters"),
    ],
)
def test_an_invalid_move_is_refused_with_its_rule(word, rule):
    with pytest.raises(InputError, match=rule):
        ladder.play(begun().setup, ["COT"], word)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"end": "cat"}, "different words"),
        ({"end": "dogs"}, "same length"),
        ({"start": ""}, "not in the dictionary"),
        ({"names": ("Ada", "ada")}, "different names"),
        ({"names": ("Tie", "")}, "other than Tie"),
        ({"names": ("a" * 31, "")}, "at most 30"),
    ],
)
def test_a_wrong_setup_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        begun(**given)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_takes_a_win(level):
    board = begun("dot", level=level, computer_first=True)
    assert board.is_computers_turn
    assert ladder.reply(board.setup, []).result == "Computer wins!"


def test_undo_goes_back_to_a_persons_turn():
    friends, computer = begun().setup, begun(level="easy").setup
    assert words(ladder.undo(friends, ["COT", "DOT"])) == ["CAT", "COT"]
    assert words(ladder.undo(computer, ["COT", "DOT"])) == ["CAT"]
    assert words(ladder.undo(computer, ["COT", "DOT", "DOG"])) == ["CAT", "COT", "DOT"]
    assert not ladder.reply(begun(level="easy", computer_first=True).setup, []).can_undo


@pytest.mark.parametrize("length", [3, 4, 5])
def test_a_deal_can_be_won(length):
    start, end = ladder.deal(length)
    assert len(start) == length and len(shortest_ladder(start, end)) == 5
