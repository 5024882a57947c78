from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, list_of

FRAMES = ([10], [0, 10], [4, 6], [3, 4], [0, 0], [9, 0])
TENTHS = (
    *([10, *bonus] for bonus in ([10, 10], [10, 3], [3, 7], [3, 4], [0, 10], [0, 0])),
    *([*spare, bonus] for spare in ([0, 10], [4, 6]) for bonus in (0, 5, 10)),
    [3, 4],
    [0, 0],
)
IMPOSSIBLE_TENTHS: tuple[list[int], ...] = (
    *([10], [10, 10], [10, 3], [4, 6], [3], [], [3, 4, 1], [3, 4, 0], [4, 6, 1, 0]),
    *([10, 10, 10, 0], [10, 5, 6], [10, 6, 10], [10, 11, 0], [10, 10, 11], [4, 6, 11]),
    *([4, 6, -1], [10, -1, 3], [10, 10, -1], [5, 6], [5, 6, 1], [-1, 3]),
)
IS_SPARE = "len(frame) == 2 and sum(frame) == PINS"
NEXT_FRAME = "PINS + sum(frames[len(scores) + 1][:2])"


def opening(*frames: list[int]) -> str:
    """A game that starts with these frames, and is all misses after that."""
    return f"score({[pins for frame in frames for pins in frame]} + [0] * {20 - 2 * len(frames)})"


def ending(*frames: list[int]) -> str:
    return f"score([0] * {20 - 2 * len(frames)} + {[pins for frame in frames for pins in frame]})"


def scored(name: str, score: str, when: str) -> Mistake:
    return Mistake(name, {"append(sum(counted))": f"append({score} if {when} else sum(counted))"})


def generate(random: Random) -> Iterator[str]:
    for count in (1, 2, 3):
        yield from (opening(*frames) for frames in product(FRAMES[: 8 - count], repeat=count))
    yield from map(ending, TENTHS + IMPOSSIBLE_TENTHS)
    yield from (f"score([10] * 9 + {tenth})" for tenth in TENTHS + IMPOSSIBLE_TENTHS)
    yield from (f"score([5] * 18 + {tenth})" for tenth in TENTHS)
    yield from (ending(ninth, tenth) for ninth, tenth in product(FRAMES[:4], TENTHS))
    yield from (opening([10], [1, 2], bad) for bad in ([5, 6], [1, 10], [11, -1], [-1, 5], [0, -1]))
    yield from (ending(bad, [0, 0]) for bad in ([9, 2], [0, 11]))
    for _ in range(40):
        firsts = random.choices([*range(11), 10, 10], k=9)
        frames = [
            [10] if a == 10 else [a, random.choice([10 - a, random.randint(0, 10 - a)])]
            for a in firsts
        ]
        yield f"score({[pins for frame in (*frames, random.choice(TENTHS)) for pins in frame]})"


exercise = Exercise(
    names=["score"],
    allows={"score": lambda rolls: list_of(int, list(rolls) if type(rolls) is tuple else rolls)},
    generate=generate,
    rules=[
        Rule(
            "A spare is ten pins with two balls, and earns the next one ball, whatever that is.",
            "Try a spare before two scoring balls, a spare before a strike, and 0 then 10.",
            [
                opening([4, 6], [3, 6]),
                opening([0, 10], [3, 4]),
                opening([5, 5], [10], [6, 0]),
                opening([0, 5], [5, 2]),
            ],
            [
                scored("a spare earns the whole next frame", NEXT_FRAME, IS_SPARE),
                scored(
                    "0 then 10 is taken for a strike", "sum(rolls[start:][:4])", "frame == [0, 10]"
                ),
                scored(
                    "a spare before a strike loses its bonus",
                    "PINS",
                    f"{IS_SPARE} and counted[2] == PINS",
                ),
            ],
        ),
        Rule(
            "A strike earns the next two balls, even when they are in different frames.",
            "Try a strike before two scoring frames, and two strikes in a row.",
            [opening([10], [3, 4], [2, 1]), opening([10], [10], [3, 4]), opening([10], [0, 3])],
            [
                scored(
                    "a strike earns the next two frames",
                    "sum(map(sum, frames[len(scores) :][:3]))",
                    "frame == [PINS]",
                ),
                scored(
                    "the first of two strikes earns only the second", NEXT_FRAME, "frame == [PINS]"
                ),
            ],
        ),
        Rule(
            "Bonus balls after the tenth frame count once, toward that frame.",
            "Try a spare in the tenth frame, and a strike there.",
            [ending([4, 6, 5]), ending([10, 3, 4]), ending([10], [10, 10, 3])],
            [
                scored(
                    "the tenth frame's last bonus ball is lost", "sum(frame[:2])", "len(frame) == 3"
                )
            ],
        ),
        Rule(
            "A game that cannot have happened raises ValueError.",
            "Try too many pins in a frame or in the bonus balls, too few balls, and too many.",
            [
                opening([5, 6]),
                opening([-1, 1]),
                ending([10, 6, 10]),
                "score([0] * 19)",
                "score([0] * 21)",
                "score([])",
            ],
        ),
    ],
)
