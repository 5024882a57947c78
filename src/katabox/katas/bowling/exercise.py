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


def opening(*frames: list[int]) -> str:
    """A game that starts with these frames, and is all misses after that."""
    return f"score({[pins for frame in frames for pins in frame]} + [0] * {20 - 2 * len(frames)})"


def ending(*frames: list[int]) -> str:
    return f"score([0] * {20 - 2 * len(frames)} + {[pins for frame in frames for pins in frame]})"


def scored(name: str, score: str, when: str) -> Mistake:
    """A mistake in the score of one kind of frame, among the first nine."""
    edit = f"if {when}:\n            total += {score}\n        else:\n            {FRAME_SCORE}"
    return Mistake(name, {FRAME_SCORE: edit})


def refusing(name: str, when: str) -> Mistake:
    """A mistake that takes one kind of tenth frame for impossible."""
    return Mistake(name, {EXTRA_BALLS: f"{EXTRA_BALLS} or {when}"})


def allowing(name: str, most: str, when: str) -> Mistake:
    """A mistake that lets some ball take too many pins. The tenth frame has the tenth rack."""
    return Mistake(
        name,
        {
            "fallen: list[int] = []": "fallen: list[int] = []\n    rack = 1",
            POSSIBLE: f"0 <= pins <= ({most} if {when} else standing)",
            "sum(fallen) == PINS": "sum(fallen) >= PINS",
            "fallen = []  #": "fallen, rack = [], rack + 1  #",
        },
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
                refusing(
                    "a game is refused when its tenth frame has only two balls", "len(tenth) == 2"
                )
            ],
        ),
        Rule(
            "A frame that leaves pins standing scores the pins that fell.",
            "Try twenty balls that take one pin each, and then frames of nine pins.",
            ["score([1] * 20)", "score([4, 5] * 10)", opening([0, 5], [5, 2])],
            [
                scored(
                    "a frame of nine pins earns the next ball, as a spare does",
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
                    "a spare earns both balls of the next frame",
                    "sum(remaining[:4])",
                    "is_spare(remaining) and not is_strike(remaining[2:])",
                ),
                scored(
                    "before the tenth frame, 0 then 10 earns two balls, as a strike does",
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
                    "a strike earns all four balls of the next two frames, if neither is a strike",
                    "sum(remaining[:5])",
                    "is_strike(remaining) and len(remaining) > 4 "
                    "and not is_strike(remaining[1:]) and not is_strike(remaining[3:])",
                ),
                scored(
                    "before the tenth frame, the first of two strikes earns only the second",
                    "2 * PINS",
                    "is_strike(remaining) and is_strike(remaining[1:])",
                ),
                scored(
                    "a spare loses its bonus when the next frame is a strike",
                    "PINS",
                    "is_spare(remaining) and is_strike(remaining[2:])",
                ),
            ],
        ),
        Rule(
            "Bonus balls after the tenth frame count once, toward that frame, whatever they take.",
            "In the tenth frame, try a spare and then a strike, two strikes and a few pins, and "
            "0 then 10, both first and as bonus balls. Try a strike in the ninth too.",
            [
                ending([4, 6, 5]),
                ending([0, 10, 10]),
                ending([10, 3, 4]),
                ending([10, 0, 10]),
                ending([10, 10, 3]),
                ending([10], [10, 10, 3]),
                "score([5] * 21)",
                "score([10] * 12)",
            ],
            [
                Mistake(
                    "the tenth frame's last bonus ball is lost",
                    {TENTH_SCORE: "sum(tenth[:2])"},
                    needs_test=False,
                ),
                Mistake(
                    "the bonus ball after a spare in the tenth frame is not counted",
                    {TENTH_SCORE: "(PINS if is_spare(tenth) else sum(tenth))"},
                    needs_test=False,
                ),
                Mistake(
                    "the second bonus ball counts only after a second strike",
                    {TENTH_SCORE: "sum(tenth[:2] if tenth[0] == PINS > tenth[1] else tenth)"},
                    needs_test=False,
                ),
                refusing(
                    "a spare in the tenth frame is refused when its bonus ball is a strike",
                    "is_spare(tenth) and is_strike(tenth[2:])",
                ),
                refusing(
                    "0 then 10 in the tenth frame is refused, for lack of a second bonus ball",
                    "tenth[0] == 0 and tenth[1] == PINS",
                ),
                refusing(
                    "a strike in the tenth frame is refused when its bonus balls are 0 then 10",
                    "list(tenth) == [PINS, 0, PINS]",
                ),
                Mistake(
                    "after two strikes in the tenth frame, a last ball of 1 to 9 counts twice",
                    {
                        TENTH_SCORE: f"{TENTH_SCORE} + "
                        "(tenth[2] % PINS if sum(tenth[:2]) == 2 * PINS else 0)"
                    },
                ),
                Mistake(
                    "a strike in the ninth frame earns only one ball",
                    {
                        "for _ in range(FRAMES - 1)": "for frame in range(1, FRAMES)",
                        FRAME_SCORE: f"{FRAME_SCORE}"
                        "\n        if frame == 9 and is_strike(remaining):"
                        "\n            total -= remaining[2]",
                    },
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
                allowing(
                    "the two balls of an early frame may take 11 pins between them",
                    "standing + 1",
                    "fallen and rack < FRAMES",
                ),
                allowing(
                    "the first two balls of the tenth frame may take 11 pins between them",
                    "standing + 1",
                    "fallen and rack == FRAMES",
                ),
                allowing(
                    "a strike's two bonus balls may take 11 of the same ten pins",
                    "standing + 1",
                    "fallen and rack > FRAMES",
                ),
                allowing(
                    "the second of a strike's bonus balls may take 10 when fewer are standing",
                    "PINS",
                    "fallen and pins == PINS and rack > FRAMES",
                ),
                allowing(
                    "a last bonus ball may take 11 pins when all ten are standing",
                    "PINS + 1",
                    "not fallen and rack > FRAMES",
                ),
            ],
        ),
        Rule(
            "Too few balls to finish the game, or a ball after its end, raises ValueError.",
            "Try no balls, nine frames, half a tenth, a missing bonus ball, and a ball too many "
            "with and without a bonus.",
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
                Mistake(
                    "a game may stop before the tenth frame, if no bonus is owed",
                    {TOO_FEW: f"0 < {TOO_FEW}"},
                ),
                Mistake(
                    "a game with no balls at all scores 0",
                    {"total = 0": "if not rolls: return 0\n    total = 0"},
                ),
                Mistake(
                    "a game may stop after one ball of the tenth frame, if no bonus is owed",
                    {TOO_FEW: f"{TOO_FEW} and (needed == 3 or not rolls)"},
                ),
                Mistake(
                    "a game may stop before its bonus balls",
                    {TOO_FEW: f"{TOO_FEW} and needed == 2"},
                ),
                Mistake(
                    "any tenth frame may have a third ball", {EXTRA_BALLS: "len(remaining) > 3"}
                ),
                Mistake(
                    "balls after the bonus balls are ignored",
                    {
                        "    check_pins(rolls)\n": "",
                        f"if {EXTRA_BALLS}": "used = len(rolls) - len(remaining) + len(tenth)"
                        "\n    check_pins(rolls[:used])"
                        f"\n    if {EXTRA_BALLS} == 2",
                    },
                ),
            ],
        ),
    ],
)
