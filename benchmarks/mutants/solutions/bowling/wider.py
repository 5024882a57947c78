from itertools import product

BALLS = (-1, 0, 1, 2, 5, 8, 9, 10, 11)


def generate(random):
    for length in range(4):
        for tenth in map(list, product(BALLS, repeat=length)):
            yield f"score([0] * 18 + {tenth})"
            yield f"score({random.choice(['[10] * 9', '[1] * 18', '[5] * 18'])} + {tenth})"
    for balls in map(list, product(BALLS, repeat=3)):
        yield f"score({balls} + [1] * {random.choice([15, 16, 17, 17])})"
    for tenth in map(list, product((0, 4, 6, 10), repeat=4)):
        yield f"score([0] * 18 + {tenth})"
