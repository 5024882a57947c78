import json

import pytest

from katabox.cli import dispatch
from katabox.errors import InputError


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat\ncot\ndot\ncog\ndog\nemu\nfour\n")
    return ("--dictionary", path)


@pytest.mark.parametrize("command", [("ladder", "play"), ("run", "word_ladder")])
def test_piped_moves_read_like_a_typed_game(kata, command):
    result = kata(*command, "cat", "dog", "--names", "Ada", "Bo", stdin="cot\r\ndot\ndog")
    assert result.out.startswith("Ada's turn. Enter a word: cot\nCAT -> COT\nBo's turn.")
    assert result.out.endswith("CAT -> COT -> DOT -> DOG\nAda wins!\n")
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize("first", ["ada", "Ada  L", "Tie "])
def test_names_are_taken_as_typed(kata, first):
    result = kata("ladder", "play", "cat", "cot", "--names", first, "Ada", stdin="cot\n")
    assert result.out.endswith(f"\n{first} wins!\n")


def test_end_of_input_abandons_the_game(kata):
    result = kata("ladder", "play", "cat", "dog", stdin="cot\n")
    assert result.status == 1
    assert "abandoned" in result.err
    assert "tie" not in result.out


def test_words_that_no_ladder_joins_get_a_warning(kata, small):
    result = kata("ladder", "play", "emu", "dog", *small)
    assert (result.status, result.out) == (0, "It's a tie!\n")
    assert "no ladder joins EMU to DOG" in result.err


def test_the_computer_takes_either_seat(kata, small):
    first = kata("ladder", "play", "dot", "dog", "--computer", "easy", "--computer-first", *small)
    assert first.out.endswith("Computer plays DOG.\nDOT -> DOG\nComputer wins!\n")
    second = kata("ladder", "play", "cot", "dog", "--computer", "perfect", *small, stdin="dot")
    assert second.out.endswith("Computer wins!\n")


def test_a_dealt_puzzle_follows_the_seed(kata):
    deal = ("ladder", "play", "--solo", "--length", 5, "--steps", 3, "--seed", 1)
    result = kata(*deal, stdin="/resign")
    assert result == kata(*deal, stdin="/resign")
    assert result.status == 1
    assert "The shortest takes 3 moves" in result.out


def test_solve(kata, small):
    solve = ("ladder", "solve", "cat", "dog", *small)
    assert kata(*solve) == (0, "CAT -> COT -> COG -> DOG\n", "")
    assert kata(*solve, "--all").out.splitlines()[1] == "CAT -> COT -> DOT -> DOG"
    assert json.loads(kata(*solve, "--json").out) == ["CAT", "COT", "COG", "DOG"]
    assert len(json.loads(kata(*solve, "--json", "--all").out)) == 2


def test_no_ladder_is_status_one(kata, small):
    solve = ("ladder", "solve", "cat", "emu", *small)
    assert kata(*solve) == (1, "No ladder joins CAT to EMU.\n", "")
    assert kata(*solve, "--json") == (1, "null\n", "")
    assert kata(*solve, "--json", "--all") == (1, "[]\n", "")


def test_the_changed_letter_is_highlighted_on_a_terminal(kata, monkeypatch):
    monkeypatch.setattr("katabox.console.terminal.wants_colour", lambda: True)
    assert kata("ladder", "solve", "cat", "cot").out == "CAT -> C\x1b[32m\x1b[1mO\x1b[0mT\n"


def test_stats(kata, small):
    stats = ("ladder", "stats", "--json", *small)
    assert json.loads(kata(*stats).out) == {"words": 7, "links": 5, "groups": 3, "isolated": 2}
    assert json.loads(kata(*stats, "--length", 3).out)["words"] == 6


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("solve colx warm", "Near words"),
        ("play cat", "or neither"),
        ("play cat cat", "different words"),
        ("play cat dog --steps 3", "dealt puzzle"),
        ("play --solo --computer easy", "one player"),
        ("play cat dog --names A A", "different names"),
        ("play --length 30", "no puzzle"),
        ("stats --dictionary absent.txt", "cannot read absent.txt"),
    ],
)
def test_bad_input(kata, typed, cause):
    kata("ladder", *typed.split()).assert_refused(cause)


@pytest.mark.parametrize("typed", ["quit", "EXIT", "q", ":q", "exit()", "give up", "/quit"])
def test_asking_to_stop_points_to_resign(kata, typed):
    lines = kata("ladder", "play", "CAT", "DOG", stdin=f"{typed}\n").out.splitlines()
    assert any("/resign" in line for line in lines)


def test_quit_is_still_a_move_where_it_is_one(kata):
    result = kata("ladder", "play", "SUIT", "QUIZ", stdin="quit\nquiz\n")
    assert "Player 2 wins!" in result.out
    assert "/resign" not in result.out


@pytest.mark.parametrize("typed", ["run potter 6", "run ranges [2,1)", "ladder play CAT CAT"])
def test_a_katas_own_refusal_is_bad_input(typed):
    with pytest.raises(InputError):
        dispatch(typed.split())
