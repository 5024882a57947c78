from word_ladder import Game


def test_a_move_is_added_to_the_ladder():
    game = Game("cat", "dog", ["cat", "cot", "dot", "dog"])
    game.play("cot")
    assert game.ladder == ("CAT", "COT")
