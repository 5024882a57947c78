"""What is proposed keeps to the examples' limits, and its words, condition and samples agree."""

from itertools import islice
from random import Random

import pytest

from katabox.authoring.calls import callees_of
from katabox.authoring.input_shapes import shapes_in_cases
from katabox.authoring.inputs import space_of


def space(solution, *cases):
    (callee,) = callees_of(solution, cases, is_program="input(" in solution)
    return space_of(callee, [callee.row(case) for case in cases], solution, [])


SEQ = "def f(seq): ..."
TEXT = "def f(s): ..."
SENTINEL = "while (n := int(input())) != 0:\n    print(n)"


@pytest.mark.parametrize(
    ("solution", "cases", "sentence"),
    [
        (
            SEQ,
            ["f([-1, 2, 2])", "f(())"],
            "a sorted list or tuple of whole numbers, and may be empty",
        ),
        (
            SEQ,
            ["f([3, 1, 2])"],
            "a list of whole numbers from 1 up, with no repeats, and is not empty",
        ),
        (SEQ, ["f([('F', 9), ('M', 3), ('F', 7)])"], "no two with the same second value"),
        (SEQ, ["f([[1, 2], [3, 4]])"], "`seq` is `[[1, 2], [3, 4]]`"),
        ("def f(age):\n    return age >= 65", ["f(3)"], "a whole number from 1 to 100"),
        ("def f(x: float): ...", ["f(0)"], "`x` is a number from 0 to 10"),
        (
            "def f(list, k): ...",
            ["f([4, 9], 2)", "f([7], 0)"],
            "`k` is at most the length of `list`",
        ),
        ("def f(n, base=10): ...", ["f(4)"], "`n` is a whole number from 1 to 10"),
        (TEXT, ["f('hello you')", "f('')"], "one or more words of small letters, and may be empty"),
        (TEXT, ["f('12:30')", "f('01:05')"], "`s` is `'12:30'` or `'01:05'`"),
        (TEXT, ["f('GATTACA')"], "`s` is `'GATTACA'`"),
        ("def f(s):\n    return s == 'rock'", ["f('rock')", "f('paper')"], "`'rock'` or `'paper'`"),
        ("a = float(input())", ["run('2')"], "the input is a number from 1 to 10"),
        (SENTINEL, ["run('5', '2', '7', '0')", "run('0')"], "whole numbers from 1 up"),
    ],
)
def test_a_proposal_is_cautious_and_admits_its_own_examples(solution, cases, sentence):
    found = space(solution, *cases)
    assert sentence in "; ".join(found.sentences())
    assert all(found.callee.holds(found.condition, found.callee.row(case)) for case in cases)
    rows = list(islice(found.rows(Random(1)), 50))
    assert rows
    assert all(found.callee.row(found.callee.case(row)) == row for row in rows)


def test_samples_keep_the_limits():
    found = space("def f(x, seq): ...", "f(-9, [-1, 4, 7])", "f(3, [2])")
    rows = list(islice(found.rows(Random(1)), 400))
    assert all(seq and seq == sorted(set(seq)) for _, seq in rows)
    assert {x == seq[-1] for x, seq in rows if len(seq) > 4} == {True, False}


def test_shapes_are_known_by_the_cases_that_have_them():
    cases = ["f(1, [])", "f(2, [2, 5])", "f(5, [-2, -2])", "f(9, [3, 9])"]
    shapes = {each.words: each.cases for each in shapes_in_cases("def f(x, seq): ...", cases)}
    assert shapes["`seq` is empty"] == {cases[0]}
    assert shapes["`x` equals the first item of `seq`"] == {cases[1]}
    assert (
        shapes["every item of `seq` is negative"]
        == shapes["`seq` has a repeated item"]
        == {cases[2]}
    )
    assert shapes["`x` equals the last item of `seq`"] == {cases[3]}


@pytest.mark.parametrize(
    ("body", "is_special"),
    [
        ("0 if n < 5 else 3", False),
        ("'cat' if n == 1 else 'cats'", True),
        ("sum(each for each in range(n))", True),
        ("n and n + f(n - 1)", True),
    ],
)
def test_one_is_a_shape_only_where_the_task_leads_to_it(body, is_special):
    shapes = shapes_in_cases(f"def f(n): return {body}", ["f(0)", "f(1)", "f(7)"])
    assert ("`n` is 1" in [each.words for each in shapes]) == is_special
