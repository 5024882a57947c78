"""The larger katas' cases leave no small part of a domain untried, and teach one rule at a time."""

from itertools import combinations, combinations_with_replacement, product
from string import ascii_letters, ascii_uppercase, digits, punctuation

import pytest

from katabox.packs.lesson import dedented
from tests.checking import checked
from tests.katas.lessons import first_wrong_case, trial

TITLE_SETS = [set(titles) for size in range(1, 6) for titles in combinations(range(1, 6), size)]
SHAPES = [c for c in combinations_with_replacement(range(13), 5) if sum(c) <= 12]
NEIGHBOURHOODS = [
    ["".join(s[:3]), "".join(s[3:6]), "".join(s[6:])] for s in product(".*", repeat=9)
]
CARDS = [value + suit for value, suit in product("23456789TJQKA", "CDHS")]


def calls_of(kata_id, name):
    """Return the arguments that the kata's cases give to one function."""
    program, calls = trial(kata_id).program(trial(kata_id).lesson.solution), []
    function = program.names[name]
    program.names[name] = lambda *arguments: calls.append(arguments) or function(*arguments)
    for case in trial(kata_id).cases:
        program.run(case)
    return calls


def edited(kata_id, old, new):
    solution = trial(kata_id).lesson.solution
    assert solution.count(old) == 1
    return solution.replace(old, new)


def test_every_neighbourhood_of_a_square_is_tried():
    fields = [rows for (rows,) in calls_of("minesweeper", "hints")]
    assert [rows for rows in NEIGHBOURHOODS if rows not in fields] == []


def test_every_game_show_is_tried():
    assert set(calls_of("monty_hall", "wins")) == set(product(*[(1, 2, 3)] * 3, (False, True)))


def test_every_choice_of_titles_and_every_shape_of_twelve_books_is_tried():
    baskets = [basket for (basket,) in calls_of("potter", "price")]
    assert all(titles in map(set, baskets) for titles in TITLE_SETS)
    assert {tuple(sorted(map(basket.count, range(1, 6)))) for basket in baskets} >= set(SHAPES)


def test_every_group_of_three_digits_is_tried():
    assert {number for (number,) in calls_of("number_names", "spell")} >= set(range(1001))


def test_every_card_straight_and_repeated_value_is_tried():
    hands = [hand.split() for pair in calls_of("poker", "winner") for hand in pair]
    hands += [hand.split() for (hand,) in calls_of("poker", "rank")]
    assert {card for hand in hands for card in hand} == set(CARDS)
    values = [[card[0] for card in hand] for hand in hands]
    repeats = {(value, hand.count(value)) for hand in values for value in hand}
    assert repeats == set(product("23456789TJQKA", (1, 2, 3, 4)))
    runs = [(set(v), len({c[1] for c in hand}) == 1) for v, hand in zip(values, hands, strict=True)]
    for start, is_flush in product(range(10), (False, True)):
        assert (set("A23456789TJQKA"[start : start + 5]), is_flush) in runs


@pytest.mark.parametrize(
    ("kata_id", "old", "new", "values"),
    [
        ("template", "[A-Za-z_]", "(?!%s)[A-Za-z_]", ascii_letters + "_"),
        ("template", "[A-Za-z0-9_]*", "(?:(?!%s)[A-Za-z0-9_])*", ascii_letters + digits + "_"),
        ("template", "9_]", r"9_\x%02x]", [ord(s) for s in punctuation if s not in "_{}"]),
        ("word_ladder", "in unused if", "in unused if word[0] != %r and", ascii_uppercase),
        ("word_ladder", "set(self.ladder)", "set(self.ladder[-%d:])", range(1, 25)),
        ("word_ladder", "zip(word, other, strict=True)", "zip(word[:%d], other)", range(1, 9)),
        ("poker", "len(set(suits)) == 1", "len(set(suits)) == 1 and suits[0] != %r", "CDHS"),
        ("poker", "len(set(suits))", "len({s for n, s in enumerate(suits) if n != %d})", range(5)),
        ("poker", "suits), tie_breakers(values)", "suits), tie_breakers(values)[:%d]", range(5)),
        ("recently_used", "item in self._items:", "item in self._items[:%d]:", range(12)),
        ("recently_used", "= capacity\n", "= capacity or %d\n", [10, 100, 1000]),
        ("recently_used", "item in self._items:", "%s:", ["any(item is i for i in self._items)"]),
        ("ranges", "self.start == self.stop", "%s", ["self.start is self.stop"]),
        ("ranges", "self.stop == other.stop", "abs(self.stop - other.stop) < %r", [1, 1e-9]),
        ("template", "str(variables[name])", "str(variables[name]).%s()", ["strip", "lower"]),
    ],
)
def test_a_solution_that_is_wrong_in_one_small_place_fails(kata_id, old, new, values):
    for value in values:
        assert first_wrong_case(kata_id, edited(kata_id, old, new % value)), value


@pytest.mark.parametrize(
    "kata_id",
    [
        *["minesweeper", "monty_hall", "recently_used", "ranges", "template"],
        *["potter", "poker", "number_names", "word_ladder"],
    ],
)
def test_refusals_are_learnt_last(kata_id):
    kata = trial(kata_id)
    refuses = [
        any(line.raised or "except" in case for case in cases for line in kata.expected[case])
        for cases in ([*map(dedented, rule.cases)] for rule in kata.lesson.exercise.rules)
    ]
    assert refuses == sorted(refuses)


def test_a_test_that_only_lists_the_items_catches_indexes_that_count_from_one():
    tests = """
        from recently_used import RecentlyUsedList

        def test_order():
            files = RecentlyUsedList()
            files.add("old.txt")
            files.add("new.txt")
            assert [*files] == ["new.txt", "old.txt"]
    """
    missed = checked("recently_used", tests=tests).mistakes.missed
    assert not [name for name in missed if name.startswith("indexes count from one")]
    assert "an item that is added again appears twice" in missed
