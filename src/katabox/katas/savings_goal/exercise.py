from collections.abc import Iterator
from itertools import accumulate, product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call

GOING_ON, ADDING, COUNTING = "while saved < goal", "saved += amount", "weeks += 1"


def typing(*numbers: int) -> str:
    return call("run", *map(str, numbers))


def ends_at_the_goal(*lines: object) -> bool:
    goal, *amounts = numbers = [int(str(line)) for line in lines]
    *earlier, last = accumulate(amounts, initial=0)
    return min(numbers) >= 0 and last >= goal and all(saved < goal for saved in earlier)


def generate(random: Random) -> Iterator[str]:
    for goal, weeks in product(range(6), range(4)):
        fitting = (a for a in product(range(5), repeat=weeks) if ends_at_the_goal(goal, *a))
        yield from (typing(goal, *amounts) for amounts in fitting)
    for _ in range(30):
        goal = random.randrange(10, 500)
        amounts: list[int] = []
        while sum(amounts) < goal:
            amounts.append(random.randrange(60))
        yield typing(goal, *amounts)


exercise = Exercise(
    names=["run"],
    allows={"run": ends_at_the_goal},
    generate=generate,
    inputs=["The goal and the amounts are whole numbers from 0 upward, and end at the goal."],
    rules=[
        Rule(
            "What is left over is all the savings added up, minus the goal.",
            "Try a goal that takes two weeks, with something left over.",
            [typing(5, 20), typing(10, 7, 6)],
            [
                Mistake(
                    "what is left over forgets all but the last week's savings",
                    {"saved - goal": "amount - goal if weeks else 0"},
                )
            ],
        ),
        Rule(
            "It goes on asking, and adding up, for as many weeks as it takes.",
            "Try a goal that takes four weeks or more, with a different amount in each.",
            [typing(10, 4, 3, 5), typing(20, 1, 2, 3, 4, 15)],
            [
                Mistake(
                    "a goal that needs a fourth week is given up",
                    {GOING_ON: f"{GOING_ON} and weeks < 3"},
                ),
                Mistake(
                    "each week replaces the savings", {ADDING: "saved = amount"}, needs_test=False
                ),
            ],
        ),
        Rule(
            "It stops as soon as the savings reach the goal, and no sooner.",
            "Try savings that meet the goal exactly, and savings that are 1 short on the way.",
            [typing(10, 4, 6), typing(10, 9, 5)],
            [
                Mistake(
                    "a week that brings the savings to exactly the goal is not the last",
                    {GOING_ON: "while goal > 0 and saved <= goal"},
                ),
                Mistake(
                    "savings that are 1 short of the goal are enough", {GOING_ON: f"{GOING_ON} - 1"}
                ),
            ],
        ),
        Rule(
            "A week in which nothing was saved is still a week.",
            "Try an amount of 0 before the goal is reached.",
            [typing(5, 2, 0, 4), typing(3, 0, 8)],
            [
                Mistake(
                    "a week with nothing saved is not counted",
                    {COUNTING: f"if amount > 0: {COUNTING}"},
                ),
                Mistake(
                    "a week with nothing saved ends the program",
                    {COUNTING: f"{COUNTING}\n    if amount == 0: break"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "A goal of 0 is reached at once, so no amount is asked for.",
            "Try a goal of 0, and type nothing after it.",
            [typing(0)],
            [Mistake("a goal of 0 still takes one week", {GOING_ON: f"{GOING_ON} or weeks == 0"})],
        ),
    ],
)
