"""From a proposal to a whole kata: its mistakes tried by the real checker, and then its rules."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from katabox.actions import action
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
from katabox.protocol.work import CONFTEST, function_id

from .adapting import only_test
from .examples import call_in, defined_in, read_by
from .gathering import with_conftest
from .input_shapes import shapes_in_cases
from .inputs import Inputs
from .kata_files import Contents, as_sentence, edit_of, first_test_of, summary_of
from .merge import Names
from .mistakes import (
    FEWEST_EDITS,
    Candidate,
    Cases,
    Evidence,
    as_replacement,
    chosen_mistakes,
    edits_for_tests,
    edits_of,
    some_mutants,
)
from .pack_check import unsteady_cases
from .proposal import Proposal
from .starter import is_described, with_bodies_unwritten
from .survey import Answer

CASES_FOR_A_MISTAKE = 2
MUTANTS_FOR_TESTS = 20
NO_STATEMENT = say(
    "Students will see only examples of the task: describe it in a docstring or a Markdown file."
)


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


def steady_contents(
    proposal: Proposal, inputs: Sequence[Inputs]
) -> Asking[tuple[Contents, list[str]]]:
    """Run the teacher's tests, and drop what depends on chance. Return the examples left, too."""
    given = [case for case, example in proposal.examples.items() if not example.is_a_test]
    contents = Contents(proposal, inputs, [Rule("", "", given)])
    contents.several_answers = dict.fromkeys(loosely_tested(proposal), "lambda *values: True")
    key = AnswerKey(lesson_of(contents.kata()))
    yield from key.write()
    contents.dropped = unsteady = yield from unsteady_cases(key)
    examples = [c for c in key.cases if (is_test(c) or c in given) and c not in unsteady]
    if unsteady and not examples:
        text = (
            "what {file} gives for `{case}` depends on chance or on a set's order, so it cannot be "
            "demanded: give tests that accept every right answer"
        )
        raise InputError(say(text, file=proposal.sources.solution_file, case=unsteady[0]))
    if not examples:
        text = "{file} has no test that runs: each is skipped, or is not named `test...`"
        raise InputError(say(text, file=", ".join(proposal.sources.tests)))
    return contents, examples


def without_unsteady_inputs(proposal: Proposal) -> Asking[Proposal]:
    """The teacher is not asked about inputs to a solution that will be refused, or to chance."""
    if proposal.inputs:
        contents, _ = yield from steady_contents(proposal, [])
        cases = (case for case in contents.dropped if not is_test(case))
        unsteady = {name for case in cases for name in read_by(ast.parse(case))}
        proposal.inputs = [each for each in proposal.inputs if each.name not in unsteady]
    return proposal


def draft_of(
    proposal: Proposal, inputs: Sequence[Inputs], attempts: Sequence[Cases]
) -> Asking[Draft]:
    contents, examples = yield from steady_contents(proposal, inputs)
    unsteady, given = contents.dropped, [case for case in examples if not is_test(case)]
    notes = [unsteady_note(unsteady)] if unsteady else []
    if not (proposal.sources.statement or is_described(proposal.sources.solution)):
        notes.append(NO_STATEMENT)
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
    chosen = [each for each in chosen if caught_by.get(each.mistake.name)]
    if needs_slow_search(proposal, examples, chosen):
        more = yield from edits_that_tests_catch(contents, given, chosen)
        caught_by |= {each.mistake.name: [c for c in examples if c in each.wrong] for each in more}
        chosen += more
    if not chosen:
        notes.append(say("No mistake was found that these examples catch, so any test will pass."))
    if usable_first(proposal, evidence):
        contents.first_test = first_test_for(proposal, chosen, evidence)
    else:
        contents.first_test = borrowed_test(proposal, examples, caught_by)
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


def unsteady_note(unsteady: Sequence[str]) -> Message:
    text = "Left out {count} whose answer depends on chance or a set's order, such as `{case}`."
    return say(text, count=counted(len(unsteady), "case"), case=unsteady[0])


def needs_slow_search(
    proposal: Proposal, examples: Sequence[str], chosen: Sequence[Candidate]
) -> bool:
    """Whether the inputs of most tests could not be read out of them, or showed too little."""
    read = {example.test for example in proposal.examples.values()}
    are_read = [function_id(case) in read for case in examples if is_test(case)]
    return 2 * sum(are_read) < len(are_read) or (bool(are_read) and len(chosen) < FEWEST_EDITS)


def edits_that_tests_catch(
    contents: Contents, given: Sequence[str], chosen: Sequence[Candidate]
) -> Asking[list[Candidate]]:
    mutants = some_mutants(contents.proposal.sources.solution, MUTANTS_FOR_TESTS)
    mistakes = [Mistake(str(n), replace=as_replacement(each)) for n, each in enumerate(mutants)]
    caught_by = yield from tried(contents, given, [Candidate(m, Cases()) for m in mistakes])
    tests = (list(filter(is_test, caught_by.get(each.name, []))) for each in mistakes)
    return edits_for_tests(list(zip(mutants, tests, strict=True)), chosen)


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
    answers = usable_first(proposal, evidence)

    def caught(case: str) -> int:
        test = proposal.examples[case].test if case in proposal.examples else ""
        return sum(
            case in each.wrong or test in map(function_id, filter(is_test, each.wrong))
            for each in chosen
        )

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


def borrowed_test(
    proposal: Proposal, examples: Sequence[str], caught_by: Mapping[str, list[str]]
) -> str:
    """The teacher's test that catches the fewest mistakes, where no plain call can be had."""
    sources, tests = proposal.sources, [function_id(case) for case in examples if is_test(case)]
    catchers = [set(map(function_id, cases)) for cases in caught_by.values()]
    hidden = [name.removesuffix(".py") for name in sources.helpers if name != CONFTEST]
    for test in sorted(tests, key=lambda test: sum(test in each for each in catchers)):
        source = only_test(with_conftest(sources.tests[test.partition("::")[0]], sources), test)
        if not any(re.search(rf"\b{re.escape(name)}\b", source) for name in hidden):
            return source.lstrip()
    text = "no test or example of {file} can be the students' first test: give a call, with {how}"
    how = action("`--example`", "the Examples box")
    raise InputError(say(text, file=sources.solution_file, how=how))


def given_starter(proposal: Proposal) -> str:
    """The teacher's own starter, if it has all the names."""
    starter = proposal.sources.starter
    is_whole = proposal.is_program or set(proposal.survey.names) <= set(defined_in(starter))
    return with_bodies_unwritten(starter) if starter and is_whole else ""


def with_teachers_names(draft: Draft, names: Names) -> Asking[Draft]:
    """A mistake that the teacher named is kept, even if it would not be chosen now."""
    own = {edit_of(each.mistake): each for each in draft.mistakes}
    solution, kept = draft.contents.proposal.sources.solution, []
    for edit, name in names.items():
        kind, _, table = edit.partition("=")
        mistake = Mistake(name or "", **{kind: ast.literal_eval(table)})
        if name and all(solution.count(old) == 1 for old in mistake.replace):
            kept.append(replace(own.get(edit, Candidate(mistake, Cases())), mistake=mistake))
    given = [case for case in draft.examples if not is_test(case)]
    caught_by = (yield from tried(draft.contents, given, kept)) if kept else {}
    kept = [each for each in kept if caught_by.get(each.mistake.name)]
    lost = [name for name in names.values() if name and not caught_by.get(name)]
    notes = [say("Your mistake “{name}” no longer fits, and is left out.", name=n) for n in lost]
    others = [own[e] for e in own if e not in names and own[e].mistake.name not in caught_by]
    mistakes, caught_by = [*others, *kept], draft.caught_by | caught_by
    return replace(draft, mistakes=mistakes, caught_by=caught_by, notes=[*draft.notes, *notes])


def rules_of(draft: Draft, names: Mapping[str, str | None]) -> list[Rule]:
    """A rule for each way to go wrong. The first also has every example that no other rule has.

    `names` has the mistakes that the teacher renamed, and with None those that they dropped.
    """
    ordinary = draft.examples[0]
    groups = {first_hints(draft): Rule(*first_hints(draft), [ordinary])}
    for each in draft.mistakes:
        if name := names.get(each.mistake.name, each.mistake.name):
            cases = draft.caught_by[each.mistake.name]
            is_plain = ordinary in cases and not each.when
            hints = first_hints(draft) if is_plain else hints_for(each)
            rule = groups.get(hints, Rule(*hints, []))
            cases = list(dict.fromkeys([*rule.cases, *cases[:CASES_FOR_A_MISTAKE]]))
            groups[hints] = Rule(*hints, cases, [*rule.mistakes, replace(each.mistake, name=name)])
    first, *others = groups.values()
    taken = {case for rule in groups.values() for case in rule.cases}
    rest = [case for case in draft.examples if case not in taken]
    return [replace(first, cases=[*first.cases, *rest]), *others]


def first_hints(draft: Draft) -> tuple[str, str]:
    summary = as_sentence(summary_of(draft.contents.proposal))
    return summary, "Try an ordinary case, like those in the statement."


def hints_for(candidate: Candidate) -> tuple[str, str]:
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
