from katabox.exercise import every_call


def generate(random):
    yield from every_call("spell", range(1000, 2200))
    for _ in range(1000):
        digits = random.choices("000000123456789", k=random.randint(4, 15))
        yield f"spell({int(''.join(digits))})"
