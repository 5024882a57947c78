from itertools import product

FACTS = ("minimum", "maximum", "count", "total", "average")


def generate(random):
    for length in range(1, 5):
        for numbers in product((-2, -1, 0, 1, 4), repeat=length):
            yield from (f"calc_stats({list(numbers)}).{fact}" for fact in FACTS)
