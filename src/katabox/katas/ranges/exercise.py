from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import isfinite
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, integers

INSIDE = "self.start <= number < self.stop"
RESULT = "return type(self)(start, stop if start < stop else start)"


def cases_for(kind: str, ends: Sequence[float], points: Sequence[float]) -> Iterator[str]:
    pairs = list(combinations_with_replacement(sorted(ends), 2))
    for pair in pairs:
        yield from (f"{kind}{pair}.{fact}" for fact in ("is_empty", "start", "stop"))
        yield from (f"{point} in {kind}{pair}" for point in points)
        yield f"{kind}{pair[::-1]}.is_empty"
    for one, other in product(pairs, pairs):
        has_overlap = max(one[0], other[0]) < min(one[1], other[1])
        facts = ("is_empty", "start", "stop") if has_overlap else ("is_empty",)
        looks = "\n".join(f"both.{fact}" for fact in facts)
        yield f"both = {kind}{one}.intersection({kind}{other})\n{looks}"
        if one <= other:
            yield from (f"{kind}{one} {sign} {kind}{other}" for sign in ("==", "!="))


def generate(random: Random) -> Iterator[str]:
    yield from cases_for("Range", (-2, 0, 1, 4), range(-3, 6))
    points = (-1.6, -1.5, -1e-12, 0.0, 0.123, 0.249999999999, 0.25, 1.0, 2.75, 3.0)
    yield from cases_for("FloatRange", (-1.5, 0.0, 0.25, 2.75), points)
    low, high = sorted(random.sample(range(100, 5000), 2))
    yield from cases_for("Range", (low, high), (low - 1, low, high - 1, high))
    yield from cases_for("FloatRange", (low / 7, high / 7), (low / 7, high / 7, (low + high) / 14))
    for kind, end, equal_end in [("Range", 999, "int('999')"), ("FloatRange", 0.5, "float('0.5')")]:
        yield f"{kind}({end}, {equal_end}).is_empty"
        yield f"{kind}({-end}, {end}) == {kind}({-end}, {equal_end})"
    yield from cases_for("FloatRange", (1.0, 1.000000000001), (1.0,))


def finite(*values: float) -> bool:
    return all(isfinite(value) and not isinstance(value, bool) for value in values)


def unchanged_by_intersection(one: str, other: str) -> str:
    return f"""
        one, other = {one}, {other}
        both = one.intersection(other)
        one == {one}
        other == {other}
        type(both) is type(one)
    """


exercise = Exercise(
    names=["Range", "FloatRange"],
    allows={
        "Range": integers,
        "Range.__contains__": integers,
        "Range.intersection": lambda other: type(other).__name__ == "Range",
        "FloatRange": finite,
        "FloatRange.__contains__": finite,
        "FloatRange.intersection": lambda other: type(other).__name__ == "FloatRange",
    },
    generate=generate,
    rules=[
        Rule(
            "A range holds its start and every number up to its stop, but not the stop.",
            "Try both ends. For floats, try a number with several decimals too.",
            [
                "3 in Range(1, 3)",
                "1 in Range(1, 3)",
                "0 in Range(1, 3)",
                "1.5 in FloatRange(0.5, 1.5)",
                "0.123 in FloatRange(0.0, 1.0)",
            ],
            [
                Mistake("the stop is included", {INSIDE: "self.start <= number <= self.stop"}),
                Mistake(
                    "a FloatRange holds only steps of 0.1",
                    append="""
                        def stepped(self, number):
                            return self.start <= number < self.stop and number == round(number, 1)

                        FloatRange.__contains__ = stepped
                    """,
                ),
            ],
        ),
        Rule(
            "An intersection holds just the numbers that are in both ranges, which may be none.",
            "Try ranges that only touch, and one range wholly inside the other, both ways round.",
            [
                "Range(0, 2).intersection(Range(2, 4)).is_empty",
                "Range(2, 3).intersection(Range(0, 9)) == Range(2, 3)",
                "Range(0, 9).intersection(Range(2, 3)) == Range(2, 3)",
                "Range(0, 1).intersection(Range(5, 9)).is_empty",
                "FloatRange(0.0, 1.5).intersection(FloatRange(0.5, 2.0)) == FloatRange(0.5, 1.5)",
                unchanged_by_intersection("Range(0, 4)", "Range(2, 6)"),
                unchanged_by_intersection("FloatRange(0.0, 4.0)", "FloatRange(2.0, 6.0)"),
            ],
            [
                Mistake(
                    "ranges that touch meet in a point",
                    {
                        RESULT: "if start == stop and not (self.is_empty or other.is_empty):\n"
                        f"            stop += 1\n        {RESULT}"
                    },
                ),
                Mistake(
                    "a range wholly inside the other is missed",
                    {
                        RESULT: "if (self.start - other.start) * (self.stop - other.stop) < 0:\n"
                        f"            stop = start\n        {RESULT}"
                    },
                ),
            ],
        ),
        Rule(
            "Ranges are equal when they hold the same numbers, and none runs backward.",
            "Try two different empty ranges, and a start that is greater than the stop.",
            [
                "Range(1, 1) == Range(5, 5)",
                "Range(1, 2) == Range(1, 3)",
                "Range(2, 1)",
                "FloatRange(2.0, 1.5)",
            ],
        ),
    ],
)
