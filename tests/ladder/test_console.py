from random import Random

import pytest

from katabox.ladder import word_ladder
from katabox.ladder.console import Match, SoloMatch
from katabox.ladder.dictionary import graph_of_length
from katabox.ladder.opponents import opponent

WORDS = ["cat", "cot", "dot", "dog", "bat", "cut", "emu"]


class Console:
    def __init__(self, typed):
        self.typed, self.lines = typed.split(), []

    def ask(self, prompt):
        self.lines.append(prompt + self.typed[0])
        return self.typed.pop(0)


def play(typed, kind=Match, start="CAT", **options):
    console = Console(typed)
    graph = graph_of_length(WORDS, 3)
    result = kind(graph, start, "DOG", console.ask, console.lines.append, **options).play()
    assert not console.typed
    return result, console.lines


def test_the_plain_game_word_for_word():
    console = Console("COT FOT DOT DOG")
    assert word_ladder("cat", "dog", ask=console.ask, show=console.lines.append) == "Player 1"
    assert console.lines == [
        "Player 1's turn. Enter a word: COT",
        "CAT -> COT",
        "Player 2's turn. Enter a word: FOT",
        "Invalid move. Please try again. (FOT is not in the dictionary.)",
        "Player 2's turn. Enter a word: DOT",
        "CAT -> COT -> DOT",
        "Player 1's turn. Enter a word: DOG",
        "CAT -> COT -> DOT -> DOG",
        "Player 1 wins!",
    ]


def test_it_uses_the_console_by_default(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: " bat ")
    assert word_ladder("cat", "dog", dictionary=WORDS) == "Tie"
    assert capsys.readouterr().out == "CAT -> BAT\nIt's a tie!\n"


def test_end_of_input_is_not_a_tie():
    def ask(prompt):
        raise EOFError

    with pytest.raises(EOFError):
        word_ladder("cat", "dog", ask=ask)


def test_undo_gives_the_turn_back():
    result, lines = play("/undo cut /UNDO cot dot dog")
    assert result == "Player 1"
    assert lines[1] == "There is nothing to undo."
    assert lines[5:7] == ["CAT", "Player 1's turn. Enter a word: cot"]


def test_undo_takes_back_the_computers_reply_too():
    computers = {"Player 2": opponent("easy", Random(0))}
    result, lines = play("cot /undo bat", computers=computers)
    assert result == "Tie"
    assert lines[2:6] == ["Player 2 plays DOT.", "CAT -> COT -> DOT", lines[4], "CAT"]


def test_resigning_hands_over_the_win():
    assert play("/resign")[0] == "Player 2"
    assert play("cot /resign")[0] == "Player 1"


def test_hint_and_help_keep_the_turn():
    _, lines = play("cot dot /hint /what dog")
    assert "Hint: try DOG." in lines
    assert any("/resign" in line and "Whoever makes DOG" in line for line in lines)


def test_the_move_limit_ties_but_a_win_on_the_last_move_stands():
    assert play("cot dot", max_moves=2)[1][-2:] == [
        "The limit of 2 moves is reached.",
        "It's a tie!",
    ]
    assert play("cot dot dog", max_moves=3)[0] == "Player 1"


def test_solo_compares_with_the_shortest():
    assert play("cot dot dog", SoloMatch)[1][-1] == "No ladder is shorter!"
    assert play("cut cot dot dog", SoloMatch)[1][-2:] == [
        "You reached DOG in 4 moves.",
        "The shortest takes 3 moves: CAT -> COT -> DOT -> DOG",
    ]


def test_solo_backs_out_of_a_dead_end():
    result, lines = play("bat /hint /undo /hint /resign", SoloMatch)
    assert result == "Unsolved"
    assert "No ladder leads from here to DOG. Try /undo." in lines
    assert "Hint: try COT. You are 3 moves from DOG." in lines


def test_solo_ends_at_once_without_a_first_move():
    assert play("", SoloMatch, start="EMU")[1] == [
        "You did not reach DOG.",
        "No ladder could have.",
    ]
