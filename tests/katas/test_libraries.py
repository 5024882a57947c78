"""Where the statement speaks, a kata's library and its plain solution give the same answers."""

from importlib import import_module
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks.mutants.running import Program, failing
from katabox.exercise import call
from katabox.packs import BUILT_IN
from tests.checking import lesson

WITH_A_LIBRARY = [kata.id for kata in BUILT_IN.katas if (kata.folder / "library.py").exists()]
DECK = [value + suit for value, suit in product("23456789TJQKA", "CDHS")]
SHORT_WORDS = st.text("abAB", min_size=2, max_size=3)


def assert_agreement(kata_id, *cases):
    names = lesson(kata_id).exercise.names
    solution, library = (
        Program(f"from katabox.katas.{kata_id}.{module} import {', '.join(names)}", names)
        for module in ("solution", "library")
    )
    for case in cases:
        assert list(map(str, failing(case, solution.run(case), library.run(case)))) == []


@pytest.mark.parametrize("kata_id", WITH_A_LIBRARY)
def test_the_package_exports_the_library(kata_id):
    package = import_module(f"katabox.katas.{kata_id}")
    for name in package.__all__:
        assert getattr(package, name) is getattr(package.library, name)


@pytest.mark.parametrize("kata_id", [k for k in WITH_A_LIBRARY if not lesson(k).is_program])
def test_they_agree_on_the_katas_cases(kata_id):
    assert_agreement(kata_id, *lesson(kata_id).all_cases())


@given(st.data(), st.integers(1, 9))
def test_minefields(data, width):
    rows = data.draw(st.lists(st.text("*.", min_size=width, max_size=width), max_size=9))
    assert_agreement("minesweeper", call("hints", rows))


@given(st.integers(-2, 50), st.integers())
def test_simulations_account_for_every_game(games, seed):
    """The two draw their games differently, so one seed need not give both the same wins."""
    looks = "results.games\nresults.stay_wins + results.switch_wins"
    assert_agreement("monty_hall", f"results = simulate({games}, {seed})\n{looks}")


@given(st.none() | st.integers(1, 5), st.lists(st.text("abA", max_size=2), max_size=20))
def test_recent_items(capacity, items):
    steps = [f"recent.add({item!r})\nlist(recent)\nlen(recent)" for item in items]
    assert_agreement("recently_used", "\n".join([f"recent = RecentlyUsedList({capacity})", *steps]))


@pytest.mark.parametrize(
    ("kind", "numbers"), [("Range", st.integers(-5, 5)), ("FloatRange", st.floats(-2, 2))]
)
@given(data=st.data())
def test_ranges(kind, numbers, data):
    one, other = (call(kind, *sorted(data.draw(st.tuples(numbers, numbers)))) for _ in range(2))
    both = f"{one}.intersection({other})"
    looks = [f"{both}.is_empty or ({both}.start, {both}.stop)", f"{data.draw(numbers)} in {both}"]
    assert_agreement("ranges", f"{one} == {other}", *looks)


@given(
    st.lists(st.sampled_from(["{$a}", "{$b_1}", *"{$}a1 \n"])).map("".join),
    st.dictionaries(st.sampled_from(["a", "b_1"]), st.text("{$a}\\1") | st.integers()),
)
def test_templates(template, variables):
    assume(lesson("template").exercise.allows["evaluate"](template, variables))
    assert_agreement("template", call("evaluate", template, variables))


@given(st.lists(st.integers(1, 5), max_size=60))
def test_baskets(basket):
    assert_agreement("potter", call("price", basket))


@given(st.permutations(DECK) | st.permutations(DECK[:16] + DECK[-4:]))
def test_poker_games(cards):
    assert_agreement("poker", call("winner", " ".join(cards[:5]), " ".join(cards[5:10])))


@given(st.lists(st.sampled_from([0, 1, 99, 100]) | st.integers(0, 999), max_size=5))
def test_number_names(groups):
    number = sum(group * 1000**place for place, group in enumerate(groups))
    assert_agreement("number_names", call("spell", number))


@given(st.lists(SHORT_WORDS, min_size=2, max_size=12), st.lists(SHORT_WORDS, max_size=12))
def test_word_ladders(words, moves):
    looks = "game.ladder, game.player, game.result, game.legal_moves()"
    steps = [f"game.play({move!r})\n{looks}" for move in moves]
    assert_agreement(
        "word_ladder", "\n".join([f"game = {call('Game', *words[:2], words)}", *steps])
    )
