from itertools import product

from katabox.exercise import call


def generate(random):
    return (call("rotate_left", list(trio)) for trio in product(range(-2, 6), repeat=3))
