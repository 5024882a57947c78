from katabox.exercise import every_call


def generate(random):
    return every_call("successful_squirrel_party", range(400), [False, True])
