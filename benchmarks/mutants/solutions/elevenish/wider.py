from katabox.exercise import every_call


def generate(random):
    return every_call("elevenish", range(-400, 1400))
