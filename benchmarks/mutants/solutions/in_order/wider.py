from katabox.exercise import every_call


def generate(random):
    values = [*range(-3, 7), 11, 20]
    return every_call("in_order", values, values, values, [False, True])
