"""Choosing a kata's mistakes, and naming them.

A candidate is known by the cases on which it goes wrong. Those are kept whose catching most
surely means catching the others, and the class's own wrong programs above all.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, count
from random import Random
from typing import NamedTuple

from katabox.exercise import Mistake
from katabox.judge.asking import Asking
from katabox.protocol.program import Output
from katabox.protocol.values import NOT_PLAIN, shortened, shown
from katabox.protocol.work import function_id

from .calls import Callee
from .examples import Example
from .input_shapes import InputShape
from .mutants import BEGINNERS_KINDS, EditKind, Mutant, mutants_of
from .survey import Answer, Survey

MOST_MISTAKES, MOST_WITH_A_CLASS = 12, 13
FEWEST_EDITS = 2  # They are what a learner is given when the task is to find a bug.
MOST_MUTANTS, FEWEST_MUTANTS = 120, 25
WORK_FOR_MUTANTS = 3_000_000  # In steps. Running a case at all counts as a few.
STEPS_FOR_A_CASE, SLOW_CASE = 30, 30_000
MANY_CASES = 30  # Among fewer, one or two cases have many things in common by chance.
SMALLEST_GAIN = 0.15  # In wrong programs that a further mistake would have tests catch.
GENTLE_KINDS = (EditKind.TEXT, EditKind.NUMBER)
Cases = frozenset[str]


@dataclass(frozen=True)
class Candidate:
    mistake: Mistake
    wrong: Cases
    when: str = ""  # The inputs on which it goes wrong, in words.
    title: str = ""  # Else the teacher's name for a test that shows it.


class Evidence(NamedTuple):
    """All that is known of the cases that count."""

    answers: dict[str, Answer]  # The examples come first, then the simplest.
    examples: Mapping[str, Example]
    shapes: Sequence[InputShape]
    callees: Sequence[Callee]
    has_several_functions: bool

    def first(self, cases: Cases) -> str:
        return next(case for case in self.answers if case in cases)

    def words(self, shapes: Sequence[InputShape]) -> str:
        within = f", in `{shapes[0].callee.name}`" * self.has_several_functions
        return " and ".join(shape.words for shape in shapes) + within


def edits_of(survey: Survey, solution: str, evidence: Evidence) -> Asking[list[Candidate]]:
    """Run as many mutants as there is time for. The same solution gives the same ones."""
    answers = {case: a for case, a in evidence.answers.items() if a.steps < SLOW_CASE}
    answers = answers or dict([min(evidence.answers.items(), key=lambda pair: pair[1].steps)])
    work = sum(answer.steps + STEPS_FOR_A_CASE for answer in answers.values())
    most = max(FEWEST_MUTANTS, min(MOST_MUTANTS, WORK_FOR_MUTANTS // work))
    mutants = some_mutants(solution, most)
    failures = yield from survey.failures([mutant.source for mutant in mutants], answers)
    found = [(m, wrong) for m, wrong in zip(mutants, failures, strict=True) if wrong]
    # A slip that spoils every answer teaches nothing, unless the answer at least looks right.
    kept = [(m, w) for m, w in found if len(w) < len(answers) or m.kind in GENTLE_KINDS]
    kept = kept or [(m, w) for m, w in found if m.kind is not EditKind.OMISSION]
    kept.sort(
        key=lambda pair: (pair[0].kind not in BEGINNERS_KINDS, pair[0].kind is EditKind.OMISSION)
    )
    first = {wrong: mutant for mutant, wrong in reversed(kept)}
    return [edit_candidate(first[wrong], wrong, evidence) for wrong in reversed(first)]


def some_mutants(solution: str, most: int) -> list[Mutant]:
    mutants = list(mutants_of(solution))
    places = Random(0).sample(range(len(mutants)), min(most, len(mutants)))
    return [mutants[place] for place in sorted(places)]


def edits_for_tests(
    failing: Sequence[tuple[Mutant, Sequence[str]]], chosen: Sequence[Candidate]
) -> list[Candidate]:
    """Choose more, among mutants that are known only by the teacher's tests that they fail."""
    found: dict[Cases, Candidate] = {}
    for mutant, tests in (pair for pair in failing if pair[1]):
        title = function_id(tests[0]).rpartition("::")[2].removeprefix("test")
        title = title.replace("_", " ").strip()
        new = Mistake(f"{mutant.kind.value}, as in the example “{title}”", as_replacement(mutant))
        others = [each.mistake for each in (*chosen, *found.values())]
        if all(new.name != each.name and new.replace != each.replace for each in others):
            found.setdefault(frozenset(tests), Candidate(new, frozenset(tests), title=title))
    most = MOST_MISTAKES - len(chosen)
    return [found[wrong] for wrong in most_telling(list(found), dict.fromkeys(found, 1), most)]


def edit_candidate(mutant: Mutant, wrong: Cases, evidence: Evidence) -> Candidate:
    when, title = when_words(wrong, evidence), ""
    if when:
        name = f"{mutant.kind.value} when {when}"
    else:
        first = evidence.first(wrong)
        title = evidence.examples[first].title if first in evidence.examples else ""
        name = mutant.kind.value + as_in(first, evidence)
    return Candidate(Mistake(name, replace=as_replacement(mutant)), wrong, when, title)


def as_in(case: str, evidence: Evidence) -> str:
    """Say what a case is like. Its input is for a hint to give, if the teacher allows those."""
    if case in evidence.examples and " " in (title := evidence.examples[case].title):
        return f", as in the example “{title}”"
    shapes = sorted((s for s in evidence.shapes if case in s.cases), key=lambda s: len(s.cases))
    words = outcome_words(evidence.answers[case]) or (shapes and evidence.words(shapes[:1]))
    return f", as in a case where {words}" if words else ""


def as_replacement(mutant: Mutant) -> dict[str, str]:
    """Return the changed lines, with as many around them as it takes to be unique."""
    old, new = (text.split("\n") for text in (mutant.original, mutant.source))
    before, after = mutant.old.lineno - 1, len(old) - mutant.old.end_lineno
    while True:
        texts = ["\n".join(lines[before : len(lines) - after]) for lines in (old, new)]
        if mutant.original.count(texts[0].lstrip()) == 1:
            return {texts[0].lstrip(): texts[1].lstrip()}
        before, after = (before - 1, after) if before else (0, after - 1)


def when_words(wrong: Cases, evidence: Evidence) -> str:
    """Say the rarest thing that all these cases have in common, if it is telling."""
    is_described = any(" " in evidence.examples[c].title for c in wrong if c in evidence.examples)
    is_by_chance = len(wrong) < 3 and (is_described or len(evidence.answers) < MANY_CASES)
    shapes = [s for s in evidence.shapes if wrong <= s.cases and (s.is_an_edge or not is_by_chance)]
    common = [(len(shape.cases), evidence.words([shape])) for shape in shapes]
    answer = evidence.answers[evidence.first(wrong)]
    outcome = outcome_words(answer)
    alike = {case for case, answer in evidence.answers.items() if outcome_words(answer) == outcome}
    is_notable = bool(answer.last.raised) or (len(alike) > 1 and not is_by_chance)
    if outcome and is_notable and wrong <= alike and len(alike) < len(evidence.answers):
        common.append((len(alike), outcome))
    size, words = min(common, key=lambda pair: pair[0], default=(0, ""))
    slack = 1 if is_by_chance else 1.5 if is_described else 4
    return words if len(wrong) * slack >= size else ""


def outcome_words(answer: Answer) -> str:
    seen = answer.last
    if seen.raised:
        return f"it should raise `{seen.raised[0]}`"
    is_printed = isinstance(seen.value, Output)
    text = "" if seen.value is NOT_PLAIN else str(seen.value) if is_printed else shown(seen.value)
    words = f"it should print `{text}`" if is_printed else f"the answer should be `{text}`"
    return words if re.fullmatch(r"[^`\n]{1,29}", text) else ""


def shape_candidate(shapes: Sequence[InputShape], evidence: Evidence) -> Candidate:
    when, callee = evidence.words(shapes), shapes[0].callee
    condition = " and ".join(filter(None, [callee.form, *(shape.condition for shape in shapes)]))
    mistake = Mistake(f"the answer is wrong when {when}", when={callee.name: condition})
    return Candidate(mistake, frozenset.intersection(*(shape.cases for shape in shapes)), when)


def pairs_of(evidence: Evidence) -> Iterator[Candidate]:
    for one, other in combinations(evidence.shapes, 2):
        both = one.cases & other.cases
        if one.callee is other.callee and 2 < len(both) < min(len(one.cases), len(other.cases)):
            yield shape_candidate([one, other], evidence)


def learnt_from(
    attempts: Sequence[Cases], known: Sequence[Candidate], evidence: Evidence
) -> Iterator[Candidate]:
    """Yield, for each wrong attempt, the widest shape on which it always fails, or its inputs."""
    known = sorted([*known, *pairs_of(evidence)], key=lambda each: -len(each.wrong))
    for wrong in dict.fromkeys(attempts):
        if within := [each for each in known if each.wrong <= wrong]:
            yield from within[:3]
            continue
        first = evidence.first(wrong)
        for callee in (each for each in evidence.callees if each.row(first) is not None):
            rows = {c: row for c in evidence.answers if c in wrong and (row := callee.row(c))}
            values = "".join(f"{parameter.code}, " for parameter in callee.parameters).strip()
            condition = " and ".join(
                filter(None, [callee.form, f"({values}) in {[*rows.values()]}"])
            )
            # Nothing but its inputs could lead a learner to this one.
            quoted = shortened(first).replace("`", "")
            name = f"the answer is wrong where some students' was, as for `{quoted}`"
            yield Candidate(Mistake(name, when={callee.name: condition}), frozenset(rows))


def chosen_mistakes(
    edits: Sequence[Candidate], attempts: Sequence[Cases], evidence: Evidence
) -> list[Candidate]:
    """Return about ten, the most widely wrong first. `attempts` are the class's wrong programs."""
    shapes = [shape_candidate([shape], evidence) for shape in evidence.shapes]
    learnt = list(learnt_from(attempts, [*shapes, *edits], evidence)) if attempts else []
    # Of two that go wrong alike, an edit is kept: it is a bug that a learner can be given to find.
    candidates = {each.wrong: each for each in reversed([*edits, *shapes, *learnt])}
    targets = Counter[Cases]()
    for group, weight in (
        ([e.wrong for e in edits], 1),
        ([s.wrong for s in shapes], 1),
        (attempts, 3),
    ):
        targets.update(dict.fromkeys(group, weight))
    most = MOST_WITH_A_CLASS if attempts else MOST_MISTAKES
    chosen = most_telling(list(dict.fromkeys(e.wrong for e in edits)), targets, FEWEST_EDITS)
    chosen = most_telling(list(reversed(candidates)), targets, most, chosen)
    kept = sorted((candidates[wrong] for wrong in chosen), key=lambda each: -len(each.wrong))
    return with_distinct_names(kept, evidence)


def most_telling(
    candidates: Sequence[Cases], targets: Mapping[Cases, int], most: int, kept: Sequence[Cases] = ()
) -> list[Cases]:
    """Pick, each time, the candidate whose test adds most to the targets that are caught.

    A test that catches a candidate may use any of its cases, so it catches a target as often as
    those are the target's too. One test can catch several candidates, so their chances do not add.
    """
    chances = {c: [(len(c & t) / len(c)) ** 2 for t in targets] for c in candidates}
    weights, chosen = list(targets.values()), list(kept)
    best = [max((chances[each][n] for each in kept), default=0.0) for n in range(len(targets))]

    def gain(candidate: Cases) -> float:
        return sum(
            w * (p - b) for w, p, b in zip(weights, chances[candidate], best, strict=True) if p > b
        )

    while (
        candidates
        and len(chosen) < most
        and gain(pick := max(candidates, key=gain)) > SMALLEST_GAIN
    ):
        chosen.append(pick)
        best = list(map(max, best, chances[pick]))
    return chosen


def with_distinct_names(candidates: Sequence[Candidate], evidence: Evidence) -> list[Candidate]:
    named: dict[str, Candidate] = {}
    for each in candidates:
        name = each.mistake.name
        described = [name + as_in(evidence.first(each.wrong), evidence)] * bool(each.when)
        names = chain([name], described, (f"{name} ({number})" for number in count(2)))
        unused = next(name for name in names if name not in named)
        named[unused] = replace(each, mistake=replace(each.mistake, name=unused))
    return list(named.values())
