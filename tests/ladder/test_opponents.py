from functools import cache
from random import Random

import pytest

from katabox.katas.word_ladder import Game
from katabox.ladder import best_move, load_dictionary, opponents
from katabox.ladder.opponents import LEVELS, Position, opponent
from tests.ladder.samples import networkx_graph, random_words


def exhaustive_values(game):
    """Each move's 1, 0 or -1 for the mover, from the rules alone."""
    graph = networkx_graph(game.words)

    @cache
    def value(move, used):
        if move == game.end:
            return 1
        replies = set(graph[move]) - used
        return -max((value(reply, used | {reply}) for reply in replies), default=0)

    return {move: value(move, frozenset({*game.ladder, move})) for move in game.legal_moves()}


def positions(count, fewest_words, most_words, **alphabet):
    """Yield every position of some randomly played games."""
    random = Random(count)
    for _ in range(count):
        words = random_words(random, random.randint(fewest_words, most_words), **alphabet)
        game = Game(words[0], words[1], words)
        while game.result is None:
            yield game
            game.play(random.choice(game.legal_moves()))


@pytest.mark.slow
def test_small_games_are_played_exactly():
    seen = set()
    for game in positions(400, 6, 15, letters="ABC"):
        values = exhaustive_values(game)
        assert values[best_move(game)] == max(values.values())
        seen.add(frozenset(values.values()))
    assert {1, 0, -1} in seen


@pytest.mark.slow
def test_the_matching_alone_never_loses_from_a_safe_position(monkeypatch):
    monkeypatch.setattr(opponents, "EXACT_SEARCH_WORDS", -1)
    chances_to_slip = 0
    for game in positions(300, 12, 22):
        if game.end not in game.legal_moves() and (safe := Position(game).safe_moves()):
            values = exhaustive_values(game)
            assert best_move(game) in safe
            assert all(values[move] >= 0 for move in safe)
            chances_to_slip += -1 in values.values()
    assert chances_to_slip > 50


def test_once_safe_it_stays_safe_and_does_not_lose_on_larger_dictionaries():
    random, games_made_safe = Random(2), 0
    for _ in range(60):
        words = random_words(random, 150, letters="ABCDE", length=4)
        game, safe = Game(words[0], words[1], words), False
        while game.result is None:
            if game.player == "Player 1":
                safe = safe or bool(Position(game).safe_moves())
                game.play(best_move(game))
            else:
                game.play(opponent("normal", random)(game))
        games_made_safe += safe
        assert not (safe and game.result == "Player 2")
    assert games_made_safe > 30


def test_among_equal_moves_it_prefers_a_common_word():
    assert best_move(Game("sold", "zinc", ["sold", "aold", "told", "zinc"])) == "TOLD"


def test_among_equal_moves_it_prefers_a_trap():
    # After XAA the opponent may step to XXA, beside the end word; AAB offers no such mistake.
    words = ["AAA", "AAB", "ABB", "BBB", "XAA", "XXA", "XAY", "YAY", "XXZ"]
    assert exhaustive_values(Game("AAA", "XXZ", words)) == {"AAB": 0, "XAA": 0}
    assert best_move(Game("AAA", "XXZ", words)) == "XAA"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    assert opponent(level, Random(0))(Game("dot", "dog", load_dictionary())) == "DOG"


def test_only_the_easy_level_steps_beside_the_end_word():
    game = Game("cot", "dog", load_dictionary())
    brink = Position(game).brink
    assert [opponent(level, Random(0))(game) in brink for level in LEVELS] == [True, False, False]


def test_a_finished_game_has_no_best_move():
    with pytest.raises(ValueError, match="over"):
        best_move(Game("cat", "dog", ["cat", "dog"]))
