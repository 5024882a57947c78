from itertools import product

from katabox.exercise import every_call


def generate(random):
    for length in range(1, 5):
        yield from every_call("fizz_string", map("".join, product("fbagFB ", repeat=length)))
