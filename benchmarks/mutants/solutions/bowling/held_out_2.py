def score(rolls):
    total, frame, first = 0, 1, None
    owed_next, owed_after = 0, 0
    for pins in rolls:
        if frame > 10 and owed_next == 0:
            raise ValueError("a ball after the end")
        if pins not in range(11) or (first is not None and first + pins > 10):
            raise ValueError("an impossible ball")
        in_play = frame <= 10
        total += pins * (owed_next + (1 if in_play else 0))
        owed_next, owed_after = owed_after, 0
        if first is None and pins != 10:
            first = pins
            continue
        if in_play and first is None:
            owed_next += 1
            owed_after = 1
        elif in_play and first + pins == 10:
            owed_next += 1
        frame += 1
        first = None
    if frame < 11 or owed_next > 0:
        raise ValueError("the game is unfinished")
    return total
