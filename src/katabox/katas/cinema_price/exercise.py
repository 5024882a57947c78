from katabox.exercise import Exercise, Mistake, Rule, every_call

CHILD, YOUTH, ADULT = "age < 5", "age < 18", "age < 65"


def ages(*values: int) -> list[str]:
    return list(every_call("run", map(str, values)))


exercise = Exercise(
    names=["run"],
    allows={"run": lambda *lines: len(lines) == 1 and str(lines[0]).isdecimal()},
    generate=lambda random: ages(*range(121)),
    inputs=["The age is a whole number from 0 upward."],
    rules=[
        Rule(
            "A child under 5 goes free, and so does a baby of 0.",
            "Try the youngest age and the oldest age that go free.",
            ages(2, 4, 0),
            [
                Mistake("a child of 4 has to pay", {CHILD: "age < 4"}),
                Mistake("a baby of 0 has to pay", {CHILD: "0 < age < 5"}),
            ],
        ),
        Rule(
            "From 5 to 17, the price is 6.",
            "Try the first age and the last age that pay 6.",
            ages(10, 5, 17),
            [
                Mistake("a child of 5 goes free", {CHILD: "age <= 5"}),
                Mistake("someone of 17 pays 10", {YOUTH: "age < 17"}),
            ],
        ),
        Rule(
            "From 18 to 64, the price is 10.",
            "Try the first age and the last age that pay 10.",
            ages(30, 18, 64),
            [
                Mistake("someone of 18 pays 6", {YOUTH: "age <= 18"}),
                Mistake("someone of 64 pays 7", {ADULT: "age < 64"}),
            ],
        ),
        Rule(
            "From 65 upward, the price is 7.",
            "Try the first age that pays 7, and a much greater one.",
            ages(70, 65, 100),
            [
                Mistake("someone of 65 pays 10", {ADULT: "age <= 65"}),
                Mistake("someone over 65 pays 10", {ADULT: "age != 65"}),
            ],
        ),
    ],
)
