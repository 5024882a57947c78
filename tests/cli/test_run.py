import json
import shlex

import pytest

from katabox.packs import BUILT_IN

POKER = "2H 3D 5S 9C KD"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("elevenish -10", "True"),
        ("Elevenish? -- 24", "False"),
        ("IN-ORDER 1 1 2 yes", "True"),
        ("in_order 1 1 2 0", "False"),
        ("rotate_left 1 -2 3", "[-2, 3, 1]"),
        ("rotate_left '[1, 2, 3]'", "[2, 3, 1]"),
        ("double23", "False"),
        ("fizz_string ''", ""),
        ("fizz_string -b", "Buzz"),
        ("day2 1,501", "one thousand, five hundred and one"),
        ("minesweeper '*.' ..", "*1\n11"),
        ("fizzbuzz 3", "1\n2\nFizz"),
        ("recently_used a b a c --capacity 2", "c\na"),
        ("template 'a={$a}' a=b=c", "a=b=c"),
        ("ranges [0,3] [2,4]", "[2, 4)"),
        ("ranges (-5,0] --contains -4", "[-4, 1)\ncontains -4: True"),
        ("ranges [0,1) [1,2)", "[1, 1) (empty)"),
        ("ranges [0,inf) [0.5,2)", "[0.5, 2)"),
        ("phone_numbers 911 '97 625'", "True"),
        ("phone_numbers 'Bo, 91 12' 911", "False\n911 is a prefix of 91 12 (Bo)"),
        ("phone_numbers A,1 B,1", "False\n1 (A) is the same as 1 (B)"),
        (f"poker Black: {POKER} White: 2C 3H 4S 8C AH", "White wins - high card: Ace"),
        (f"poker 'White: {POKER} Black: 2C 3H 4S 8C KH'", "White wins - high card: 9"),
        (f"poker '2S 2C 2D 4H 4S' '{POKER}'", "Black wins - full house"),
        (f"poker '{POKER}' '2D 3H 5C 9S KH'", "Tie"),
        ("potter 1 1 2", "1 x [1 2] at 15.20 (5% off)\n1 x [1] at 8.00 (0% off)\nTotal: 23.20 EUR"),
    ],
)
def test_what_a_kata_prints(kata, typed, printed):
    assert kata("run", *shlex.split(typed)) == (0, printed + "\n", "")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("elevenish 22", True),
        ("rotate_left 1 2 3", [2, 3, 1]),
        ("calc_stats 1 2", {"minimum": 1, "maximum": 2, "count": 2, "total": 3, "average": 1.5}),
        ("fizzbuzz 3", ["1", "2", "Fizz"]),
        ("ranges [-inf,1)", {"start": "-inf", "stop": 1, "is_empty": False}),
        ("bowling X -- X 9- 9-", 47),
        ("potter 1 2", 15.2),
    ],
)
def test_json_is_the_functions_result(kata, typed, value):
    assert json.loads(kata("run", *typed.split(), "--json").out) == value


@pytest.mark.parametrize("each", BUILT_IN.katas, ids=lambda each: each.id)
def test_every_kata_has_help_with_an_example_that_runs(kata, each):
    assert "Example: kata " in kata("run", each.id, "--help").out
    if each.id != "word_ladder":
        assert (
            json.loads(kata("run", each.id, *shlex.split(each.example), "--json").out) is not None
        )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("bowlin", "Did you mean bowling?"),
        ("day13", "no kata 'day13'"),
        ("../cli", "no kata"),
        ("elevenish", "Missing argument 'N'"),
        ("elevenish 1 2", "extra argument"),
        ("elevenish 1.5", "n: '1.5' is not a whole number"),
        ("elevenish 1_0", "not a whole number"),
        ("elevenish 1 --jsno", "--jsno"),
        ("elevenish " + "9" * 4001, "4,000 digits"),
        ("in_order 1 2 3 maybe", "true/false"),
        ("rotate_left 1 2", "exactly three"),
        ("number_names 1,50", "not a whole number"),
        ("minesweeper *. x.", "row 2, column 1"),
        ("minesweeper '3 2' *. ..", "promises 3 row"),
        ("minesweeper '6000 6000'", "25,000,000"),
        ("minesweeper", "give the rows"),
        ("minesweeper . --file x", "not both"),
        ("monty_hall --games 0", "at least one"),
        ("monty_hall --games 1000000001", "limit"),
        ("monty_hall --games", "needs a value"),
        ("fizzbuzz 0", "at least 1"),
        ("recently_used a --capacity -1", "at least 1"),
        ("template {$a}", "add a=VALUE"),
        ("template {$a} a", "NAME=VALUE"),
        ("template {$a} a=1 a=2", "given twice"),
        ("potter --file a --file b", "given twice"),
        ("ranges [0,1e999)", "too large"),
        ("template", "give a template"),
        ("ranges [2,1]", "at or before"),
        ("ranges [0,1.5]", "must be [start,stop)"),
        ("ranges 0,1", "not a range"),
        ("ranges [0,nan)", "needs two numbers"),
        ("phone_numbers 12x", "not a phone number"),
        ("phone_numbers 911,9112", "two numbers"),
        (f"poker '{POKER}'", "two hands"),
        ("potter 6", "1 to 5"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(kata, typed, cause):
    kata("run", *shlex.split(typed)).assert_refused(cause)


def test_a_template_file_keeps_its_line_ends(kata, tmp_path):
    (tmp_path / "t").write_bytes("é {$a}\r\n\n ".encode("utf-16"))
    assert kata("run", "template", "--file", tmp_path / "t", "a=1").out == "é 1\r\n\n "
    assert kata("run", "template", "a=1", stdin="{$a}\n").out == "1\n"


def test_a_minefield_may_state_its_size(kata):
    assert kata("run", "minesweeper", stdin="2 2\r\n *. \r\n\r\n..").out == "*1\n11\n"


def test_a_phone_book_from_a_spreadsheet(kata):
    book = 'Class 7\nName;Phone\n"Lee, Bo";"91 12";\n;;\nEmergency\t911\n'
    result = kata("run", "phone_numbers", "--file", "-", stdin=book)
    assert result.out == "False\n911 (Emergency) is a prefix of 91 12 (Lee, Bo)\n"
    assert "Name;Phone" in result.err
    kata("run", "phone_numbers", stdin="911\n\nBo,\n").assert_refused("line 3")
    kata("run", "phone_numbers", stdin="1,Bo,555 x2\n").assert_refused("'555 x2' is not a phone")
    kata("run", "phone_numbers", stdin="Bo, no number\nAl, 911").assert_refused("line 1")


def test_monty_hall_shows_both_strategies(kata):
    counts = json.loads(kata("run", "monty_hall", "--seed", "1", "--json").out)
    *_, stay, switch = kata("run", "monty_hall", "--seed", "1").out.splitlines()
    assert f"{counts['stay_wins']:,}" in stay
    assert (stay.count("█"), switch.count("█")) == (10, 20)


def test_the_interval_is_wilsons():
    from katabox.katas.monty_hall.command import wilson_interval

    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_a_long_run_shows_progress(kata, monkeypatch):
    quiet = kata("run", "monty_hall", "--games", "200000", "--seed", "1")
    monkeypatch.setattr("katabox.katas.monty_hall.command.LONG_RUN", 1000)
    shown = kata("run", "monty_hall", "--games", "200000", "--seed", "1")
    assert shown.out == quiet.out
    assert "100,000 of 200,000" in shown.err
