WORDS = "cat cot cog dog dot bat bot bog bag big dig at it cats cots".split()


def generate(random):
    for _ in range(150):
        words = random.sample(WORDS, 11)
        start, end = random.sample([word for word in words if len(word) == 3], 2)
        lines = [f"game = Game({start!r}, {end!r}, {words})"]
        lines += [f"game.play({word!r})" for word in random.choices(WORDS, k=random.randint(0, 9))]
        looks = ["game.ladder", "game.result", "game.result or (game.player, game.legal_moves())"]
        yield "\n".join(lines + looks)
