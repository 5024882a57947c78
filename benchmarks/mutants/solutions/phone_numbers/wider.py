from itertools import product

from katabox.katas.phone_numbers.exercise import both_functions


def generate(random):
    numbers = ["0", "9", "09", "9 0", "(9)5", "9-5.1", "509"]
    for length in (2, 3):
        yield from both_functions(*map(list, product(numbers, repeat=length)))
