from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

PAIRS = [[first, second] for first in range(10) for second in range(11)]
EVERY_FRAME = [[10], *(pair for pair in PAIRS if sum(pair) <= 10)]
TOO_MANY_PINS = [pair for pair in PAIRS if sum(pair) > 10]
BAD_BALLS = ([-1, 0], [0, -1], [-1, 5], [5, -1], [-1, 11], [11, -1], [11, 0], [0, 11], [11], [12])
FRAMES = ([10], [0, 10], [4, 6], [3, 4], [0, 0], [9, 0])
TENTHS = (
    *([10, *bonus] for bonus in ([10, 10], [10, 3], [3, 7], [3, 4], [0, 10], [0, 0])),
    *([*spare, bonus] for spare in ([0, 10], [4, 6]) for bonus in (0, 5, 10)),
    [3, 4],
    [0, 0],
)
IMPOSSIBLE_TENTHS: tuple[list[int], ...] = (
    *([10], [10, 10], [10, 3], [10, 0], [4, 6], [0, 10], [3], [0], []),
    *([3, 4, 1], [3, 4, 0], [9, 0, 0], [4, 6, 1, 0], [4, 6, 10, 0], [10, 10, 10, 0], [10, 3, 7, 0]),
    *([10, 5, 6], [10, 11, 0], [10, 0, 11], [10, 10, 11], [4, 6, 11], [5, 6], [5, 6, 1]),
    *([4, 6, -1], [10, -1, 3], [10, 3, -1], [10, 10, -1]),
)

FRAME_SCORE, TENTH_SCORE = "total += sum(scoring_balls(remaining))", "sum(tenth)"
POSSIBLE, TOO_FEW = "0 <= pins <= standing", "len(rolls) < needed"
EXTRA_BALLS = "len(remaining) > len(tenth)"
FRAME_BY_FRAME = """
    def frames_of(rolls, count):
        balls = 0
        for _ in range(count):
            balls += 1 if is_strike(rolls[balls:]) else 2
        return rolls[:balls]
"""


def opening(*frames: list[int]) -> str:
    """A game that starts with these frames, and is all misses after that."""
    return f"score({[pins for frame in frames for pins in frame]} + [0] * {20 - 2 * len(frames)})"


def ending(*frames: list[int]) -> str:
    return f"score([0] * {20 - 2 * len(frames)} + {[pins for frame in frames for pins in frame]})"


def scored(name: str, score: str, when: str) -> Mistake:
    """A mistake in the score of one kind of frame, among the first nine."""
    edit = f"total += {score} if {when} else sum(scoring_balls(remaining))"
    return Mistake(name, {FRAME_SCORE: edit}, append=FRAME_BY_FRAME)


def one_pin_too_many(name: str, when: str) -> Mistake:
    """A mistake that lets the ball `at` some place take one more pin than is standing."""
    return Mistake(
        name,
        {
            "for pins in rolls:": "for at, pins in enumerate(rolls):",
            POSSIBLE: f"{POSSIBLE} + ({when})",
            "sum(fallen) == PINS": "sum(fallen) >= PINS",
            "fallen: list[int] = []": "fallen, tenth = [], len(frames_of(rolls, 9))",
        },
        append=FRAME_BY_FRAME,
    )


def every_frame() -> Iterator[str]:
    """Each way to play a frame, or to play it impossibly, at the start and as the tenth."""
    for frame in EVERY_FRAME + TOO_MANY_PINS:
        yield opening(frame, [3, 4])
        yield ending([10, *frame, 2][:3])
        yield ending([*frame, 3, 4][: 3 if sum(frame) == 10 else 2])
    for frame in EVERY_FRAME:  # As the tenth, with a bonus ball missing or not earned.
        yield ending(frame if sum(frame) == 10 else [*frame, 10 - sum(frame)])
    for pins in range(11):
        yield from (opening(mark, [pins, 0][: 1 if pins == 10 else 2]) for mark in ([10], [4, 6]))
        yield from map(ending, ([10, 10, pins], [4, 6, pins], [10, pins], [3, 4, pins]))
    for bad in BAD_BALLS:
        # A wrong solution may take the ball for a strike or a spare, and so expect another length.
        yield from (f"score({bad} + [0] * {misses})" for misses in (17, 18, 19))
        yield from (ending([*bad, *bonus]) for bonus in ([], [0], [0, 0]))


def every_place() -> Iterator[str]:
    """Each kind of frame in each place, and games of each length."""
    for before, frame in product(range(9), ([10], [4, 6], [5, 6], [-1, 5], [5, -1], [11, 0])):
        yield f"score([1] * {2 * before} + {frame} + [2] * {18 - 2 * before})"
    for pins, balls in product((0, 5, 10), range(25)):
        yield f"score([{pins}] * {balls})"


def generate(random: Random) -> Iterator[str]:
    for count in (1, 2, 3):
        yield from (opening(*frames) for frames in product(FRAMES[: 8 - count], repeat=count))
    yield from map(ending, TENTHS + IMPOSSIBLE_TENTHS)
    yield from (f"score([10] * 9 + {tenth})" for tenth in TENTHS + IMPOSSIBLE_TENTHS)
    yield from (f"score([5] * 18 + {tenth})" for tenth in TENTHS)
    yield from (ending(ninth, tenth) for ninth, tenth in product(FRAMES[:4], TENTHS))
    yield from every_frame()
    yield from every_place()
    for frame, bad in product(FRAMES[:4], ([5, 6], [1, 10], [11, -1], [-1, 5], [0, -1])):
        yield from (opening(frame, bad), opening(frame, [1, 2], bad), ending(frame, bad))
    for _ in range(30):
        frames = [random.choice(random.choice([EVERY_FRAME, FRAMES[:3]])) for _ in range(9)]
        yield f"score({[pins for frame in (*frames, random.choice(TENTHS)) for pins in frame]})"


exercise = Exercise(
    names=["score"],
    allows={"score": lambda rolls: list_of(int, list(rolls) if type(rolls) is tuple else rolls)},
    generate=generate,
    rules=[
        Rule(
            "A game in which every ball misses scores 0.",
            "Try twenty balls that take no pins.",
            ["score([0] * 20)"],
            [
                Mistake(
                    "a game is refused when its tenth frame has only two balls",
                    {EXTRA_BALLS: f"{EXTRA_BALLS} or len(tenth) == 2"},
                )
            ],
        ),
        Rule(
            "A frame that leaves pins standing scores the pins that fell.",
            "Try twenty balls that take one pin each, and then frames of nine pins.",
            ["score([1] * 20)", "score([4, 5] * 10)", opening([0, 5], [5, 2])],
            [
                scored(
                    "nine pins are enough for a spare",
                    "sum(remaining[:3])",
                    "sum(remaining[:2]) == 9",
                )
            ],
        ),
        Rule(
            "A spare is ten pins with two balls, and earns the next one ball.",
            "Try a spare before two scoring balls, and 0 then 10 before two scoring balls.",
            [opening([4, 6], [3, 0]), opening([4, 6], [3, 6]), opening([0, 10], [3, 4])],
            [
                scored(
                    "a spare earns the whole next frame",
                    "sum(frames_of(remaining, 2))",
                    "is_spare(remaining)",
                ),
                scored(
                    "0 then 10 is taken for a strike",
                    "sum(remaining[:4])",
                    "list(remaining[:2]) == [0, PINS]",
                ),
            ],
        ),
        Rule(
            "A strike ends its frame and earns the next two balls, even in different frames.",
            "Try a strike before two scoring frames, two strikes in a row, and one after a spare.",
            [
                opening([10], [3, 4]),
                opening([10], [0, 3]),
                opening([10], [3, 4], [2, 1]),
                opening([10], [10], [3, 4]),
                opening([5, 5], [10], [6, 0]),
            ],
            [
                scored(
                    "a strike earns the next two frames",
                    "sum(frames_of(remaining, 3))",
                    "is_strike(remaining)",
                ),
                scored(
                    "the first of two strikes earns only the second",
                    "2 * PINS",
                    "is_strike(remaining) and is_strike(remaining[1:])",
                ),
                scored(
                    "a spare before a strike loses its bonus",
                    "PINS",
                    "is_spare(remaining) and is_strike(remaining[2:])",
                ),
            ],
        ),
        Rule(
            "Bonus balls after the tenth frame count once, toward that frame.",
            "Try a spare in the tenth frame, one strike there, and then two strikes.",
            [
                ending([4, 6, 5]),
                ending([10, 3, 4]),
                ending([10, 10, 3]),
                ending([10], [10, 10, 3]),
                "score([5] * 21)",
                "score([10] * 12)",
            ],
            [
                Mistake(
                    "the tenth frame's last bonus ball is lost", {TENTH_SCORE: "sum(tenth[:2])"}
                ),
                Mistake(
                    "the bonus ball after a spare in the tenth frame is not counted",
                    {TENTH_SCORE: "(PINS if is_spare(tenth) else sum(tenth))"},
                ),
                Mistake(
                    "the second bonus ball counts only after a second strike",
                    {TENTH_SCORE: "sum(tenth[:2] if tenth[0] == PINS > tenth[1] else tenth)"},
                ),
                Mistake(
                    "the pins do not go back up for the second bonus ball",
                    {EXTRA_BALLS: f"{EXTRA_BALLS} or is_strike(tenth) and sum(tenth[1:]) > PINS"},
                ),
            ],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep the list in a variable, call the function, then look at the variable.",
            [call("score", [1] * 20)],
            [
                Mistake(
                    "the balls are taken out of the caller's list",
                    {"    return total +": "    rolls.clear()\n    return total +"},
                )
            ],
        ),
        Rule(
            "A ball of fewer than 0 pins, or of more than are standing, raises ValueError.",
            "Try -1 pins. Then 11: in a frame, in the tenth, and in one or two bonus balls.",
            [
                opening([-1, 1]),
                opening([11, 0]),
                opening([5, 6]),
                ending([5, 6]),
                ending([10, 5, 6]),
                ending([10, 6, 10]),
                ending([4, 6, 11]),
            ],
            [
                Mistake("a ball may take -1 pins", {POSSIBLE: "-1 <= pins <= standing"}),
                one_pin_too_many("an early frame may take 11 pins", "at < tenth"),
                one_pin_too_many(
                    "the tenth frame may take 11 pins", "at == tenth + 1 and fallen != []"
                ),
                one_pin_too_many(
                    "a strike's two bonus balls may take 11 of the same ten pins",
                    "at > tenth + 1 and fallen != []",
                ),
                one_pin_too_many("one bonus ball may take 11 pins", "at > tenth and fallen == []"),
            ],
        ),
        Rule(
            "Too few balls to finish the game, or a ball after its end, raises ValueError.",
            "Try nine frames, a missing bonus ball, and a ball too many with and without a bonus.",
            [
                "score([0] * 18)",
                "score([0] * 19)",
                "score([0] * 21)",
                "score([])",
                ending([4, 6]),
                ending([10, 3]),
                ending([4, 6, 1, 1]),
                ending([10, 3, 4, 1]),
            ],
            [
                Mistake("a game may have fewer than ten frames", {TOO_FEW: f"0 < {TOO_FEW}"}),
                Mistake(
                    "a game may stop before its bonus balls",
                    {TOO_FEW: f"{TOO_FEW} and needed == 2"},
                ),
                Mistake(
                    "any tenth frame may have a third ball", {EXTRA_BALLS: "len(remaining) > 3"}
                ),
                Mistake(
                    "balls after the bonus balls are ignored", {EXTRA_BALLS: f"{EXTRA_BALLS} == 2"}
                ),
            ],
        ),
    ],
)
