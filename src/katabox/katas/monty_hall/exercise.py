from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

DOORS = (1, 2, 3)
GOATS = "door != car and door != pick]"
OUTCOME = "return final_door == car"
HOST = "if opened not in goat_doors(car, pick):"
STAYS, SWITCHES = "wins(car, pick, opened, switch=False)", "wins(car, pick, opened, switch=True)"
COUNTS = "Results(games, stay_wins, switch_wins)"


def in_wins_alone(old: str, new: str) -> dict[str, str]:
    """A learner's `simulate` may not use `wins`, so a test of the one says nothing of the other."""
    return {old: new, STAYS: "pick == car", SWITCHES: "other_closed_door(pick, opened) == car"}


def ignoring_the_seed(name: str, when: str) -> Mistake:
    """Two runs in a row always differ, so that luck never decides whether a test catches this."""
    return Mistake(
        name,
        append=f"""
            from itertools import count

            def simulate(games=10_000, seed=None, play=simulate, seeds=count(), latest={{}}):
                if not ({when}):
                    return play(games, seed)
                results = play(games, next(seeds))
                while results == latest.get((games, seed)):
                    results = play(games, next(seeds))
                latest[games, seed] = results
                return results
        """,
    )


def repeats(wins: str, seed: int) -> str:
    return f"len({{simulate(30, {seed}).{wins} for _ in range(10)}})  # one seed, one result"


def one_game(wins: str) -> str:
    return f"sorted({{simulate(1, seed).{wins} for seed in range(60)}})  # it is won or lost"


def generate(random: Random) -> Iterator[str]:
    yield from every_call("goat_doors", DOORS, DOORS)
    yield from every_call("wins", DOORS, DOORS, DOORS, (False, True))
    yield from (f"simulate({games}, 1).games" for games in range(-2, 5))
    for wins in ("stay_wins", "switch_wins"):
        yield f"isinstance(simulate(10, 1).{wins}, int)"
        yield f"len({{simulate(30).{wins} for _ in range(12)}}) > 1  # with no seed, runs differ"
    yield repeats("switch_wins", 0)
    yield repeats("stay_wins", random.randrange(-1000, 0))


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
            ["goat_doors(2, 3)", "goat_doors(3, 1)", "goat_doors(2, 2)"],
            [
                Mistake(
                    "after a wrong pick, the host may open the car's door", {GOATS: "door != pick]"}
                ),
                Mistake(
                    "after a wrong pick, the host may open the picked door", {GOATS: "door != car]"}
                ),
                Mistake(
                    "`goat_doors` gives a lone door as a number, not in a list",
                    {
                        HOST: "if opened not in listed(car, pick):",
                        "choice(goat_doors(": "choice(listed(",
                    },
                    append="""
                        listed = goat_doors

                        def goat_doors(car, pick):
                            doors = listed(car, pick)
                            return doors if len(doors) == 2 else doors[0]
                    """,
                ),
                Mistake(
                    "`goat_doors` gives only one door when there are two",
                    {GOATS: f"{GOATS}[:1]", HOST: "if opened in (car, pick):"},
                ),
            ],
        ),
        Rule(
            "A player who stays wins when the car is behind the picked door.",
            "Try staying after a right first pick, and after a wrong one.",
            ["wins(1, 1, 2, False)", "wins(3, 1, 2, False)"],
            [
                Mistake(
                    "`wins` says that staying always wins",
                    in_wins_alone(OUTCOME, f"{OUTCOME} or not switch"),
                ),
            ],
        ),
        Rule(
            "Switching means taking the door that is neither picked nor opened.",
            "Try switching after a wrong first pick, and after a right one.",
            ["wins(3, 1, 2, True)", "wins(1, 1, 2, True)"],
            [
                Mistake(
                    "`wins` switches to the opened door, so switching never wins",
                    in_wins_alone("other_closed_door(pick, opened) if", "opened if"),
                ),
                Mistake(
                    "`wins` says that switching always wins",
                    in_wins_alone(OUTCOME, f"{OUTCOME} or switch"),
                ),
            ],
        ),
        Rule(
            "The simulation really plays `games` games with each strategy, with the car and the "
            "pick placed at random.",
            "Play many games and check that the wins lie in a wide band. Then play just one.",
            [
                "simulate(5, 1).games",
                # The limits are six standard deviations out: luck breaks them twice in a billion.
                """
                results = simulate(1200, 1)
                302 < results.stay_wins < 498  # staying wins about one game in three
                702 < results.switch_wins < 898  # switching wins about two in three
                """,
                one_game("stay_wins"),
                one_game("switch_wins"),
                "len({simulate(30, seed).stay_wins for seed in range(12)}) > 1  # seeds differ",
                """
                results = simulate()
                results.games
                3050 < results.stay_wins < 3617  # staying wins about one game in three
                6383 < results.switch_wins < 6950  # switching wins about two in three
                """,
            ],
            [
                Mistake(
                    "`games` adds the games of the two strategies together",
                    {COUNTS: "Results(2 * games, stay_wins, switch_wins)"},
                ),
                Mistake(
                    "no game is played, so every seed gives the same counts",
                    {COUNTS: "Results(games, games // 3, games - games // 3)"},
                ),
                Mistake(
                    "the simulated player who stays wins half of the games",
                    {STAYS: "random.random() < 0.5"},
                ),
                Mistake(
                    "the simulated player who switches wins half of the games",
                    {SWITCHES: "random.random() < 0.5"},
                ),
            ],
        ),
        Rule(
            "The same seed repeats the result, and 0 is a seed like any other.",
            "Run the simulation twice with one seed, and compare the wins. Try 0 as the seed.",
            [repeats("switch_wins", 5), repeats("stay_wins", 0)],
            [
                ignoring_the_seed("the seed is ignored", "seed is not None"),
                ignoring_the_seed("a seed of 0 is taken for no seed", "seed == 0"),
            ],
        ),
        Rule(
            "A door that the host could not have opened raises ValueError.",
            "Inside `with pytest.raises(ValueError):`, open the car's door, then the picked one.",
            ["wins(1, 2, 1, True)", "wins(1, 2, 2, False)", "wins(1, 1, 1, True)"],
            [
                Mistake(
                    "after a wrong pick, `wins` accepts that the car's door was opened",
                    {HOST: "if opened == pick:"},
                ),
                Mistake(
                    "after a wrong pick, `wins` accepts that the picked door was opened",
                    {HOST: "if opened == car:", "(door,) =": "(door, *_) ="},
                ),
            ],
        ),
        Rule(
            "Fewer than one game raises ValueError.",
            "Try both sides of the limit: no games, and one game.",
            ["simulate(0)", "simulate(-1)", "simulate(1, 1).games"],
            [
                Mistake("a simulation of no games is accepted", {"games < 1": "games < 0"}),
                Mistake("a negative number of games is accepted", {"games < 1": "games == 0"}),
                Mistake("a simulation of one game is refused", {"games < 1": "games <= 1"}),
            ],
        ),
    ],
)
