"""Where a solution departs from the reference: as a test, and beside the named mistakes."""

import ast
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from katabox.packs.lesson import Lesson, dedented
from katabox.protocol.observations import Digest, Seen, is_test, lines_of, read
from katabox.protocol.program import Output
from katabox.protocol.requests import Request, RunSolution
from katabox.protocol.values import NOT_PLAIN, is_tiny, same_value

from .answer_key import AnswerKey, observations_in
from .asking import Asking, ask_all
from .teacher_tests import body_of

COLLECTIONS = (ast.List, ast.Dict, ast.Set, ast.BinOp, ast.ListComp, ast.DictComp, ast.SetComp)
MOST_LINES = 2000  # Of an output, to pair with another.
SAME_MISTAKE_SHARE = 0.8
SAMPLE_SIZE, SAMPLE_SHARE = 16, 0.4


class LinePair(NamedTuple):
    number: int  # In what the code printed.
    expected: str | None  # None for a line too many.
    actual: str | None  # None for a line that is missing.
    is_same: bool


class Difference(NamedTuple):
    """A case up to its first wrong line."""

    lines: Sequence[str]
    expected: Sequence[Seen]
    actual: Seen
    lesson: Lesson | None = None  # Only where the case is one of the teacher's tests.

    @property
    def example(self) -> str:
        if self.lesson:
            return body_of(self.lesson, self.lines[0], self.expected[0].text)
        return "\n".join([*self.set_up(), self.lines[-1]])

    def set_up(self) -> list[str]:
        earlier = zip(self.lines[:-1], self.expected, strict=False)
        return [expecting_error(line, seen) if seen.raised else line for line, seen in earlier]

    def essential_lines(self) -> list[str]:
        """Leave out the earlier lines that only looked at something."""
        earlier = zip(self.lines[:-1], self.expected, strict=False)
        return [*(line for line, seen in earlier if seen.value is NOT_PLAIN), self.lines[-1]]

    @property
    def is_invalid_input(self) -> bool:
        return bool(self.expected[-1].raised)

    @property
    def is_only_the_type(self) -> bool:
        wanted, got = self.expected[-1].value, self.actual.value
        is_known = all(v is not NOT_PLAIN and not isinstance(v, Digest) for v in (wanted, got))
        return is_known and type(wanted) is not type(got)

    @property
    def kinds(self) -> tuple[str, str]:
        """The classes of the right answer and of the given one, such as bool and numpy.bool."""
        wanted, got = (s.kind or type(s.value).__name__ for s in (self.expected[-1], self.actual))
        return wanted, got

    @property
    def is_of_output(self) -> bool:
        return all(isinstance(seen.value, Output) for seen in (self.expected[-1], self.actual))

    def line_by_line(self) -> list[LinePair]:
        """Pair the lines of two outputs, so that one missing line does not shift the rest."""
        from difflib import SequenceMatcher

        right: Output = self.expected[-1].value
        wanted, got = lines_in(right), lines_in(self.actual.value)
        one, other = (
            [repr(Output(line, right.ignore).essence()) for line in lines]
            for lines in (wanted, got)
        )
        pairs: list[LinePair] = []
        for kind, a, a_end, b, b_end in SequenceMatcher(None, one, other, False).get_opcodes():
            for place, pair in enumerate(zip_longest(wanted[a:a_end], got[b:b_end]), start=b):
                pairs.append(LinePair(min(place, b_end) + 1, *pair, is_same=kind == "equal"))
        return pairs

    def is_like(self, other: "Difference") -> bool:
        mine, theirs = self.actual, other.actual
        if len(self.lines) != len(other.lines) or bool(mine.raised) != bool(theirs.raised):
            return False
        if self.lesson and mine.error_info and theirs.error_info:
            return mine.error_info[:3] == theirs.error_info[:3]
        if mine.changed or theirs.changed:
            return bool(mine.changed and theirs.changed)
        return bool(mine.raised) or same_value(mine.value, theirs.value)

    def as_test(self) -> str:
        """Return the example as the body of a test."""
        if self.lesson:
            return self.example
        line, expected = self.lines[-1], self.expected[-1]
        set_up = self.set_up()
        if self.actual.changed and (kept := unchanged(line, self.actual.changed[0], set_up)):
            ending = kept
        elif expected.raised:
            ending = expecting_error(line, expected)
        elif self.is_only_the_type and expected.value == self.actual.value:
            kind = type(expected.value).__name__
            ending = f"assert type({line.partition('  # ')[0]}).__name__ == {kind!r}"
            ending = assertion(line, expected.value) if kind == "bool" else ending
        elif expected.value is NOT_PLAIN or isinstance(expected.value, Digest):
            ending = line
        else:
            ending = assertion(line, expected.value)
        return "\n".join([*map(asserted, set_up, self.expected), ending])


def lines_in(output: str) -> list[str]:
    return output.split("\n")[:MOST_LINES] if output else []


def difference_in(key: AnswerKey, case: str, observation: str) -> Difference | None:
    """Compare what a solution did with what the reference does, which the key must know."""
    if observation == key.observations[None][case]:
        return None
    expected, actual = key.expected(case), read(observation)
    for place, wanted in enumerate(expected):
        seen = actual[place] if place < len(actual) else Seen(changed=("", ""))
        if not key.agrees(seen, wanted):
            lesson = key.lesson if is_test(case) else None
            return Difference(lines_of(case)[: place + 1], expected[: place + 1], seen, lesson)
    return None


def unchanged(line: str, argument: str, set_up: list[str]) -> str | None:
    """Return the lines that show an argument to be as it was, however the case gave it."""
    calls = [node for node in ast.walk(ast.parse(line)) if isinstance(node, ast.Call)]
    given = [node for call in calls for node in [*call.args, *(k.value for k in call.keywords)]]
    sources = [str(ast.get_source_segment(line, node)) for node in given]
    named = {name: value for name, _, value in (earlier.partition(" = ") for earlier in set_up)}
    made = [s for node, s in zip(given, sources, strict=True) if isinstance(node, COLLECTIONS)]
    if argument in line or made:
        source = argument if argument in line else made[0]
        call = line.replace(source, "argument", 1)
        return f"argument = {source}\n{call}\nassert argument == {source}"
    names = [n for n in named if named[n] == argument] or [s for s in sources if s in named]
    return f"{line}\nassert {names[0]} == {argument}" if names else None


def asserted(line: str, seen: Seen) -> str:
    """An earlier line that looks at something would do nothing in a test without its `assert`."""
    is_a_look = not (seen.raised or seen.value is NOT_PLAIN or isinstance(seen.value, Digest))
    return assertion(line, seen.value) if is_a_look else line


def expecting_error(line: str, seen: Seen) -> str:
    body = line.replace("\n", "\n    ")
    return f"with pytest.raises({seen.raised[0]}):\n    {body}"


def assertion(line: str, value: object) -> str:
    code, mark, comment = line.partition("  # ")
    node = ast.parse(code, mode="eval").body
    if isinstance(value, Output) and isinstance(node, ast.Call):
        if ast.unparse(node.func) not in ("run", "printed"):
            code = ast.unparse(
                ast.Call(ast.Name("printed"), [node.func, *node.args], node.keywords)
            )
    elif not isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        if isinstance(value, bool):
            return f"assert {code if value else f'not ({code})'}{mark}{comment}"
        code = code if code.isidentifier() else f"({code})"
    if value is None or isinstance(value, bool):
        return f"assert {code} is {value}{mark}{comment}"
    # Left to itself, approx takes any two tiny numbers for equal.
    margin = ", rel=1e-6, abs=0" if isinstance(value, float) and is_tiny(value) else ""
    wanted = f"pytest.approx({value!r}{margin})" if isinstance(value, float) else repr(value)
    return f"assert {code} == {wanted}{mark}{comment}"


def diagnosis(key: AnswerKey, wrong: Mapping[str, Difference]) -> Asking[str | None]:
    """Return the named mistake that goes wrong in nearly the same places and ways."""
    # A few cases rule most of them out cheaply. In order, since a mistake may keep state.
    written, names = key.written, list(key.lesson.mistakes)
    sample = written if wrong.keys() & written else list(wrong)[:: 1 + len(wrong) // SAMPLE_SIZE]
    yield from key.learn(names, sample)
    names = [name for name in names if likeness(key, name, wrong, sample) >= SAMPLE_SHARE]
    yield from key.learn(names, key.cases)
    shares = {name: likeness(key, name, wrong, key.cases) for name in names}
    closest = max(shares, key=shares.__getitem__, default=None)
    return closest if closest and shares[closest] >= SAME_MISTAKE_SHARE else None


def likeness(
    key: AnswerKey, mistake: str, wrong: Mapping[str, Difference], cases: Sequence[str]
) -> float:
    if mistake in key.faulty:
        return 0
    alike = unlike = 0
    for case in cases:
        theirs = difference_in(key, case, key.observations[mistake][case])
        if theirs and case in wrong and theirs.is_like(wrong[case]):
            alike += 1
        elif theirs or case in wrong:
            unlike += 1
    return alike / (alike + unlike or 1)


def exposure(key: AnswerKey, mistake: str) -> Asking[Difference | None]:
    return next(iter((yield from exposures(key, mistake))), None)


def exposures(key: AnswerKey, mistake: str) -> Asking[list[Difference]]:
    """Return those of its rule's cases on which a mistake goes wrong."""
    cases = key.lesson.kept(list(map(dedented, key.lesson.rule_of(mistake).cases)))
    yield from key.learn([None], cases)
    if mistake in key.faulty:
        return []
    # Each on its own, as in a test: a mistake may keep something from an earlier case.
    tests = tuple(filter(is_test, cases))  # These share a run, which is slow to start.
    groups = [*((case,) for case in cases if case not in tests), *filter(None, [tests])]
    runs = yield from ask_all([Request(key.bench, RunSolution(mistake, each)) for each in groups])
    found = (
        difference_in(key, *pair)
        for group, run in zip(groups, runs, strict=True)
        for pair in zip(group, observations_in(run), strict=False)
    )
    return list(filter(None, found))
