import random

DOORS = {1, 2, 3}


class Tally:
    def __init__(self, games):
        self.games = games
        self.stay_wins = 0
        self.switch_wins = 0

    def __eq__(self, other):
        return vars(self) == vars(other)

    def switch_rate(self):
        return self.switch_wins / self.games


def goat_doors(prize, choice):
    return sorted(DOORS - {prize, choice})


def wins(prize, choice, shown, swap):
    if shown not in goat_doors(prize, choice):
        raise ValueError(f"the host cannot open door {shown}")
    return (6 - choice - shown if swap else choice) == prize


def play(swap):
    prize, choice = random.randint(1, 3), random.randint(1, 3)
    return wins(prize, choice, random.choice(goat_doors(prize, choice)), swap)


def simulate(rounds=10_000, seed=None):
    if rounds < 1:
        raise ValueError("play at least once")
    random.seed(seed)
    tally = Tally(rounds)
    for _ in range(rounds):
        tally.stay_wins += play(swap=False)
        tally.switch_wins += play(swap=True)
    return tally
