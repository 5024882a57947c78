from pairs import pair_sums

JACKPOT = 10
CONSOLATION = 5


def ticket(x, y, z):
    sums = pair_sums(x, y, z)
    if 10 in sums.values():
        return JACKPOT
    if sums["ab"] - 10 in (sums["bc"], sums["ac"]):
        return CONSOLATION
    return 0
