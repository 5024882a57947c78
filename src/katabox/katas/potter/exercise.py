from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, list_of

TITLES = (1, 2, 3, 4, 5)
MOST_BOOKS = 16


def generate(random: Random) -> Iterator[str]:
    """Every shape of basket with up to four copies of a title, dealt to the titles at random."""
    shapes = [*combinations_with_replacement(range(5), 5), (9,), (7, 6), (6, 2, 1), (5, 5, 3, 1, 1)]
    for copies in (shape for shape in shapes if sum(shape) <= MOST_BOOKS):
        dealt = zip(random.sample(TITLES, 5), copies, strict=False)
        basket = [title for title, count in dealt for _ in range(count)]
        yield call("price", random.sample(basket, len(basket)))


exercise = Exercise(
    names=["price"],
    allows={"price": lambda basket: list_of(int, basket) and set(basket) <= set(TITLES)},
    generate=generate,
    rules=[
        Rule(
            "A discount applies only to a set of different titles; other copies cost 8 EUR.",
            "Try two different titles together with a second copy of one of them.",
            [*every_call("price", [[1, 1, 2], [], [5], [2, 2, 2], [1, 3, 5], [1, 2, 3, 4]])],
            [
                Mistake(
                    "the discount applies to the whole basket",
                    append="""
                        def price(basket):
                            off = PERCENT_OFF.get(len(set(basket)), 0)
                            return euros(len(basket) * BOOK_CENTS * (100 - off) // 100)
                    """,
                )
            ],
        ),
        Rule(
            "The price is that of the cheapest split, which may or may not use the largest sets.",
            "Try all five titles once. Then try eight books that split as 5 + 3 or as 4 + 4.",
            [
                "price([1, 2, 3, 4, 5])",
                "price([1, 2, 3, 4, 5, 3, 4, 5])",
                "price([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5])",
                "price([1, 2, 3, 4, 5, 1, 2])",
            ],
            [
                Mistake("the largest sets are always taken first", {"if 5 in by_size": "if False"}),
                Mistake(
                    "a set of five is never made",
                    append="""
                        def cheapest_sets(basket):
                            copies, sets = Counter(basket), Counter()
                            while copies:
                                titles = frozenset(title for title, _ in copies.most_common(4))
                                sets[titles] += 1
                                copies -= Counter(titles)
                            return sets
                    """,
                ),
            ],
        ),
    ],
)
