from itertools import product

from katabox.exercise import call


def generate(random):
    for length in range(1, 6):
        for numbers in product((1, 5, 6, 7), repeat=length):
            yield call("first_last_six", list(numbers))
