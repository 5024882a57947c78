"""The values that one parameter may take: in words, as a condition, and by example.

A domain keeps every limit that all the examples keep. Most exercises promise more than they say,
and without those limits a third of right programs fail.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

LONGEST_SAMPLE = 8
FEW = 6  # More choices than this are not spelt out.
PROSE = re.compile(r"(?:[A-Za-z][a-z']*[,.!?]?(?: (?!$)|$))*")


class Clues(NamedTuple):
    """What the solution and its annotations show about a parameter."""

    limits: tuple[float, ...] = ()  # The numbers that it is compared with.
    texts: tuple[str, ...] = ()  # The strings that the solution looks for.
    parses_text: bool = False
    annotation: str = ""
    is_assumed: bool = False  # The teacher has said which values count.


class Domain:
    def words(self, *, plural: bool = False) -> str:
        raise NotImplementedError

    def condition(self, code: str) -> str:
        """Return Python that says whether the value of `code` is in the domain."""
        raise NotImplementedError

    def simplest(self) -> list[Any]:
        raise NotImplementedError

    def sample(self, random: Random) -> Any:
        raise NotImplementedError

    def narrowed(self, values: Sequence[Any]) -> "Domain":
        """Return it within the bounds of these values, which are those that the solution takes."""
        return self


@dataclass(frozen=True)
class OneOf(Domain):
    """Values with a structure that we cannot know stay as the examples have them."""

    values: tuple[Any, ...]

    def words(self, *, plural: bool = False) -> str:
        texts = [f"`{value!r}`" for value in self.values]
        if len(texts) > FEW or sum(map(len, texts)) > 70:
            return "values from the examples" if plural else "one of its values in the examples"
        return listed(texts, "or")

    def condition(self, code: str) -> str:
        return f"{code} in {list(self.values)!r}"

    def simplest(self) -> list[Any]:
        return list(self.values)

    def sample(self, random: Random) -> Any:
        return random.choice(self.values)


@dataclass(frozen=True)
class Numbers(Domain):
    low: int
    high: int
    is_whole: bool
    notable: tuple[float, ...]

    def words(self, *, plural: bool = False) -> str:
        noun = "whole number" if self.is_whole else "number"
        if plural:
            return f"{noun}s" + (f" from {self.low} up" if self.low >= 0 else "")
        return f"a {noun} from {self.low} to {self.high}"

    def condition(self, code: str) -> str:
        kind = "is int" if self.is_whole else "in (int, float)"
        if re.match(r"\(?item\b", code):  # As the words say, items have no bounds but their sign.
            return f"type({code}) {kind}" + (f" and {code} >= {self.low}" if self.low >= 0 else "")
        return f"type({code}) {kind} and {self.low} <= {code} <= {self.high}"

    def simplest(self) -> list[Any]:
        beside = [number + step for number in self.notable for step in (0, -1, 1)]
        values = [0, 1, -1, 2, 3, -2, *beside, self.low, self.high, *range(4, 121)]
        values = [int(n) if self.is_whole else float(n) for n in values]
        return [n for n in dict.fromkeys(values) if self.low <= n <= self.high]

    def sample(self, random: Random) -> Any:
        reach = random.choice([4, 12, 12, self.high - self.low])
        centre = random.choice([max(self.low, 0), *self.notable[:1], *self.notable])
        low, high = max(self.low, int(centre) - reach), min(self.high, int(centre) + reach)
        number = random.randint(min(low, high), high)
        if self.is_whole:
            return number
        # Quarters are exact in binary, so that right programs round them alike.
        return float(min(self.high, number + random.choice([0, 0, 0.25, 0.5, 0.75])))

    def narrowed(self, values: Sequence[Any]) -> Domain:
        return replace(self, low=int(min(values)), high=int(max(values)))


@dataclass(frozen=True)
class Text(Domain):
    known: tuple[str, ...]  # The examples' words.
    letters: str
    has_capitals: bool
    has_spaces: bool
    may_be_empty: bool
    marks: str  # The punctuation that the examples have.

    def words(self, *, plural: bool = False) -> str:
        noun = "words" if plural else "one or more words" if self.has_spaces else "a word"
        noun = "phrases" if plural and self.has_spaces else noun
        made = f"{noun} of {'letters' if self.has_capitals else 'small letters'}"
        made += ", perhaps with punctuation" * bool(self.marks)
        return made + (", and may be empty" if self.may_be_empty and not plural else "")

    def condition(self, code: str) -> str:
        word = "[A-Za-z]+" if self.has_capitals else "[a-z]+"
        word += f"[{self.marks}]?" * bool(self.marks)
        pattern = f"{word}( {word})*" if self.has_spaces else word
        return f'fullmatch("{pattern}{"|" * self.may_be_empty}", {code})'

    def simplest(self) -> list[Any]:
        first, second = self.letters[0], self.letters[1]
        short = [first, second, first * 2, first + second, first + second + first]
        capitals = [first.upper(), first.upper() + first] * self.has_capitals
        return [""] * self.may_be_empty + short + capitals

    def sample(self, random: Random) -> Any:
        letters = random.sample(self.letters, random.choice([2, 4, 8]))

        def word() -> str:
            made = "".join(random.choices(letters, k=random.randint(1, 6)))
            made = random.choice([made, made, made + made[::-1], *random.sample(self.known, 1)])
            made = random.choice([made, made, *[made.title(), made.upper()] * self.has_capitals])
            return made + random.choice(["", "", "", random.choice([*self.marks, ""])])

        return " ".join(word() for _ in range(random.randint(1, 4) if self.has_spaces else 1))


@dataclass(frozen=True)
class Characters(Domain):
    """Text with a structure, which the teacher's assumption will pick out."""

    examples: tuple[str, ...]

    @property
    def alphabet(self) -> str:
        return "".join(sorted(set("".join(self.examples))))

    def words(self, *, plural: bool = False) -> str:
        return "text made of the characters that the examples use"

    def condition(self, code: str) -> str:
        return f"set({code}) <= set({self.alphabet!r})"

    def simplest(self) -> list[Any]:
        return [""] * ("" in self.examples) + list(self.alphabet)

    def sample(self, random: Random) -> Any:
        text, alphabet = list(random.choice(self.examples)), self.alphabet or " "
        if random.random() < 0.5:
            return "".join(random.choices(alphabet, k=random.randint(1, LONGEST_SAMPLE)))
        for place in random.sample(range(len(text)), min(len(text), 2)):
            text[place] = random.choice(alphabet)
        return "".join(text)


@dataclass(frozen=True)
class Record(Domain):
    fields: tuple[Domain, ...]

    def words(self, *, plural: bool = False) -> str:
        noun = {2: "pair", 3: "triple"}.get(len(self.fields), "tuple")
        parts = [field.words() for field in self.fields]
        return f"{noun + 's' if plural else 'a ' + noun} ({'; '.join(parts)})"

    def condition(self, code: str) -> str:
        parts = [each.condition(f"({code})[{place}]") for place, each in enumerate(self.fields)]
        return " and ".join([f"len({code}) == {len(self.fields)}", *parts])

    def simplest(self) -> list[Any]:
        return list(product(*(field.simplest()[:2] for field in self.fields)))

    def sample(self, random: Random) -> Any:
        return tuple(field.sample(random) for field in self.fields)


@dataclass(frozen=True)
class Series(Domain):
    kinds: tuple[type, ...]
    item: Domain
    shortest: int
    longest: int | None
    order: str  # "sorted", "descending" or "".
    distinct: tuple[int | None, ...]  # The fields that never repeat. None is the whole item.

    def words(self, *, plural: bool = False) -> str:
        kinds = " or ".join(kind.__name__ for kind in self.kinds)
        count = f"{self.shortest} " if self.longest == self.shortest else ""
        text = f"a {self.order} {kinds} of {count}{self.item.words(plural=True)}".replace("  ", " ")
        for field in self.distinct:
            place = f"{('first', 'second', 'third', 'fourth')[field or 0]} value"
            text += ", with no repeats" if field is None else f", no two with the same {place}"
        size = {0: "may be empty", 1: "is not empty"}
        size_words = size.get(self.shortest, f"has at least {self.shortest} items")
        return text if count else f"{text}, and {size_words}"

    def condition(self, code: str) -> str:
        kinds = [kind.__name__ for kind in self.kinds]  # By name, as a parameter may be `list`.
        parts = [
            f"type({code}).__name__ in {kinds}",
            f"all({self.item.condition('item')} for item in {code})",
        ]
        parts += [f"len({code}) {'==' if self.longest else '>='} {self.shortest}"] * (
            self.shortest > 0
        )
        if self.order:
            reverse = ", reverse=True" * (self.order != "sorted")
            parts.append(f"[*{code}] == sorted({code}{reverse})")
        for field in self.distinct:
            key = "item" if field is None else f"item[{field}]"
            parts.append(f"len({{{key} for item in {code}}}) == len({code})")
        return " and ".join(parts)

    def simplest(self) -> list[Any]:
        items = self.item.simplest()[:3]
        sizes = range(self.shortest, min(self.longest or 3, 3) + 1)
        rows = (self.arranged(row) for size in sizes for row in product(items, repeat=size))
        return [kind(row) for row in dict.fromkeys(map(tuple, rows)) for kind in self.kinds]

    def sample(self, random: Random) -> Any:
        size = self.longest or random.randint(max(self.shortest, 1), self.shortest + LONGEST_SAMPLE)
        items = [self.item.sample(random) for _ in range(3 * size)]
        if random.random() < 0.15 and isinstance(self.item, Numbers) and self.item.low < 0:
            items = [-abs(item) or type(item)(-1) for item in items]
        if not self.distinct and random.random() < 0.5:
            items = random.choices(items[: random.randint(1, size)], k=size)
        items = self.without_repeats(items)[:size]
        if random.random() < 0.15:
            items.sort(
                key=lambda i: i[::-1] if type(i) is tuple else i, reverse=random.random() < 0.5
            )
        return random.choice(self.kinds)(self.arranged(items))

    def without_repeats(self, items: Sequence[Any]) -> list[Any]:
        for field in self.distinct:
            items = list({item if field is None else item[field]: item for item in items}.values())
        return list(items)

    def arranged(self, items: Sequence[Any]) -> list[Any]:
        items = self.without_repeats(items)
        return sorted(items, reverse=self.order != "sorted") if self.order else items

    def narrowed(self, values: Sequence[Any]) -> Domain:
        return replace(self, shortest=min(map(len, values)))


def listed(texts: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def domain_of(values: Sequence[Any], clues: Clues) -> Domain:
    """Return the domain that these examples suggest."""
    kinds = {type(value) for value in values}
    found: Domain | None = None
    if kinds == {bool}:
        found = OneOf((False, True))
    elif kinds and kinds <= {int, float}:
        found = numbers_of(values, clues)
    elif kinds == {str}:
        found = text_of(values, clues)
    elif kinds and kinds <= {list, tuple}:
        found = record_of(values, clues) or series_of(values, clues)
    return found or as_given(values)


def as_given(values: Sequence[Any]) -> OneOf:
    return OneOf(tuple({repr(value): value for value in values}.values()))


def numbers_of(values: Sequence[float], clues: Clues) -> Domain | None:
    if not all(abs(value) < 1e15 for value in values):
        return None
    known = [*values, *clues.limits]
    size = max(10, *(abs(value) for value in values), *(abs(limit) + 1 for limit in clues.limits))
    high = next(n * 10**power for power in range(1, 20) for n in (1, 2, 5) if n * 10**power >= size)
    low = -high if min(known) < 0 else 0 if min(known) < 1 else 1
    is_whole = all(type(value) is int for value in values) and "float" not in clues.annotation
    return Numbers(low, high, is_whole, tuple(dict.fromkeys([*clues.limits, *values[:8]])))


def text_of(values: Sequence[str], clues: Clues) -> Domain | None:
    """Only prose is made up, and only if the solution looks for nothing in it but letters."""
    known = list(dict.fromkeys(re.findall("[a-z]+", " ".join(values).lower())))
    is_a_code = not any(len(w) > 2 and set(w) & set("aeiouy") for w in known) or any(
        len(text) > 1 and text.lower() in known for text in clues.texts
    )
    if is_a_code or clues.parses_text or not all(map(PROSE.fullmatch, values)):
        return Characters(tuple(values)) if clues.is_assumed else None
    sought = "".join(text.lower() for text in clues.texts if text.isalpha())
    letters = [
        c for c in dict.fromkeys(sought + "".join(known) + "etaoinsb") if c in ascii_lowercase
    ]
    return Text(
        tuple(known),
        "".join(letters),
        has_capitals=any(value != value.lower() for value in values),
        has_spaces=any(" " in value for value in values),
        may_be_empty="" in values,
        marks="".join(mark for mark in ",.!?'" if mark in "".join(values)),
    )


def record_of(values: Sequence[Any], clues: Clues) -> Domain | None:
    if {(type(value), len(value)) for value in values} not in [{(tuple, n)} for n in (2, 3, 4)]:
        return None
    columns = list(zip(*values, strict=True))
    if len(values) < 3 and len({type(column[0]) for column in columns}) == 1:
        return None
    # A text in a record is a name or a label, which the task may well not allow to be any word.
    fields = [as_given(c) if type(c[0]) is not int else domain_of(c, Clues()) for c in columns]
    return Record(tuple(fields)) if is_flat(values) else None


def is_flat(rows: Sequence[Any]) -> bool:
    kinds = [{type(item) for item in column} for column in zip(*rows, strict=True)]
    return all(kind <= {int, float} or kind in ({str}, {bool}) for kind in kinds)


def series_of(values: Sequence[Any], clues: Clues) -> Domain | None:
    items = [item for value in values for item in value]
    item = domain_of(items, clues._replace(is_assumed=False)) if items else None
    is_a_grid = isinstance(item, Text) and len({len(each) for each in items}) == 1
    is_a_flag = all(type(each) is bool for each in items)
    if not (isinstance(item, Numbers | Text | Record) or (item and is_a_flag)) or is_a_grid:
        return None
    sizes = {len(value) for value in values}
    is_fixed = len(sizes) == 1 and len(values) >= 3
    orders = {"sorted": False, "descending": True}
    kept = [o for o, down in orders.items() if all([*v] == sorted(v, reverse=down) for v in values)]
    return Series(
        tuple(kind for kind in (list, tuple) if any(type(value) is kind for value in values)),
        item,
        shortest=min(sizes) if is_fixed else min(*sizes, 1),
        longest=min(sizes) if is_fixed else None,
        order=kept[0] if kept and max(sizes) > 1 else "",
        distinct=() if is_a_flag else tuple(never_repeated(values, item)),
    )


def never_repeated(values: Sequence[Any], item: Domain) -> Iterator[int | None]:
    fields = range(len(item.fields) if isinstance(item, Record) else 0)
    unique = [f for f in fields if all(len({i[f] for i in v}) == len(v) for v in values)]
    yield from unique
    if not unique and all(len(set(value)) == len(value) for value in values):
        yield None
