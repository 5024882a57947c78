def score(rolls):
    for pins in rolls:
        if pins < 0 or pins > 10:
            raise ValueError("a ball takes 0 to 10 pins")
    total = 0
    i = 0
    for frame in range(9):
        if i + 2 >= len(rolls):
            raise ValueError("too few balls")
        if rolls[i] == 10:
            total += 10 + rolls[i + 1] + rolls[i + 2]
            i += 1
        elif rolls[i] + rolls[i + 1] > 10:
            raise ValueError(f"too many pins in frame {frame + 1}")
        elif rolls[i] + rolls[i + 1] == 10:
            total += 10 + rolls[i + 2]
            i += 2
        else:
            total += rolls[i] + rolls[i + 1]
            i += 2
    last = rolls[i:]
    if len(last) < 2:
        raise ValueError("too few balls")
    if last[0] == 10:
        if len(last) != 3:
            raise ValueError("a strike earns two balls")
        if last[1] != 10 and last[1] + last[2] > 10:
            raise ValueError("too many pins in the bonus balls")
    elif last[0] + last[1] > 10:
        raise ValueError("too many pins in the tenth frame")
    elif last[0] + last[1] == 10:
        if len(last) != 3:
            raise ValueError("a spare earns one ball")
    elif len(last) != 2:
        raise ValueError("the game is over")
    return total + sum(last)
