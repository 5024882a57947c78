from itertools import product

from katabox.exercise import call


def generate(random):
    return (call("double23", list(pair)) for pair in product(range(-6, 14), repeat=2))
