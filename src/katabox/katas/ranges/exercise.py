from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import isfinite
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, integers

ENDS = {"Range": 'Range(5, 10)\n    """\n', "FloatRange": 'True\n    """\n'}
HOLDS, INSIDE = "holds(number)", "self.start <= number < self.stop"
SAME_START, SAME_STOP = "self.start == other.start", "self.stop == other.stop"
BOTH_HOLD = "not (self.is_empty or other.is_empty)"
RESULT = "type(self)(start, stop)"
UNION = "type(self)(min(self.start, other.start), max(self.stop, other.stop))"
APART = "if stop < start:"


def in_both(*cases: str) -> list[str]:
    """Return cases about Range, and then the same about FloatRange, with 4 turned into 4.5."""
    halves = str.maketrans({digit: f"{digit}.5" for digit in "0123456789"})
    return [*cases, *(case.replace("Range", "FloatRange").translate(halves) for case in cases)]


def in_each(name: str, method: str, old: str, new: str) -> list[Mistake]:
    """Learners write the two classes apart, so either may hold a mistake that the other lacks.

    `old` becomes a call of `method`, which each class defines, and one of them as `new`.
    """
    heading = f"\n    def {method.replace('(', '(self, ')}:\n        return "
    return [
        Mistake(
            name.format(kind),
            {old: f"self.{method}"}
            | {
                end: end + heading + (new if each == kind else old) + "\n"
                for each, end in ENDS.items()
            },
        )
        for kind in ENDS
    ]


def cases_for(kind: str, ends: Sequence[float], points: Sequence[float]) -> Iterator[str]:
    """Four ends are enough for every way in which two ranges can lie."""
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
        yield f"{kind}{one} == {kind}{other}"
        if one <= other:
            yield f"{kind}{one} != {kind}{other}"


def generate(random: Random) -> Iterator[str]:
    yield from cases_for("Range", (-2, 0, 1, 4), range(-3, 6))
    points = (-1.6, -1.5, -1e-12, 0.0, 0.123, 0.249999999999, 0.25, 1.0, 2.75, 3.0)
    yield from cases_for("FloatRange", (-1.5, 0.0, 0.25, 2.75), points)
    low, high = sorted(random.sample(range(100, 5000), 2))
    yield from cases_for("Range", (-high, -low), (-high - 1, -high, -low - 1, -low))
    yield from cases_for("Range", (low, high), (low - 1, low, high - 1, high))
    yield from cases_for("FloatRange", (low / 7, high / 7), (low / 7, high / 7, (low + high) / 14))
    for kind, end, equal_end in [("Range", 999, "int('999')"), ("FloatRange", 0.5, "float('0.5')")]:
        yield f"{kind}({end}, {equal_end}).is_empty"
        yield f"{kind}({-end}, {end}) == {kind}({-end}, {equal_end})"
    yield from cases_for("FloatRange", (1.0, 1.000000000001), (1.0,))
    yield "FloatRange(0.5, 1.0) == FloatRange(0.5, 1.000000000001)"
    for other in ("0, 1", "1, 2", "2, 6", "3, 4", "0, 9", "5, 8", "6, 8", "7, 8"):
        yield from in_both(unchanged_by_intersection("Range(2, 6)", f"Range({other})"))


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
            "In both classes, a range holds just the numbers from its start to below its stop.",
            "Try both ends and the numbers just below them, in both classes. For floats, try a "
            "number with several decimals too.",
            [
                *in_both("Range(1, 3).start", "Range(1, 3).stop"),
                *in_both(*(f"{number} in Range(1, 3)" for number in (2, 1, 3, 0))),
                "0.123 in FloatRange(0.0, 1.0)",
            ],
            [
                Mistake(
                    "the stop is included",
                    {INSIDE: "self.start <= number <= self.stop"},
                    needs_test=False,
                ),
                *in_each(
                    "a {} includes its stop", HOLDS, INSIDE, "self.start <= number <= self.stop"
                ),
                *in_each(
                    "a {} leaves out its start", HOLDS, INSIDE, "self.start < number < self.stop"
                ),
                *in_each(
                    "a {} holds the numbers below its start", HOLDS, INSIDE, "number < self.stop"
                ),
                in_each(
                    "a {} leaves out the number just below its stop",
                    HOLDS,
                    INSIDE,
                    "number in range(self.start, self.stop - 1)",
                )[0],
                Mistake(
                    "a FloatRange holds only steps of 0.1 from its start",
                    {INSIDE: f"{INSIDE} and round((number - self.start) * 10, 6) % 1 == 0"},
                ),
            ],
        ),
        Rule(
            "A range is empty when it holds nothing.",
            "Try a range that stops where it starts, and one that is only a little longer.",
            [
                *in_both("Range(2, 2).is_empty", "Range(2, 3).is_empty"),
                "FloatRange(0.5, 0.75).is_empty",
            ],
            [
                Mistake(
                    "a FloatRange that is shorter than 1 is empty",
                    {"self.start == self.stop": "self.stop - self.start < 1"},
                )
            ],
        ),
        Rule(
            "In both classes, ranges are equal when they hold the same numbers, or both hold none.",
            "Try ranges that differ at only one end, and two empty ranges with different ends.",
            in_both(
                "Range(1, 3) == Range(1, 3)",
                "Range(1, 2) == Range(1, 3)",
                "Range(1, 3) == Range(2, 3)",
                "Range(1, 1) == Range(5, 5)",
                "Range(1, 1) == Range(1, 5)",
            ),
            [
                *in_each(
                    "non-empty {}s with the same start are equal",
                    "stops_like(other)",
                    SAME_STOP,
                    BOTH_HOLD,
                ),
                *in_each(
                    "non-empty {}s with the same stop are equal",
                    "starts_like(other)",
                    SAME_START,
                    BOTH_HOLD,
                ),
                Mistake(
                    "an empty range equals every range", {"is_empty and other": "is_empty or other"}
                ),
                *in_each(
                    "empty {}s with different ends are unequal",
                    "is_as_empty_as(other)",
                    "self.is_empty and other.is_empty",
                    f"{SAME_START} == other.stop == self.stop",
                ),
            ],
        ),
        Rule(
            "In both classes, an intersection is a new range of just the numbers that are in both "
            "ranges, which may be none.",
            "Try each range wholly inside the other, ranges that only touch, and ranges far apart.",
            in_both(
                "Range(0, 4).intersection(Range(2, 6)) == Range(2, 4)",
                "Range(2, 6).intersection(Range(0, 4)) == Range(2, 4)",
                "Range(2, 3).intersection(Range(0, 9)) == Range(2, 3)",
                "Range(0, 9).intersection(Range(2, 3)) == Range(2, 3)",
                "Range(0, 2).intersection(Range(2, 4)).is_empty",
                "Range(0, 1).intersection(Range(5, 9)).is_empty",
                unchanged_by_intersection("Range(0, 4)", "Range(2, 6)"),
            ),
            [
                *in_each(
                    "the intersection of overlapping {}s holds all that is in either",
                    "common_part(other, start, stop)",
                    RESULT,
                    f"{UNION} if start < stop else {RESULT}",
                ),
                Mistake(
                    "`a.intersection(b)` is empty when b reaches beyond both ends of a",
                    {APART: "if stop < start or other.start < start and stop < other.stop:"},
                ),
                Mistake(
                    "`a.intersection(b)` is empty when a reaches beyond both ends of b",
                    {APART: "if stop < start or self.start < start and stop < self.stop:"},
                ),
                Mistake(
                    "`intersection` changes the range that it is called on",
                    {f"return {RESULT}": "self.__init__(start, stop); return self"},
                ),
                Mistake(
                    "ranges that touch meet in a point",
                    {
                        APART: f"if start == stop and {BOTH_HOLD}:\n"
                        f"            stop += 1\n        {APART}"
                    },
                ),
                *in_each(
                    "two {}s that are apart cannot be intersected",
                    "is_gap(start, stop)",
                    "stop < start",
                    "stop == start",
                ),
            ],
        ),
        Rule(
            "In both classes, a start that is greater than the stop raises ValueError.",
            "Try a start beyond the stop in both classes, inside `pytest.raises(ValueError)`.",
            in_both("Range(2, 1)"),
            in_each(
                "a {} may run backward",
                "is_backward(start, stop)",
                "start > stop",
                "abs(stop - start) < 0",
            ),
        ),
    ],
)
