import pytest
from word_ladder import Game, GameOverError, InvalidMoveError, distance

WORDS = ["cat", "Cot", "dot", "dog", "bat", "cog", "cots", "cats"]


@pytest.fixture
def game():
    return Game(first="cat", last="DOG", dictionary=WORDS, names=("Ann", "Bo"))


def test_the_dictionary_is_left_alone():
    words = ["cat", "cot"]
    Game("cat", "cot", words)
    assert words == ["cat", "cot"]


def test_distance():
    assert distance("CAT", "COG") == 2


def test_opening(game):
    assert (game.player, game.end, game.result) == ("Ann", "DOG", None)
    assert game.legal_moves() == ["BAT", "COT"]


@pytest.mark.parametrize("guess", ["cat", "cot", "dog", "cut", "cots"])
def test_invalid_move_changes_nothing(game, guess):
    game.play(guess="cOt")
    with pytest.raises(InvalidMoveError, match=f"{guess} is not allowed"):
        game.play(guess)
    assert (game.player, game.ladder) == ("Bo", ("CAT", "COT"))


def test_winning_ends_the_game(game):
    for guess in ["cot", "dot", "dog"]:
        game.play(guess)
    assert game.result == "Ann"
    with pytest.raises(GameOverError):
        game.play("cog")


def test_no_going_back(game):
    game.play("cot")
    game.play("dot")
    assert game.legal_moves() == ["DOG"]


def test_an_earlier_word_stays_used():
    game = Game("cat", "dog", ["cat", "cot", "dot", "tot", "dog"])
    for guess in ["cot", "dot", "tot"]:
        game.play(guess)
    assert game.result == "Tie"


def test_the_second_player_wins_with_the_last_word_there_is():
    game = Game("cat", "tot", ["cat", "cot", "tot"])
    game.play("cot")
    game.play("tot")
    assert game.result == "Player 2"


def test_dead_end(game):
    game.play("bat")
    assert game.result == "Tie"


def test_tie_at_the_start():
    assert Game("cat", "dog", {"cat", "dog"}).result == "Tie"


@pytest.mark.parametrize("ends", ["cat CAT", "cat cots", "cat pig", "pig cat"])
def test_bad_ends(ends):
    with pytest.raises(ValueError, match="two different words"):
        Game(*ends.split(), WORDS)
