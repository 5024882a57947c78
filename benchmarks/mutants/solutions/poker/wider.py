from itertools import product

from katabox.exercise import call

VALUES = "A23456789TJQK"


def generate(random):
    """Small decks make the rare categories, and close contests, common."""
    for _ in range(2000):
        values, suits = random.choice([(3, 4), (4, 4), (6, 2), (7, 2), (6, 4), (13, 1), (13, 4)])
        first = random.randrange(13)
        deck = product((VALUES * 2)[first : first + values], random.sample("CDHS", suits))
        cards = random.sample(["".join(card) for card in deck], 10)
        yield call("winner", " ".join(cards[:5]), " ".join(cards[5:]))
