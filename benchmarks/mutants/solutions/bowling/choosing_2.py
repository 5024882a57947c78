def check_pins(rolls):
    standing, is_first_ball = 10, True
    for pins in rolls:
        if not 0 <= pins <= standing:
            raise ValueError("impossible ball")
        if is_first_ball and pins < 10:
            standing, is_first_ball = 10 - pins, False
        else:
            standing, is_first_ball = 10, True


def score(rolls):
    check_pins(rolls)
    total = start = end = 0
    try:
        for _ in range(10):
            is_strike = rolls[start] == 10
            is_spare = rolls[start] + rolls[start + 1] == 10
            end = start + (3 if is_strike or is_spare else 2)
            total += sum(rolls[start:end])
            start += 1 if is_strike else 2
    except IndexError:
        raise ValueError("too few balls") from None
    if end != len(rolls):
        raise ValueError("the wrong number of balls")
    return total
