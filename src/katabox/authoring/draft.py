"""From a proposal to a whole kata: its mistakes tried by the real checker, and then its rules."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from katabox.errors import InputError
from katabox.exercise import Mistake, Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.differences import difference_in
from katabox.messages import Message, say
from katabox.packs.lesson import lesson_of
from katabox.plural import counted
from katabox.protocol.observations import is_test
from katabox.protocol.values import NOT_PLAIN

from .examples import call_in, defined_in
from .input_shapes import shapes_in_cases
from .inputs import Inputs
from .kata_files import Contents, as_sentence, first_test_of, summary_of, test_file
from .mistakes import Candidate, Cases, Evidence, chosen_mistakes, edits_of
from .pack_check import unsteady_cases
from .proposal import Proposal
from .starter import with_bodies_unwritten
from .survey import Answer

CASES_FOR_A_MISTAKE = 2


@dataclass
class Draft:
    contents: Contents
    examples: list[str]  # The cases that the teacher gave: their tests among them.
    mistakes: list[Candidate]  # As the survey saw them.
    caught_by: dict[str, list[str]]  # As the checker does.
    notes: list[Message]


def evidence_for(
    proposal: Proposal, inputs: Sequence[Inputs], dropped: Collection[str] = ()
) -> Evidence:
    answers = proposal.answers | {case: a for each in inputs for case, a in each.answers.items()}
    answers = {case: answers[case] for case in answers if case not in dropped}
    solution, is_program = proposal.sources.solution, proposal.is_program
    shapes = shapes_in_cases(solution, list(answers), is_program=is_program)
    return Evidence(answers, proposal.examples, shapes, proposal.callees, len(proposal.callees) > 1)


def draft_of(
    proposal: Proposal, inputs: Sequence[Inputs], attempts: Sequence[Cases]
) -> Asking[Draft]:
    given = [case for case, example in proposal.examples.items() if not example.is_a_test]
    contents = Contents(proposal, inputs, [Rule("", "", given)])
    contents.several_answers = dict.fromkeys(loosely_tested(proposal), "lambda *values: True")
    key = AnswerKey(lesson_of(contents.kata()))
    yield from key.write()
    contents.dropped = unsteady = yield from unsteady_cases(key)
    examples = [c for c in key.cases if (is_test(c) or c in given) and c not in unsteady]
    notes = list(unsteady_notes(proposal, unsteady, examples))
    evidence = evidence_for(proposal, inputs, unsteady)
    edits = (
        (yield from edits_of(proposal.survey, proposal.sources.solution, evidence))
        if evidence.answers
        else []
    )
    attempts = [left for wrong in attempts if (left := wrong.intersection(evidence.answers))]
    chosen = chosen_mistakes(edits, attempts, evidence)
    if all(each.wrong >= set(usable_first(proposal, evidence)) for each in chosen):
        chosen[:0] = always_wrong(proposal, evidence)
    caught_by = yield from tried(contents, given, chosen)
    if not (chosen := [each for each in chosen if caught_by.get(each.mistake.name)]):
        notes.append(say("No mistake was found that these examples catch, so any test will pass."))
    contents.first_test = first_test_for(proposal, chosen, evidence)
    contents.starter = given_starter(proposal)
    return Draft(contents, examples, chosen, caught_by, notes)


def always_wrong(proposal: Proposal, evidence: Evidence) -> list[Candidate]:
    """Where any example would catch every mistake, this one is left by a weak first test."""
    called = [found[0] for case in evidence.answers if (found := call_in(case))]
    functions = [name for name in called if name in proposal.survey.names and name.islower()]
    mistakes = (
        Mistake("the answer is always wrong", when={name: "True"}) for name in functions[:1]
    )
    return [Candidate(mistake, frozenset(evidence.answers)) for mistake in mistakes]


def loosely_tested(proposal: Proposal) -> list[str]:
    """The functions whose tests accept an answer in any order."""
    found = (re.match(r"(?:sorted|set)\((\w+)\(", case) for case in proposal.examples)
    defined = defined_in(proposal.sources.solution)
    names = dict.fromkeys(match[1] for match in found if match)
    return [name for name in names if isinstance(defined.get(name), ast.FunctionDef)]


def unsteady_notes(
    proposal: Proposal, unsteady: Sequence[str], left: Sequence[str]
) -> Iterator[Message]:
    if unsteady and not left:
        text = (
            "what {file} gives for `{case}` depends on chance or on a set's order, so it cannot be "
            "demanded: give tests that accept every right answer"
        )
        raise InputError(say(text, file=proposal.sources.solution_file, case=unsteady[0]))
    if unsteady:
        text = "Left out {count} whose answer depends on chance or a set's order, such as `{case}`."
        yield say(text, count=counted(len(unsteady), "case"), case=unsteady[0])


def tried(
    contents: Contents, given: Sequence[str], chosen: Sequence[Candidate]
) -> Asking[dict[str, list[str]]]:
    """Return the cases that catch each mistake. A test may well accept what the survey did not."""
    rule = Rule("", "", given, [each.mistake for each in chosen])
    return (yield from catchers(AnswerKey(lesson_of(replace(contents, rules=[rule]).kata()))))


def catchers(key: AnswerKey) -> Asking[dict[str, list[str]]]:
    yield from key.write()
    yield from key.learn(list(key.lesson.mistakes), key.cases)
    return {
        name: [case for case in key.cases if difference_in(key, case, key.observations[name][case])]
        for name in key.lesson.mistakes
        if name not in key.faulty
    }


def usable_first(proposal: Proposal, evidence: Evidence) -> dict[str, Answer]:
    """The cases that could be written as the first test."""
    return {
        case: answer
        for case, answer in evidence.answers.items()
        if case not in proposal.examples or proposal.examples[case].is_exact
        if answer.last.raised or answer.last.value is not NOT_PLAIN
    }


def first_test_for(proposal: Proposal, chosen: Sequence[Candidate], evidence: Evidence) -> str:
    """The first ordinary example that leaves most of the mistakes to the learner."""
    if not (answers := usable_first(proposal, evidence)):
        name = proposal.survey.names[0]
        return test_file("is_defined", f"assert callable({name})", proposal)

    def caught(case: str) -> int:
        return sum(case in each.wrong for each in chosen)

    def rank(case: str) -> tuple[bool, ...]:
        is_odd = bool(answers[case].last.raised) or len(case + answers[case].observation) > 200
        return (
            caught(case) == len(chosen),
            case not in proposal.examples,
            is_odd,
            2 * caught(case) > len(chosen),
        )

    case = min(answers, key=rank)
    return first_test_of(case, answers[case], proposal, is_weak=0 < caught(case) == len(chosen))


def given_starter(proposal: Proposal) -> str:
    """The teacher's own starter, if it has all the names."""
    starter = proposal.sources.starter
    is_whole = proposal.is_program or set(proposal.survey.names) <= set(defined_in(starter))
    return with_bodies_unwritten(starter) if starter and is_whole else ""


def rules_of(draft: Draft, names: Mapping[str, str | None]) -> list[Rule]:
    """A rule for each way to go wrong. The first also has every example that no other rule has.

    `names` has the mistakes that the teacher renamed, and with None those that they dropped.
    """
    groups: dict[tuple[str, str], Rule] = {}
    for each in draft.mistakes:
        if name := names.get(each.mistake.name, each.mistake.name):
            cases = draft.caught_by[each.mistake.name][:CASES_FOR_A_MISTAKE]
            hints = hints_for(each, cases, draft) if groups else first_hints(draft)
            rule = groups.get(hints, Rule(*hints, []))
            mistakes = [*rule.mistakes, replace(each.mistake, name=name)]
            groups[hints] = Rule(*hints, list(dict.fromkeys([*rule.cases, *cases])), mistakes)
    first, *others = groups.values() or [Rule(*first_hints(draft), [])]
    taken = {case for rule in groups.values() for case in rule.cases}
    rest = [case for case in draft.examples if case not in taken]
    return [replace(first, cases=[*rest[:1], *first.cases, *rest[1:]]), *others]


def first_hints(draft: Draft) -> tuple[str, str]:
    return as_sentence(
        summary_of(draft.contents.proposal)
    ), "Try an ordinary case, like those in the statement."


def hints_for(candidate: Candidate, cases: Sequence[str], draft: Draft) -> tuple[str, str]:
    if candidate.when:
        return (
            f"It must also be right when {candidate.when}.",
            f"Try a case in which {candidate.when}.",
        )
    if " " in candidate.title:
        return (
            f"It must also be right for “{candidate.title}”.",
            f"Try a case of “{candidate.title}”.",
        )
    return (
        "It must be right for every input, and not only the usual ones.",
        "Try inputs of a kind that your tests do not have yet.",
    )
