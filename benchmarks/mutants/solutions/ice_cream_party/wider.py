from katabox.exercise import every_call


def generate(random):
    return every_call("ice_cream_party", range(50), range(50))
