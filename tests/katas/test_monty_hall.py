from statistics import pvariance

import pytest

from katabox.katas.monty_hall import goat_doors, library, simulate, wins


def test_the_host_avoids_the_car_and_the_pick():
    assert goat_doors(car=1, pick=2) == [3]
    assert goat_doors(car=2, pick=2) == [1, 3]


@pytest.mark.parametrize("car", [1, 2, 3])
@pytest.mark.parametrize("pick", [1, 2, 3])
def test_switching_wins_exactly_when_staying_loses(car, pick):
    for opened in goat_doors(car, pick):
        assert wins(car, pick, opened, switch=False) is (car == pick)
        assert wins(car, pick, opened, switch=True) is (car != pick)


@pytest.mark.parametrize("doors", [(1, 2, 1), (1, 2, 2), (1, 2, 4), (0, 2, 3), (1, 4, 3)])
def test_impossible_doors_are_refused(doors):
    with pytest.raises(ValueError, match="door"):
        wins(*doors, switch=True)


def test_switching_wins_two_games_in_three():
    results = simulate(300_001, seed=1)
    assert results.games == results.stay_wins + results.switch_wins == 300_001
    assert results.switch_wins / results.games == pytest.approx(2 / 3, abs=0.004)


def test_results_scatter_as_independent_games_do():
    stay_wins = [simulate(90, seed).stay_wins for seed in range(500)]
    assert pvariance(stay_wins) == pytest.approx(90 * 1 / 3 * 2 / 3, rel=0.2)


def test_the_results_come_from_the_rules(monkeypatch):
    monkeypatch.setattr(library, "wins", lambda car, pick, opened, switch: switch)
    assert simulate(50).switch_wins == 50


def test_a_seed_repeats_the_run():
    assert simulate(seed=0) == simulate(seed=0) != simulate(seed=1)


@pytest.mark.parametrize("games", [0, -1, 10**9 + 1])
def test_from_one_game_to_a_billion_are_played(games):
    with pytest.raises(ValueError, match="at least one"):
        simulate(games)
