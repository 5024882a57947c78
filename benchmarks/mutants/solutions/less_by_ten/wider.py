from katabox.exercise import every_call


def generate(random):
    values = [-20, -10, -9, -5, -1, 0, 1, 2, 5, 9, 10, 11, 12, 15, 21, 30]
    return every_call("less_by_ten", values, values, values)
