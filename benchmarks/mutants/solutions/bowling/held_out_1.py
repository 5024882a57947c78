def frames_of(rolls):
    frames, current = [], []
    for pins in rolls:
        current.append(pins)
        if min(current) < 0 or sum(current) > 10:
            raise ValueError("those pins cannot have fallen")
        if sum(current) == 10 or len(current) == 2:
            frames.append(current)
            current = []
    return frames + [current]


def bonus_balls(frame):
    if sum(frame) < 10:
        return 0
    return 2 if len(frame) == 1 else 1


def score(rolls):
    frames = frames_of(rolls)
    if len(frames) <= 10:
        raise ValueError("the game is unfinished")
    total = played = 0
    for frame in frames[:10]:
        played += len(frame)
        total += sum(frame) + sum(rolls[played : played + bonus_balls(frame)])
    if len(rolls) - played != bonus_balls(frames[9]):
        raise ValueError("the wrong number of bonus balls")
    return total
