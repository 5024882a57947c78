from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

DOORS = (1, 2, 3)
GOATS = "[door for door in DOORS if door not in (car, pick)]"


def fair_odds(seed: int) -> str:
    """The limits are six standard deviations out: luck breaks them twice in a billion runs."""
    return f"""
        results = simulate(3000, {seed})
        results.games
        845 < results.stay_wins < 1155  # staying wins about one game in three
        1845 < results.switch_wins < 2155  # switching wins about two in three
    """


def generate(random: Random) -> Iterator[str]:
    yield from every_call("goat_doors", DOORS, DOORS)
    yield from every_call("wins", DOORS, DOORS, DOORS, (False, True))
    yield fair_odds(random.randrange(1000))
    yield "simulate().games"
    for wins in ("stay_wins", "switch_wins"):
        yield f"isinstance(simulate(10, 1).{wins}, int)"
        yield f"sorted({{simulate(1, seed).{wins} for seed in range(80)}})  # it is won or lost"
        yield f"len({{simulate(60).{wins} for _ in range(12)}}) > 1  # with no seed, runs differ"


def doors(*values: int) -> bool:
    return integers(*values) and set(values) <= set(DOORS)


exercise = Exercise(
    names=["goat_doors", "wins", "simulate"],
    allows={
        "goat_doors": doors,
        "wins": lambda car, pick, opened, switch: doors(car, pick, opened) and type(switch) is bool,
        "simulate": lambda games, seed: integers(games) and (seed is None or integers(seed)),
    },
    several_answers={"simulate": lambda games, seed: games >= 1},
    generate=generate,
    rules=[
        Rule(
            "The host may open any door that is neither the car's nor the picked one.",
            "Try a pick that is not the car, and a pick that is.",
            ["goat_doors(2, 3)", "goat_doors(2, 2)", "wins(1, 2, 1, True)", "wins(1, 2, 2, False)"],
            [
                Mistake(
                    "the host may open the car's door", {GOATS: GOATS.replace("car, pick", "pick,")}
                ),
                Mistake(
                    "the host may open the picked door", {GOATS: GOATS.replace("car, pick", "car,")}
                ),
                Mistake("only one door is offered when there are two", {GOATS: f"{GOATS}[:1]"}),
            ],
        ),
        Rule(
            "Switching means taking the door that is neither picked nor opened.",
            "Try staying and switching, after a right first pick and after a wrong one.",
            [*every_call("wins", (3, 1), [1], [2], (True, False))],
            [Mistake("the player switches to the opened door", {"(other_door if": "(opened if"})],
        ),
        Rule(
            "The games are really played at random, and the same seed repeats the result.",
            "Run the simulation twice with one seed, and compare the wins.",
            [
                "len({simulate(300, 0).stay_wins for _ in range(6)})  # one seed, one result",
                "len({simulate(300, 5).switch_wins for _ in range(6)})  # one seed, one result",
                "len({simulate(60, seed).stay_wins for seed in range(12)}) > 1  # seeds differ",
                fair_odds(1),
                "simulate(0)",
                "simulate(-1)",
            ],
            [Mistake("the seed is ignored", {"Random(seed)": "Random()"})],
        ),
    ],
)
