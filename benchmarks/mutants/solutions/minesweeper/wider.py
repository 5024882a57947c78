from katabox.exercise import call


def generate(random):
    for _ in range(400):
        height, width = random.randint(1, 7), random.randint(1, 7)
        mix = random.choice(["*.", "*....", "***."])
        yield call("hints", ["".join(random.choices(mix, k=width)) for _ in range(height)])
