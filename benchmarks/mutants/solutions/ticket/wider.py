from katabox.exercise import every_call


def generate(random):
    values = [*range(-2, 14), -10, 15, 19, 20, 21, 30]
    return every_call("ticket", values, values, values)
