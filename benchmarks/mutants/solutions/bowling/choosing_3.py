def take(balls, standing):
    if not balls:
        raise ValueError("too few balls")
    pins = balls.pop(0)
    if pins < 0 or pins > standing:
        raise ValueError("impossible ball")
    return pins


def score(rolls):
    balls = list(rolls)
    total = 0
    for frame in range(1, 11):
        first = take(balls, 10)
        if first == 10:
            total += 10 + sum(balls[:2])
            if frame == 10:
                bonus = take(balls, 10)
                take(balls, 10 if bonus == 10 else 10 - bonus)
            continue
        pins = first + take(balls, 10 - first)
        total += pins
        if pins == 10:
            total += sum(balls[:1])
            if frame == 10:
                take(balls, 10)
    if len(balls) > 0:
        raise ValueError("too many balls")
    return total
