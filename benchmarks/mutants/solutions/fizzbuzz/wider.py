from katabox.exercise import every_call


def generate(random):
    return every_call("fizzbuzz", range(1, 1200))
