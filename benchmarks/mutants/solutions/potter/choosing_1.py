from decimal import Decimal

FACTORS = {1: "1", 2: "0.95", 3: "0.9", 4: "0.8", 5: "0.75"}


def price(basket):
    counts = [basket.count(title) for title in range(1, 6)]
    groups = {1: 0, 2: 0, 3: 0, 4: 0, 5: 0}
    while sum(counts) > 0:
        size = 0
        for i in range(5):
            if counts[i] > 0:
                counts[i] -= 1
                size += 1
        groups[size] += 1
    swaps = min(groups[3], groups[5])
    groups[3] -= swaps
    groups[5] -= swaps
    groups[4] += 2 * swaps
    total = Decimal(0)
    for size in groups:
        total += groups[size] * size * 8 * Decimal(FACTORS[size])
    return total
