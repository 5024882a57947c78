"""Shapes of input: the kinds of value on which beginners' programs go wrong.

Edits of one solution miss the mistakes of programs that are built in another way. Those mostly
show on an empty list, a repeat, or a value at one end, whatever the exercise.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple

from .calls import Callee, Parameter, Row, callees_of, numbers_compared
from .examples import Function, read_by

Phrase = tuple[str, str]  # Words, and a condition, in which {0} and {1} stand for parameters.

ONE = ("{0} is 1", "{0} == 1")
OF_A_NUMBER = [
    ("{0} is 0", "{0} == 0"),
    ONE,
    ("{0} is negative", "{0} < 0"),
    ("{0} is not a whole number", "{0} % 1 != 0"),
]
OF_A_LENGTH = [
    ("{0} is empty", "len({0}) == 0"),
    ("{0} has one {item}", "len({0}) == 1"),
    ("{0} has two {item}s", "len({0}) == 2"),
    ("{0} has more than five {item}s", "len({0}) > 5"),
]
OF_TWO_KINDS = [  # As `seq == []` forgets the other.
    ("{0} is an empty list", "{0} == []"),
    ("{0} is an empty tuple", "{0} == ()"),
]
OF_ITEMS = [
    ("{0} has a repeated {item}", "len(set({0})) < len({0})"),
    ("{0} has several {item}s, and no repeats", "1 < len(set({0})) == len({0})"),
    ("{0} has the same {item} twice in a row", "any(a == b for a, b in zip({0}, {0}[1:]))"),
    ("{0} has the same {item} three times", "max(map({0}.count, {0})) > 2"),
    (
        "{0} has two different {item}s that repeat",
        "sum({0}.count(each) > 1 for each in set({0})) > 1",
    ),
    ("{0} has several {item}s, all the same", "len({0}) > 1 == len(set({0}))"),
    ("{0} starts and ends with the same {item}", "len({0}) > 2 and {0}[0] == {0}[-1]"),
]
OF_NUMBERS = [
    ("every {item} of {0} is negative", "max({0}) < 0"),
    ("{0} has both negative and positive {item}s", "min({0}) < 0 < max({0})"),
    ("{0} has a 0", "0 in {0}"),
    ("the {item}s of {0} already rise", "len(set({0})) > 2 and [*{0}] == sorted({0})"),
    ("the {item}s of {0} already fall", "len(set({0})) > 2 and [*{0}][::-1] == sorted({0})"),
    ("the largest {item} of {0} comes first", "{0}[0] > max({0}[1:])"),
    ("the largest {item} of {0} comes last", "{0}[-1] > max({0}[:-1])"),
    ("the smallest {item} of {0} comes first", "{0}[0] < min({0}[1:])"),
    ("the smallest {item} of {0} comes last", "{0}[-1] < min({0}[:-1])"),
    (
        "the {item}s of {0} go up and down several times",
        "sum((a < b) != (b < c) for a, b, c in zip({0}, {0}[1:], {0}[2:])) > 2",
    ),
]
OF_TEXT = [
    ("{0} has a capital letter", "{0} != {0}.lower()"),
    ("{0} has a space", "' ' in {0}"),
    ("{0} has a digit", "any(map(str.isdigit, {0}))"),
    ("{0} has punctuation", "any(mark in {0} for mark in '.,;:!?')"),
]
OF_TWO_NUMBERS = [
    ("{0} equals {1}", "{0} == {1}"),
    ("{0} is less than {1}", "{0} < {1}"),
    ("{0} is greater than {1}", "{0} > {1}"),
]
OF_TWO_LENGTHS = [
    ("{0} and {1} are the same", "{0} == {1}"),
    ("{0} is shorter than {1}", "len({0}) < len({1})"),
    ("{0} is longer than {1}", "len({0}) > len({1})"),
]
OF_A_MEMBER = [
    ("{0} equals the first {item} of {1}", "len({1}) > 1 and {0} == {1}[0]"),
    ("{0} equals the last {item} of {1}", "len({1}) > 1 and {0} == {1}[-1]"),
    ("{0} equals a middle {item} of {1}", "{0} in {1}[1:-1]"),
    ("{0} is not in {1}", "len({1}) > 0 and {0} not in {1}"),
    ("{0} is in {1} just once", "{1}.count({0}) == 1"),
    ("{0} is in {1} twice", "{1}.count({0}) == 2"),
    ("{0} is in {1} more than twice", "{1}.count({0}) > 2"),
]
OF_A_NUMBER_AMONG = [
    ("{0} is below every {item} of {1}", "{0} < min({1})"),
    ("{0} is above every {item} of {1}", "{0} > max({1})"),
    ("{0} lies between two {item}s of {1}", "min({1}) < {0} < max({1}) and {0} not in {1}"),
]
OF_A_COUNT = [("{0} equals the length of {1}", "{0} == len({1}) > 0")]
PLACES = ("first", "second", "third", "fourth")


class InputShape(NamedTuple):
    words: str  # They follow "when".
    callee: Callee
    condition: str
    cases: frozenset[str]  # Those that have it.

    @property
    def is_an_edge(self) -> bool:
        """Whether it is one value, an empty or one-item input, or a negative number."""
        return bool(
            re.fullmatch(r"len\(\S+ == [01]|(?!len\(|.*count)\S+ (== \S+|< 0)", self.condition)
        )

    @property
    def source(self) -> str:
        """The function that tells whether a call's arguments have this shape."""
        return self.callee.source(self.condition)


class Operand(NamedTuple):
    """A parameter, or one column of it, and the types that the cases give it."""

    words: str
    code: str
    kinds: set[type]
    values: list[Any]  # Its own, or its items'.
    item: str = ""  # What its items are called, if it has any.

    @property
    def is_numeric(self) -> bool:
        return bool(self.kinds) and self.kinds <= {int, float}


def shapes_in_cases(
    solution: str, cases: Sequence[str], *, is_program: bool = False
) -> list[InputShape]:
    """Return each shape that some of the calls of a function have, and some do not."""
    shapes = []
    for callee in callees_of(solution, cases, is_program=is_program):
        rows = {case: row for case in cases if (row := callee.row(case)) is not None}
        for words, condition in phrases_for(callee, list(rows.values()), solution):
            having = frozenset(case for case, row in rows.items() if callee.holds(condition, row))
            if 0 < len(having) < len(rows):
                shapes.append(InputShape(words, callee, condition, having))
    return shapes


def phrases_for(callee: Callee, rows: list[Row], solution: str) -> Iterator[Phrase]:
    columns = zip(callee.parameters, zip(*rows, strict=True), strict=False)
    operands = [each for pair in columns for each in operands_of(*pair, callee)]
    numbers = [each for each in operands if each.is_numeric and not each.item]
    wholes = [each for each in operands if each.item and not each.code.startswith("[")]

    def is_a_count(number: Operand) -> bool:
        return any(
            all(callee.holds(f"0 <= {number.code} <= len({each.code})", row) for row in rows)
            for each in wholes
        )

    for number in numbers:
        # A value to look for among items is nothing special for being 1.
        is_sought = any(is_among(number, each) for each in wholes) and not is_a_count(number)
        is_one_special = is_a_count(number) or sets_one_apart(solution)
        phrases = [each for each in OF_A_NUMBER if each != ONE or is_one_special]
        yield from filled([] if is_sought else phrases, number)
        yield from filled(from_the_solution(solution), number)
    for each in wholes:
        yield from filled(OF_A_LENGTH, each)
        yield from filled(OF_TWO_KINDS if each.item == "item" else [], each)
        yield from filled(OF_TEXT if each.item == "character" else [], each)
    for each in (each for each in operands if each.item and each.kinds <= {int, float, str}):
        phrases = OF_ITEMS[:1] if each.item == "character" else OF_ITEMS
        yield from filled(phrases + OF_NUMBERS * each.is_numeric, each)
    for pair in combinations(numbers, 2):
        yield from filled(OF_TWO_NUMBERS, *pair)
    for pair in combinations(wholes, 2):
        yield from filled(OF_TWO_LENGTHS if pair[0].item == pair[1].item else [], *pair)
    for one, many in permutations(operands, 2):
        if one in numbers and many in wholes and is_a_count(one):
            yield from filled(OF_A_COUNT, one, many)
        elif is_among(one, many):
            yield from filled(OF_A_MEMBER + OF_A_NUMBER_AMONG * one.is_numeric, one, many)


def sets_one_apart(solution: str) -> bool:
    """Only as a limit, or as one turn of a loop or a recursion, is 1 a value to think of."""
    return 1 in numbers_compared(solution) or any(
        isinstance(node, ast.For | ast.While | ast.comprehension)
        or (isinstance(node, Function) and node.name in read_by(node))
        for node in ast.walk(ast.parse(solution))
    )


def is_among(one: Operand, many: Operand) -> bool:
    is_scalar = not one.item or (one.item == "character" != many.item)
    return is_scalar and bool(many.item) and any(value in many.values for value in one.values[:50])


def operands_of(parameter: Parameter, values: Sequence[Any], callee: Callee) -> Iterator[Operand]:
    words, code = f"`{parameter.name}`", parameter.code
    if callee.name == "run" and callee.heading == "*lines":
        words = line_words(callee, parameter)
    if all(type(value) in (int, float) for value in values):
        yield Operand(words, code, set(map(type, values)), list(values))
    elif all(type(value) is str for value in values):
        yield Operand(words, code, {str}, list(values), "character")
    elif all(type(value) in (list, tuple) for value in values):
        items = [item for value in values for item in value]
        yield Operand(words, code, set(map(type, items)), items, "item")
        if all(type(item) is tuple for item in items) and len(set(map(len, items))) == 1:
            for place, column in enumerate(list(zip(*items, strict=True))[: len(PLACES)]):
                found = f"[item[{place}] for item in {code}]"
                yield Operand(
                    words, found, set(map(type, column)), [*column], f"{PLACES[place]} value"
                )


def line_words(callee: Callee, parameter: Parameter) -> str:
    """A learner's program has its own names for what is typed."""
    if len(callee.parameters) > 1:
        return f"the {PLACES[callee.parameters.index(parameter)]} input"
    return "the input"


def from_the_solution(solution: str) -> list[Phrase]:
    limits = [n for n in numbers_compared(solution) if n not in (0, 1)]
    divisors = dict.fromkeys(re.findall(r"% *([1-9]\d*)\b", solution))
    return [
        *((f"{{0}} is exactly {limit}", f"{{0}} == {limit}") for limit in limits),
        *((f"{{0}} is a multiple of {n}", f"{{0}} % {n} == 0") for n in divisors),
    ]


def filled(phrases: Sequence[Phrase], *operands: Operand) -> Iterator[Phrase]:
    item = operands[-1].item
    for words, condition in phrases:
        text = words.format(*(each.words for each in operands), item=item)
        if item.endswith("value"):  # "The first second value" is no help.
            text = re.sub(rf"(first|last|a middle) {item}", rf"{item} in the \1 item", text)
            text = re.sub(r"is (not )?in (\S+)", rf"is \1a {item} in \2", text)
            text = text.replace(f"equals {item} in the a ", f"equals the {item} in a ")
        yield text, condition.format(*(each.code for each in operands))
