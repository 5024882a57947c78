from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call

ANSWER = "fizz + buzz or text"


def generate(random: Random) -> Iterator[str]:
    for length in (1, 2, 3):
        yield from every_call("fizz_string", map("".join, product("fbaFB ", repeat=length)))
    for first, last in product("fbxF1", "fbxB!\n"):
        middle = "".join(random.choices("abfz é", k=random.randint(2, 25)))
        yield call("fizz_string", first + middle + last)


exercise = Exercise(
    names=["fizz_string"],
    allows={"fizz_string": lambda text: isinstance(text, str)},
    generate=generate,
    rules=[
        Rule(
            "Fizz is for an f at the start, Buzz for a b at the end, and FizzBuzz for both.",
            "Try each letter at the right end, at the wrong end, and both together.",
            [*every_call("fizz_string", ["fb", "cab", "fox", "bat", "elf", "f", "b"])],
            [
                Mistake("FizzBuzz is never the answer", {ANSWER: "fizz or buzz or text"}),
                Mistake("Buzz is for a b at the start", {"endswith": "startswith"}),
            ],
        ),
        Rule(
            "Any other string comes back unchanged, even the empty one.",
            "Try a string with neither letter, and the shortest string there is.",
            [*every_call("fizz_string", ["abc", "", "Hello there"])],
            [
                Mistake(
                    "nothing is returned for other strings",
                    {ANSWER: "fizz + buzz or (None if text else text)"},
                ),
                Mistake("the empty string causes a crash", {'.startswith("f")': '[0] == "f"'}),
            ],
        ),
        Rule(
            "Case matters: only a small f and a small b count.",
            "Try the letters as capitals.",
            [*every_call("fizz_string", ["Fig", "DIB", "fiB"])],
            [
                Mistake(
                    "capital F and B count too",
                    {'with("f")': 'with(("f", "F"))', 'with("b")': 'with(("b", "B"))'},
                )
            ],
        ),
    ],
)
