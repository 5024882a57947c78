"""Proposing which inputs should count, beyond the teacher's examples."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations, product
from random import Random
from typing import Any

from katabox.errors import InputError
from katabox.judge.asking import Asking
from katabox.messages import say
from katabox.protocol.values import NOT_PLAIN

from .calls import Callee, Parameter, Row, numbers_compared
from .domains import (
    Clues,
    Domain,
    Numbers,
    OneOf,
    Record,
    Series,
    Text,
    as_given,
    domain_of,
    listed,
)
from .examples import Substituted, bound_by, read_by
from .input_shapes import line_words
from .mutants import tie_breaks
from .survey import Answer, Survey

MOST_CASES, MOST_ENUMERATED, TRIES = 240, 125, 2500
MOST_STEPS = 20_000  # So that a slow but right program still has time.
ODDEST_SHOWN = 4
PARSES_TEXT = re.compile(
    r"\bre\.|\.split\([^)]|\.partition\(|\b(?:int|float|eval)\((?!input)|\{['\"]"
)
LONG_DECIMAL = re.compile(r"\.\d{9}")
RANGE_ENDS = re.compile(r"lo|start|begin|first|min|from")


@dataclass(frozen=True)
class Inputs:
    """What is proposed for one function, or for a program."""

    name: str
    sentences: tuple[str, ...]  # In Markdown.
    answers: dict[str, Answer]  # The further cases, simplest first.
    oddest: tuple[str, ...]
    condition: str | None  # None where only the listed cases can be vouched for.


@dataclass(frozen=True)
class Space:
    """A domain for each parameter, and what holds between them."""

    callee: Callee
    domains: tuple[Domain, ...]
    relations: tuple[tuple[str, str], ...]  # Words, and a condition.

    @property
    def condition(self) -> str:
        own = map(lambda d, p: d.condition(p.code), self.domains, self.callee.parameters)
        parts = [self.callee.form, *own, *(condition for _, condition in self.relations)]
        return " and ".join(filter(None, parts))

    def sentences(self) -> Iterator[str]:
        for parameter, domain in zip(self.callee.parameters, self.domains, strict=True):
            yield f"{words_for(self.callee, parameter)} is {domain.words()}"
        yield from (words for words, _ in self.relations)

    def rows(self, random: Random) -> Iterator[Row]:
        """Every combination of the simplest values, and then samples."""
        simplest = [domain.simplest() for domain in self.domains]
        each = int(MOST_ENUMERATED ** (1 / len(simplest)) + 0.01)
        condition = self.condition
        enumerated = product(*(values[:each] for values in simplest))
        sampled = (self.sample(random, simplest) for _ in range(TRIES))
        for rows in (enumerated, sampled):
            yield from (row for row in rows if self.callee.holds(condition, row))

    def sample(self, random: Random, simplest: list[list[Any]]) -> Row:
        row = [
            random.choice(values[:15])
            if values and random.random() < 0.15
            else domain.sample(random)
            for domain, values in zip(self.domains, simplest, strict=True)
        ]
        # Chance alone would seldom make one value equal another, or an item of another.
        for one, other in permutations(range(len(row)), 2):
            kin = [each for each in parts_of(row[other]) if type(each) is type(row[one])]
            if kin and random.random() < (0.1 if kin == [row[other]] else 0.5):
                row[one] = random.choice(kin)
        return tuple(row)


def parts_of(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple):
        return [value]
    return [part for item in value for part in parts_of(item)]


def words_for(callee: Callee, parameter: Parameter) -> str:
    return line_words(callee, parameter) if callee.heading == "*lines" else f"`{parameter.name}`"


def space_of(callee: Callee, rows: Sequence[Row], solution: str, assumed: Sequence[str]) -> Space:
    code = without_prose(solution)
    constants = (n.value for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Constant))
    texts = tuple(each for each in constants if isinstance(each, str))
    domains = []
    for parameter, values in zip(callee.parameters, zip(*rows, strict=True), strict=True):
        is_assumed = any(parameter.name in read_by(ast.parse(each)) for each in assumed)
        limits = tuple(numbers_compared(solution, parameter.name))
        clues = Clues(
            limits, texts, bool(PARSES_TEXT.search(code)), parameter.annotation, is_assumed
        )
        domain = domain_of(values, clues)
        if isinstance(domain, Series) and callee.form.startswith("len(lines) =="):
            domain = replace(domain, shortest=len(values[0]), longest=len(values[0]))
        is_a_part = isinstance(domain, Text) and any(
            isinstance(other, list | tuple) and row_value in parts_of(other) and not is_prose(other)
            for row, row_value in zip(rows, values, strict=True)
            for other in row
        )
        domains.append(as_given(values) if is_a_part else domain)
    return Space(callee, tuple(domains), tuple(relations_in(callee, rows, domains)))


def is_prose(items: Sequence[Any]) -> bool:
    return all(isinstance(item, str) for item in items)


def without_prose(solution: str) -> str:
    """Leave out docstrings and what is only shown, so that the strings left are looked for."""
    tree = ast.parse(solution)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("print", "input"):
            node.args = [a for a in node.args if not isinstance(a, ast.Constant)]
        elif isinstance(node, ast.Expr | ast.Return) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(None)
    return ast.unparse(tree)


def relations_in(
    callee: Callee, rows: Sequence[Row], domains: Sequence[Domain]
) -> Iterator[tuple[str, str]]:
    """Yield what every example keeps to, between two parameters."""
    for (one, its), (other, theirs) in permutations(
        zip(callee.parameters, domains, strict=True), 2
    ):
        a, b, choices = one.code, other.code, []
        if isinstance(its, Numbers) and isinstance(theirs, Numbers):
            if len(rows) >= 4 or RANGE_ENDS.match(one.name):  # Fewer may be so by chance.
                choices = [("is less than", f"{a} < {b}"), ("is at most", f"{a} <= {b}")]
        elif isinstance(its, Numbers) and isinstance(theirs, Series | Text):
            choices = [
                ("is less than the length of", f"0 <= {a} < len({b})"),
                ("is at most the length of", f"0 <= {a} <= len({b})"),
                ("is an item of", f"{a} in {b}"),
            ]
        elif isinstance(theirs, Series) and not isinstance(its, Series):
            choices = [("is an item of", f"{a} in {b}")]
            choices += [
                ("is part of an item of", f"any({a} in item for item in {b})")
            ] * isinstance(theirs.item, Record)
        elif type(its) is type(theirs) and isinstance(its, Series | Text) and one.name < other.name:
            choices = [("is as long as", f"len({a}) == len({b})")]
        for words, condition in choices:
            if all(callee.holds(condition, row) for row in rows):
                yield f"{words_for(callee, one)} {words} {words_for(callee, other)}", condition
                break


def assumptions_for(callees: Sequence[Callee], assumed: Sequence[str]) -> dict[str, list[str]]:
    """Give each assumption to the functions whose parameters it is about."""
    found: dict[str, list[str]] = {callee.name: [] for callee in callees}
    for text in assumed:
        try:
            tree = ast.parse(text.strip(), mode="eval")
        except (SyntaxError, ValueError):
            raise InputError(
                say("the assumption `{text}` is not a Python expression", text=text)
            ) from None
        known = {parameter.name for callee in callees for parameter in callee.parameters}
        used = set(read_by(tree)) - set(bound_by(ast.Expr(tree.body)))
        about = [
            c for c in callees if used & known and used & known <= {p.name for p in c.parameters}
        ]
        if not about:
            words = "the assumption `{text}` must be about the parameters of one function: {known}"
            raise InputError(say(words, text=text, known=", ".join(sorted(known)) or "it has none"))
        for callee in about:
            found[callee.name].append(ast.unparse(tree))
    return found


def assumed_words(assumption: str, callee: Callee) -> str:
    """A learner's program has its own names for what is typed."""
    used = [p for p in callee.parameters if p.name in read_by(ast.parse(assumption))]
    meanings = [f"`{each.name}` is {line_words(callee, each)}" for each in used]
    return f"`{assumption}` holds" + f", where {listed(meanings)}" * (callee.heading == "*lines")


def as_condition(assumption: str, callee: Callee) -> str:
    values = {each.name: ast.parse(each.code, mode="eval").body for each in callee.parameters}
    return f"({ast.unparse(Substituted(values).visit(ast.parse(assumption, mode='eval')))})"


def proposed_inputs(
    survey: Survey,
    solution: str,
    callee: Callee,
    examples: dict[str, Answer],
    assumed: Sequence[str],
) -> Asking[Inputs | None]:
    """Return None if nothing can safely be added to the examples."""
    given = {case: row for case in examples if (row := callee.row(case)) is not None}
    rows = [row for case, row in given.items() if not examples[case].last.raised]
    if not rows:
        return None
    space = space_of(callee, rows, solution, assumed)
    if all(isinstance(each, OneOf) and each.values != (False, True) for each in space.domains):
        return None
    known = set(map(callee.case, given.values()))
    made = dict(islice(fresh(space, known), TRIES if assumed else MOST_CASES))
    conditions = [as_condition(each, callee) for each in assumed]
    for text in assumed:
        made = yield from satisfying(survey, callee, made, text)
    made = dict(islice(made.items(), MOST_CASES))
    answers = yield from survey.answers(solution, list(made), MOST_STEPS)
    if not isinstance(answers, dict):
        return None
    may_be_none = any(examples[case].last.value is None for case in given)
    answers = {case: answer for case, answer in answers.items() if is_fair(answer, may_be_none)}
    if not answers:
        return None
    space = narrowed(space, [*rows, *(made[case] for case in answers)], made, answers)
    tied = yield from with_ties(survey, solution, examples, answers)
    answers = {case: answers[case] for case in sorted(answers, key=len) if case not in tied}
    is_whole = all(case in answers for case in made if callee.holds(space.condition, made[case]))
    sentences = [*space.sentences(), *(assumed_words(each, callee) for each in assumed)]
    sentences += ["there is only one right answer: no tie has to be broken"] * bool(tied)
    whole = " and ".join([space.condition, *conditions]) if is_whole else None
    oddest = oddest_of({case: made[case] for case in answers}, answers)
    return Inputs(callee.name, tuple(sentences), answers, oddest, whole) if answers else None


def fresh(space: Space, known: set[str]) -> Iterator[tuple[str, Row]]:
    known = set(known)
    for row in space.rows(Random(space.callee.name)):
        if (case := space.callee.case(row)) not in known:
            known.add(case)
            yield case, row


def against(
    survey: Survey, callee: Callee, cases: Iterable[str], assumed: Sequence[str]
) -> Asking[list[str]]:
    """Return the cases that break an assumption."""
    kept = rows = {case: row for case in cases if (row := callee.row(case)) is not None}
    for text in assumed:
        kept = yield from satisfying(survey, callee, kept, text)
    return [case for case in rows if case not in kept]


def satisfying(
    survey: Survey, callee: Callee, made: dict[str, Row], text: str
) -> Asking[dict[str, Row]]:
    condition = as_condition(text, callee)
    cases = {
        f"({callee.source(f'bool({condition})')}){case[len(callee.name) :]}": case for case in made
    }
    answers = yield from survey.answers("", list(cases), MOST_STEPS)
    seen = [each.last for each in answers.values()] if isinstance(answers, dict) else []
    if not isinstance(answers, dict) or (made and all(each.raised for each in seen)):
        cause = seen[0].error_info.message if seen and seen[0].error_info else "it does not finish"
        raise InputError(say("the assumption `{text}` fails: {cause}", text=text, cause=cause))
    return {cases[each]: made[cases[each]] for each in answers if answers[each].last.value is True}


def is_fair(answer: Answer, may_be_none: bool) -> bool:
    """An error is not, nor a forgotten case, nor text with a float's last digits."""
    value = answer.last.value
    is_inexact = isinstance(value, str) and LONG_DECIMAL.search(value)
    is_missing = value is NOT_PLAIN or (value is None and not may_be_none)
    return not (is_missing or is_inexact or len(answer.observation) > 5000)


def narrowed(
    space: Space, taken: list[Row], made: dict[str, Row], answers: dict[str, Answer]
) -> Space:
    """Bring in a parameter's bounds, if the solution takes nothing beyond them."""
    if len(answers) == len(made):
        return space
    columns = zip(space.domains, zip(*taken, strict=True), strict=True)
    return replace(space, domains=tuple(domain.narrowed(values) for domain, values in columns))


def with_ties(
    survey: Survey, solution: str, examples: dict[str, Answer], answers: dict[str, Answer]
) -> Asking[set[str]]:
    """Return the cases whose answers change with a way to break ties that no example rules out."""
    variants = [mutant.source for mutant in tie_breaks(solution)]
    failures = yield from survey.failures(variants, examples | answers)
    return {case for wrong in failures if wrong and wrong.isdisjoint(examples) for case in wrong}


def oddest_of(rows: dict[str, Row], answers: dict[str, Answer]) -> tuple[str, ...]:
    """The emptiest, the lowest, the highest and the longest, and then those with other answers."""

    def numbers(case: str) -> list[float]:
        return [each for each in parts_of(rows[case]) if type(each) in (int, float)] or [0]

    if not rows:
        return ()
    ends = [min(rows, key=len), min(rows, key=lambda case: min(numbers(case)))]
    ends += [max(rows, key=lambda case: max(numbers(case))), max(rows, key=len)]
    by_answer = {answers[case].observation: case for case in reversed([*ends, *rows])}
    others = (case for case in rows if by_answer[answers[case].observation] == case)
    return tuple(dict.fromkeys([*ends, *others, *rows]))[:ODDEST_SHOWN]
