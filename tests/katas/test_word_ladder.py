import pytest

from katabox.katas.word_ladder import Game, InvalidMoveError

WORDS = ["cat", "COT", "Dot", "dog", "cog", "bat", "cats", "emu"]


def played(*moves, **options):
    game = Game("cat", "DOG", iter(WORDS), **options)
    for move in moves:
        game.play(move)
    return game


def test_a_new_game():
    game = played()
    assert (game.ladder, game.end, game.player, game.result) == (("CAT",), "DOG", "Player 1", None)
    assert game.legal_moves() == ["BAT", "COT"]
    assert game.words == {word.upper() for word in WORDS}


def test_whoever_makes_the_end_word_wins():
    assert played("cot", "dot", "dog").result == "Player 1"
    assert played("cot", "cog", "dog", players=("Ada", "Bo")).result == "Ada"
    assert played("cot", "dot", "dog").legal_moves() == []


def test_the_second_player_can_win():
    game = Game("cot", "dog", WORDS)
    game.play("dot")
    game.play("dog")
    assert game.result == "Player 2"


def test_no_move_is_a_tie_even_at_the_start():
    assert played("bat").result == "Tie"
    assert Game("emu", "dog", WORDS).result == "Tie"


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("fot", "FOT is not in the dictionary"),
        ("dog", "exactly one letter"),
        ("cot", "exactly one letter"),
        ("cat", "already"),
        ("cats", "3 letters"),
        ("", "3 letters"),
    ],
)
def test_a_refused_move_names_the_rule_and_changes_nothing(word, rule):
    game = played("cot")
    with pytest.raises(InvalidMoveError, match=rule):
        game.play(word)
    assert (game.ladder, game.player) == (("CAT", "COT"), "Player 2")


def test_nothing_is_played_after_the_end():
    with pytest.raises(InvalidMoveError, match="over"):
        played("cot", "dot", "dog", "cog")


@pytest.mark.parametrize(
    ("start", "end"), [("cat", "CAT"), ("cat", "cats"), ("cat", "xyz"), ("xyz", "cat")]
)
def test_start_and_end_are_different_words_of_one_length(start, end):
    with pytest.raises(ValueError, match=r"CAT|XYZ"):
        Game(start, end, WORDS)


@pytest.mark.parametrize("players", [("A", "A"), ("Tie", "B"), ("A",)])
def test_names_must_keep_the_result_unambiguous(players):
    with pytest.raises(ValueError, match="two different names"):
        played(players=players)


def test_accents_are_composed_and_sharp_s_stays_one_letter():
    game = Game("maß", "MÄT", ["MAẞ", "mat", "ma\N{COMBINING DIAERESIS}t"])
    game.play("mat")
    game.play("mät")
    assert game.ladder == ("MAß", "MAT", "MÄT")
