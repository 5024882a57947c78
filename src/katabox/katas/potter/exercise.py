from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

TITLES = (1, 2, 3, 4, 5)
MOST_BOOKS = 16
EVEN_OUT = "while 5 in sizes and 3 in sizes:"
TOTAL = "sum(set_cents(size) for size in cheapest_set_sizes(basket))"
COPY = "left = list(basket)"


def baskets(*titles: str) -> list[str]:
    """Return a case for each basket, written with a digit for each book."""
    return [call("price", [int(title) for title in basket]) for basket in titles]


def shapes(books: int, titles: int, most_copies: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to have up to this many books, as numbers of copies from high to low."""
    yield ()
    for copies in range(1, min(books, most_copies) + 1) if titles else ():
        yield from ((copies, *rest) for rest in shapes(books - copies, titles - 1, copies))


def is_affordable(shape: tuple[int, ...]) -> bool:
    """Trying every split is correct, and the other shapes would take it six times as long."""
    return sum(shape) <= 12 or max(shape) <= 4 or len(shape) <= 2


def shuffled(titles: Sequence[int], copies: Sequence[int], random: Random) -> str:
    basket = [title for title, count in zip(titles, copies, strict=False) for _ in range(count)]
    random.shuffle(basket)
    return call("price", basket)


def generate(random: Random) -> Iterator[str]:
    """Every order of up to three books, every choice of up to two copies, and the shapes."""
    for books in (1, 2, 3):
        yield from (call("price", list(basket)) for basket in product(TITLES, repeat=books))
    yield from (shuffled(TITLES, copies, random) for copies in product(range(3), repeat=5))
    affordable = filter(is_affordable, shapes(MOST_BOOKS, len(TITLES), MOST_BOOKS))
    for shape in [*sorted(affordable, key=sum), (6, 5, 4), (5, 5, 3, 1, 1)]:
        yield shuffled(random.sample(TITLES, 5), shape, random)


exercise = Exercise(
    names=["price"],
    allows={"price": lambda basket: list_of(int, basket) and set(basket) <= set(TITLES)},
    generate=generate,
    rules=[
        Rule(
            "A book costs 8 EUR, and so does each further copy of it.",
            "Try no books, one book, and several copies of one title.",
            baskets("5", "", "11", "222"),
            [
                Mistake(
                    "an empty basket cannot be priced",
                    {"while left:": "for _ in range(max(map(left.count, left))):"},
                ),
                Mistake(
                    "copies of one title make a set", {"titles = set(left)": "titles = left[:5]"}
                ),
            ],
        ),
        Rule(
            "A set of 2, 3, 4 or 5 different titles is 5, 10, 20 or 25% off.",
            "Try one set of each size.",
            baskets("12", "135", "1234", "12345"),
            [
                Mistake(
                    "a price with cents is a float, and so is not exact", {'Decimal(f"': 'float(f"'}
                ),
                Mistake("a set of two gets no discount", {"2: 5,": "2: 0,"}),
                Mistake("a set of three is 15% off", {"3: 10,": "3: 15,"}),
                Mistake("a set of four is 15% off", {"4: 20,": "4: 15,"}),
                Mistake("a set of five is 20% off, like a set of four", {"5: 25}": "5: 20}"}),
            ],
        ),
        Rule(
            "A basket can hold several sets, in any order. A copy that is in no set costs 8 EUR.",
            "Try a set with a spare copy, and then two sets with their books mixed up.",
            baskets("112", "1212", "1122", "31213"),
            [
                Mistake(
                    "the discount applies to the whole basket, spare copies too",
                    {TOTAL: "len(basket) * 8 * (100 - PERCENT_OFF.get(len(set(basket)), 0))"},
                ),
                Mistake(
                    "only books that lie side by side make a set, so 1, 1, 2, 2 has just one",
                    {
                        "titles = set(left)": "titles = []\n        for title in left:"
                        "\n            if title in titles: break\n            titles.append(title)"
                    },
                ),
                Mistake(
                    "only one set in a basket gets a discount",
                    {
                        "sizes = largest_set_sizes(basket)": "sizes = largest_set_sizes(basket)[:1]"
                        "\n    sizes += [1] * (len(basket) - sum(sizes))"
                    },
                ),
            ],
        ),
        Rule(
            "The price is that of the cheapest split, which may or may not use the largest sets.",
            "Try eight books that split as 5 + 3 or as 4 + 4. Then add a set of three, four "
            "or five to them, or the same eight again.",
            baskets(
                "12345345",
                "1234512",
                "11122233345",
                "111222333445",
                "1112223334455",
                "1111222233334455",
            ),
            [
                Mistake(
                    "sets of five and three stay as they are, although two of four cost less",
                    {"in cheapest_set_sizes(": "in largest_set_sizes("},
                    needs_test=False,
                ),
                Mistake(
                    "sets of five and three stay as they are when there are more fives than threes",
                    {EVEN_OUT: "while 0 < sizes.count(5) <= sizes.count(3):"},
                ),
                Mistake(
                    "sets of five and three stay as they are when there is a set of four too",
                    {EVEN_OUT: f"if 4 in sizes: return sizes\n    {EVEN_OUT}"},
                ),
                Mistake(
                    "with more sets of three than of five, every three becomes a four",
                    {
                        EVEN_OUT: "has_five = 5 in sizes\n    while has_five and 3 in sizes:",
                        "sizes.remove(5)": "if 5 in sizes: sizes[sizes.index(5)] = 4",
                        "sizes += [4, 4]": "sizes += [4]",
                    },
                ),
                Mistake(
                    "a set of five is never made",
                    {"titles = set(left)": "titles = sorted(set(left), key=left.count)[-4:]"},
                ),
                Mistake(
                    "only one five and three are turned into two fours",
                    {EVEN_OUT: EVEN_OUT.replace("while", "if")},
                ),
            ],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep an unsorted basket in a variable, and look at it again after the call.",
            baskets("21"),
            [Mistake("the books are taken out of the caller's list", {COPY: "left = basket"})],
        ),
    ],
)
