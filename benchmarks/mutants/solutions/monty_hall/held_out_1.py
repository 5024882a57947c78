import random


class Results:
    def __init__(self, games):
        self.games = games
        self.stay_wins = 0
        self.switch_wins = 0


def goat_doors(car, pick):
    doors = [1, 2, 3]
    doors.remove(car)
    if pick in doors:
        doors.remove(pick)
    return doors


def wins(car, pick, opened, switch):
    if opened in (car, pick):
        raise ValueError("impossible")
    if not switch:
        return pick == car
    for door in range(1, 4):
        if door != pick and door != opened:
            return door == car


def simulate(games=10_000, seed=None):
    if not games > 0:
        raise ValueError("too few")
    chance = random.Random(seed)
    results = Results(games)
    for _ in range(games):
        car, pick = chance.choices([1, 2, 3], k=2)
        if wins(car, pick, chance.choice(goat_doors(car, pick)), True):
            results.switch_wins += 1
        else:
            results.stay_wins += 1
    return results
