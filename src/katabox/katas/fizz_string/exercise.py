from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_letters

from katabox.exercise import Exercise, Mistake, Rule, every_call

STARTS, ENDS = 'text.startswith("f")', 'text.endswith("b")'
ANSWER = "fizz + buzz or text"


def strings(*texts: str) -> list[str]:
    return list(every_call("fizz_string", texts))


def generate(random: Random) -> Iterator[str]:
    for length in (1, 2, 3):
        yield from strings(*map("".join, product("fbaFB ", repeat=length)))
    for letter in ascii_letters:
        yield from strings(f"{letter}ox", f"{letter}ob", f"ca{letter}", f"fa{letter}")
    yield from strings("f\nb", "a\nf", "b\na", "a fib b", "Fizz", "Buzz")
    for first, last in product("fbxF1", "fbxB!\n"):
        middle = "".join(random.choices("abfz é", k=random.randint(2, 25)))
        yield from strings(first + middle + last)


exercise = Exercise(
    names=["fizz_string"],
    allows={"fizz_string": lambda text: isinstance(text, str)},
    generate=generate,
    rules=[
        Rule(
            "A string that starts with f gives Fizz.",
            "Try a word that starts with f.",
            strings("fox", "f"),
            [
                Mistake(
                    "a plain Fizz is followed by the rest of the string",
                    {ANSWER: f"fizz + text[1:] if fizz and not buzz else {ANSWER}"},
                )
            ],
        ),
        Rule(
            "A string that ends with b gives Buzz, however long or short it is.",
            "Try a short word and a long word that end with b, and a b on its own.",
            strings("cab", "climb", "b"),
            [
                Mistake(
                    "Buzz is for a b at the start, instead of the end", {"endswith": "startswith"}
                ),
                Mistake(
                    "Buzz is for a b as the third letter, instead of the last",
                    {ENDS: 'text[2:3] == "b"'},
                ),
                Mistake(
                    "a plain Buzz comes after the rest of the string",
                    {ANSWER: f"text[:-1] + buzz if buzz and not fizz else {ANSWER}"},
                ),
                Mistake(
                    "an f or a b on its own is too short to count",
                    {ANSWER: f"text if len(text) < 2 else {ANSWER}"},
                ),
            ],
        ),
        Rule(
            "A string that does both gives FizzBuzz.",
            "Try a word with an f at the start and a b at the end.",
            strings("fab", "fb"),
            [Mistake("FizzBuzz is never the answer", {ANSWER: "fizz or buzz or text"})],
        ),
        Rule(
            "Any other string comes back unchanged: the empty one, or one with f or b elsewhere.",
            "Try an f and a b in other places, and the shortest string there is.",
            strings("cat", "elf", "bat", "abc", "", "Hello there"),
            [
                Mistake(
                    "nothing is returned for other strings",
                    {ANSWER: "fizz + buzz or None"},
                ),
                Mistake("an f anywhere gives Fizz", {STARTS: '"f" in text'}),
                Mistake("a b anywhere gives Buzz", {ENDS: '"b" in text'}),
                Mistake("the empty string causes a crash", {STARTS: 'text[0] == "f"'}),
            ],
        ),
        Rule(
            "Case matters: only a small f and a small b count, and capitals stay capitals.",
            "Try each of the two letters as a capital.",
            strings("Fig", "DIB", "fiB"),
            [
                Mistake("a capital F at the start counts too", {'with("f")': 'with(("f", "F"))'}),
                Mistake("a capital B at the end counts too", {'with("b")': 'with(("b", "B"))'}),
                Mistake("other strings lose their capitals", {ANSWER: f"{ANSWER}.lower()"}),
                Mistake(
                    "capital F and B count too",
                    {'with("f")': 'with(("f", "F"))', 'with("b")': 'with(("b", "B"))'},
                    needs_test=False,
                ),
            ],
        ),
    ],
)
