import pytest
from monty_hall import goat_doors, simulate, wins


def test_goat_doors():
    assert goat_doors(prize=1, choice=2) == [3]
    assert goat_doors(2, 2) == [1, 3]


@pytest.mark.parametrize(("prize", "choice", "shown"), [(1, 2, 3), (3, 1, 2), (1, 1, 2), (1, 1, 3)])
def test_swapping_wins_when_staying_loses(prize, choice, shown):
    assert wins(prize, choice, shown, swap=False) == (prize == choice)
    assert wins(prize, choice, shown, swap=True) == (prize != choice)


@pytest.mark.parametrize("shown", [1, 2])
def test_impossible_door(shown):
    with pytest.raises(ValueError, match=f"cannot open door {shown}"):
        wins(1, 2, shown, swap=True)


@pytest.mark.parametrize("seed", [0, 7])
def test_same_seed_same_tally(seed):
    assert simulate(rounds=200, seed=seed) == simulate(rounds=200, seed=seed)


def test_counts_vary():
    assert len({simulate(50, seed).stay_wins for seed in range(10)}) > 1


def test_the_odds():
    tally = simulate(2000, seed=1)
    assert tally.games == 2000
    assert tally.stay_wins / tally.games == pytest.approx(1 / 3, abs=0.03)
    assert tally.switch_wins / tally.games == pytest.approx(2 / 3, abs=0.03)


def test_switch_rate():
    assert simulate(1, seed=1).switch_rate() in (0, 1)


def test_one_game():
    assert simulate(1).stay_wins in (0, 1)


@pytest.mark.parametrize("rounds", [0, -5])
def test_no_games(rounds):
    with pytest.raises(ValueError, match="at least once"):
        simulate(rounds)
