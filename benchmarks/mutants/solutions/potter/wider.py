from itertools import product

from katabox.exercise import call


def generate(random):
    for copies in product(range(4), repeat=5):
        basket = [title for title, count in enumerate(copies, start=1) for _ in range(count)]
        yield call("price", random.sample(basket, len(basket)))
