class BowlingError(ValueError):
    pass


class BadBallError(BowlingError):
    def __init__(self, pins, standing):
        super().__init__(f"{pins} pins with {standing} standing")
        self.pins = pins


class GameLengthError(BowlingError):
    pass


def check_pins(balls):
    standing = 10
    for pins in balls:
        if not 0 <= pins <= standing:
            raise BadBallError(pins, standing)
        standing = standing - pins or 10


def score(balls, frame=1):
    counted = 3 if balls[:1] == [10] or sum(balls[:2]) == 10 else 2
    if len(balls) < counted:
        raise GameLengthError(f"frame {frame} is unfinished")
    if frame == 10:
        if len(balls) > counted:
            raise GameLengthError("the game is over")
        check_pins(balls)
        return sum(balls)
    used = 1 if balls[0] == 10 else 2
    check_pins(balls[:used])
    return sum(balls[:counted]) + score(balls[used:], frame + 1)
