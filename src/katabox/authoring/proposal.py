"""Running a solution on its examples: whether it can be a kata, and what else could count."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from math import isclose

from katabox.actions import action
from katabox.errors import InputError
from katabox.judge.asking import Asking
from katabox.messages import Message, say
from katabox.protocol.events import Accident
from katabox.protocol.facts import HANGS, Cause, ErrorInfo
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.program import Output
from katabox.protocol.steps import Doing
from katabox.protocol.survey import SurveyBench
from katabox.protocol.values import NOT_PLAIN, shortened

from .adapting import is_main_guard, trial_lines, without
from .calls import Callee, callees_of
from .examples import (
    Example,
    bound_by,
    call_in,
    defined_in,
    read_by,
)
from .gathering import (
    STATEMENT,
    NoExamplesError,
    Options,
    calls_of,
    looks_like_a_program,
    names_asked_for,
    runs_of,
    with_data_sorted,
    without_stuck_tests,
)
from .inputs import Inputs, against, assumptions_for, proposed_inputs
from .sources import Sources
from .survey import Answer, Survey

QUICK_STEPS = 200_000


@dataclass
class Proposal:
    sources: Sources
    options: Options
    survey: Survey
    examples: dict[str, Example]
    answers: dict[str, Answer]  # Of the examples.
    callees: list[Callee] = field(default_factory=list)
    inputs: list[Inputs] = field(default_factory=list)  # Those that could count too.
    notes: list[Message] = field(default_factory=list)

    @property
    def is_program(self) -> bool:
        return self.survey.bench.is_program


def proposal_for(sources: Sources, options: Options) -> Asking[Proposal]:
    """Raise InputError, with the cause, if these sources cannot make a kata."""
    is_program = options.is_program or looks_like_a_program(sources, options)
    notes: list[Message] = []
    found = list((runs_of if is_program else calls_of)(sources, options))
    sources, found = without_stuck_tests(sources, found, is_program, notes)
    examples = dict[str, Example]()
    for example in found:
        first = examples.setdefault(example.case, example)
        if any(example.claims) and not any(first.claims) and not first.is_a_test:
            examples[example.case] = example
    if not (examples or sources.tests):
        raise NoExamplesError(sources.solution_file, is_program)
    if not is_program:
        unguarded = (node for node in trial_lines(sources.solution) if not is_main_guard(node))
        sources = replace(sources, solution=without(sources.solution, unguarded))
    own = ["run"] if is_program else names_asked_for(sources, examples)
    sources = with_data_sorted(sources, examples)
    bench = SurveyBench(sources.id, is_program, sources.data, tuple(options.ignore))
    proposal = Proposal(sources, options, Survey(bench, tuple(own)), examples, {}, notes=notes)
    yield from run_examples(proposal)
    if not is_program:
        yield from settle_printing(proposal)
        yield from settle_changes(proposal)
        yield from settle_objects(proposal)
        proposal.survey = replace(proposal.survey, names=(*own, *errors_raised(proposal, own)))
        if len(proposal.survey.names) > len(own):
            yield from run_examples(proposal)
    check_answers(proposal)
    yield from add_inputs(proposal)
    return proposal


def run_examples(proposal: Proposal) -> Asking[None]:
    """Run them all within a number of steps, and then find out why any did not end."""
    survey, solution, examples = proposal.survey, proposal.sources.solution, proposal.examples
    found = yield from survey.answers(solution, list(examples), QUICK_STEPS)
    if isinstance(found, Accident):
        is_in_a_case = found.step.doing is Doing.CASE
        case = list(examples)[int(found.step.subject.split()[1])] if is_in_a_case else None
        raise refusal(proposal, found.error_info, case)
    # One slow test shows whether the solution hangs. The tests themselves will run the others.
    unfinished = [case for case in examples if case not in found]
    for case in (c for c in unfinished if c == unfinished[0] or not is_doubtful(examples[c])):
        alone = yield from survey.answers(solution, [case])
        if not isinstance(alone, Accident):
            found |= {} if is_doubtful(examples[case]) else alone
        elif alone.error_info.cause in HANGS or not is_doubtful(examples[case]):
            raise refusal(proposal, alone.error_info, case)
    proposal.answers = {case: found[case] for case in examples if case in found}
    proposal.examples = {case: examples[case] for case in proposal.answers}


def is_doubtful(example: Example) -> bool:
    """It was read out of a test or the statement, and may not make sense on its own."""
    return example.is_a_test or example.origin == STATEMENT


def refusal(proposal: Proposal, info: ErrorInfo, case: str | None) -> InputError:
    if info.cause in (*HANGS, Cause.FLOOD) or info.error == "OutOfSteps":
        what = say("does not finish")
    elif info.error == "ModuleNotFoundError":
        what = say(
            "needs a package that is not installed, or a file that was not given ({message}),",
            message=info.message,
        )
    elif info.error == "TooMuchInputError":
        what = say("asks for more lines than are typed")
    elif info.error == "TooLittleInputError":
        what = say("ends before it has read every line")
    elif info.cause is Cause.INPUT:
        how = action("`--program`", "“It is a program”")
        what = say("waits for input(), as only a program may (see {how}),", how=how)
    elif info.cause in (Cause.EXIT, Cause.HARD_EXIT):
        what = say("exits")
    else:
        what = say(
            "crashes with {error}",
            error=f"{info.error or info.cause.value}: {info.message}".strip(": "),
        )
    place = f", at line {info.place.line}" if info.place else ""
    when = say("for `{case}`", case=shortened(case)) if case else "as it is loaded"
    if case and proposal.examples[case].origin in proposal.sources.runs:
        when = say("for {file}", file=proposal.examples[case].origin)
    file = proposal.sources.solution_file
    return InputError(
        say("{file} {what} {when}{place}", file=file, what=what, when=when, place=place)
    )


def settle_printing(proposal: Proposal) -> Asking[None]:
    """A function that prints and returns nothing has printing as its job."""
    calls: dict[str, list[tuple[str, Answer]]] = {}
    for case, answer in proposal.answers.items():
        match ast.parse(case).body:
            case [ast.Expr(ast.Call(ast.Name(name)))] if name in proposal.survey.names:
                calls.setdefault(name, []).append((case, answer))
    prints = []
    for name, answers in calls.items():
        printing = [(case, answer) for case, answer in answers if answer.printed_at]
        if printing and all(each.last.value is None or each.last.raised for _, each in answers):
            prints.append(name)
        elif printing and not any(
            re.search("capsys|capfd|stdout", t) for t in proposal.sources.tests.values()
        ):
            case, answer = printing[0]
            text = (
                "{file} prints at line {line} for `{case}`, and also returns an answer: "
                "take the print() out, or have the function only print"
            )
            file = proposal.sources.solution_file
            raise InputError(say(text, file=file, line=answer.printed_at, case=shortened(case)))
    if prints:
        proposal.survey = replace(proposal.survey, prints=tuple(prints))
        yield from run_examples(proposal)


def settle_changes(proposal: Proposal) -> Asking[None]:
    """A function that never returns anything has changing its argument as its job."""
    calls = {case: found for case in proposal.answers if (found := call_in(case))}
    answering = {calls[c][0] for c in calls if proposal.answers[c].last.value is not None}
    examples = {}
    for case, example in proposal.examples.items():
        name, values, keywords = calls.get(case, ("", [], {}))
        changeable = [value for value in values if isinstance(value, list | dict | set)]
        if changeable and name not in answering and not (keywords or example.is_a_test):
            given = ", ".join("given" if each is changeable[0] else repr(each) for each in values)
            example = Example(f"given = {changeable[0]!r}\n{name}({given})\ngiven", example.origin)
        examples[example.case] = example
    if examples.keys() != proposal.examples.keys():
        proposal.examples = examples
        yield from run_examples(proposal)


def settle_objects(proposal: Proposal) -> Asking[None]:
    """Where a doctest shows an object, it asks for the object's `repr`."""
    examples = {}
    for case, example in proposal.examples.items():
        lines, claims = list(lines_of(case)), list(example.claims)
        for place, (claim, seen) in enumerate(
            zip(claims, proposal.answers[case].lines, strict=False)
        ):
            is_an_object = seen.value is NOT_PLAIN and not seen.raised
            is_shown = claim and re.fullmatch(r"(?!.*(0x|\.\.\.)).+\n", claim)
            if is_an_object and is_shown and not bound_by(ast.parse(lines[place]).body[0]):
                lines[place], claims[place] = f"repr({lines[place]})", repr(str(claim).strip())
        if claims != list(example.claims):
            example = example._replace(case="\n".join(lines), claims=tuple(claims))
        examples[example.case] = example
    if examples.keys() != proposal.examples.keys():
        proposal.examples = examples
        yield from run_examples(proposal)


def errors_raised(proposal: Proposal, names: Sequence[str]) -> list[str]:
    """The solution's own errors that an example shows, and that no test would import."""
    infos = [seen.error_info for each in proposal.answers.values() for seen in each.lines]
    raised = {info.error for info in infos if info} if not proposal.sources.tests else ()
    return [
        name
        for name in defined_in(proposal.sources.solution)
        if name in raised and name not in names
    ]


def check_answers(proposal: Proposal) -> None:
    """The solution must give what the teacher wrote down, and raise errors only on purpose."""
    for case, example in list(proposal.examples.items()):
        seen = proposal.answers[case].lines
        claims = example.claims or (None,) * len(seen)
        errors = [
            (s.error_info, claim) for s, claim in zip(seen, claims, strict=False) if s.error_info
        ]
        slips = [
            i for i, claim in errors if i.error not in (claim or "") and not is_meant(proposal, i)
        ]
        is_empty = all(each.value is NOT_PLAIN and not each.raised for each in seen)
        if slips and not is_doubtful(example):
            raise refusal(proposal, slips[0], case)
        if slips or is_empty or not set(read_by(ast.parse(case))) & set(proposal.survey.names):
            if not is_doubtful(example):
                text = "`{case}` is left out: it gives no plain value to compare."
                proposal.notes.append(say(text, case=case))
            del proposal.examples[case], proposal.answers[case]
            continue
        for line, claim, each in zip(lines_of(case), claims, seen, strict=False):
            if claim is not None and not is_as_claimed(each, claim, line, proposal):
                raise disagreement(proposal, example, line, claim, each)
    is_silent = not any(each.last.value for each in proposal.answers.values())
    if proposal.is_program and is_silent and proposal.answers and not proposal.sources.tests:
        text = "{file} has nothing to call, and prints nothing for its examples"
        raise InputError(say(text, file=proposal.sources.solution_file))
    if not (proposal.examples or proposal.sources.tests):
        raise InputError(
            say(
                "no example of {file} gives a plain value to compare: "
                "look at a part of the result, or give a test file",
                file=proposal.sources.solution_file,
            )
        )


def disagreement(
    proposal: Proposal, example: Example, line: str, claim: str, seen: Seen
) -> InputError:
    file, origin = proposal.sources.solution_file, example.origin
    if proposal.is_program:
        pairs = zip_longest(Output(claim).split("\n"), str(seen.value).split("\n"), fillvalue="")
        number, (due, got) = next((n, p) for n, p in enumerate(pairs, start=1) if p[0] != p[1])
        text = (
            "line {number} of the output for {origin} should be `{due}`, but {file} prints `{got}`"
        )
        return InputError(
            say(
                text,
                number=number,
                origin=origin,
                file=file,
                due=shortened(due),
                got=shortened(got),
            )
        )
    text = "{origin} says that `{line}` gives `{claim}`, but {file} gives `{seen}`"
    values = {"claim": shortened(claim.strip()), "seen": str(seen), "line": shortened(line)}
    return InputError(say(text, origin=origin, file=file, **values))


def is_meant(proposal: Proposal, info: ErrorInfo) -> bool:
    """Whether the solution raises this itself, or a test expects it."""
    lines = proposal.sources.solution.split("\n")
    line = lines[info.place.line - 1] if info.place and info.place.line <= len(lines) else ""
    is_expected = any(info.error in test for test in proposal.sources.tests.values())
    return not proposal.is_program and (bool(re.search(r"\b(raise|assert)\b", line)) or is_expected)


def is_as_claimed(seen: Seen, claim: str, line: str, proposal: Proposal) -> bool:
    if seen.raised:
        return any(name in claim for name in seen.raised[:1]) or bool(
            seen.error_info and seen.error_info.error in claim
        )
    if proposal.is_program or line.partition("(")[0] in proposal.survey.prints:
        return is_printed_as(str(seen.value), claim.replace("<BLANKLINE>", ""), proposal)
    if seen.value is NOT_PLAIN or line.startswith("print(") or "..." in claim:
        return True
    if line.startswith("str(") and Output(seen.value) == claim.replace("<BLANKLINE>", ""):
        return True
    with suppress(ValueError, SyntaxError, TypeError):
        value = ast.literal_eval(claim.strip())
        return bool(value == seen.value or isclose(value, seen.value))
    return claim.split() == seen.text.split() or len(seen.text) > 250


def is_printed_as(text: str, claim: str, proposal: Proposal) -> bool:
    """A saved output may hold the prompts, which do not count."""
    ignore, solution = tuple(proposal.options.ignore), proposal.sources.solution
    bare = claim
    for _, prompt in re.findall(r"""\binput *\(\s*(["'])(.+?)\1\s*\)""", solution):
        bare = bare.replace(prompt.replace("\\n", "\n"), "")
    return Output(text, ignore) in (claim, bare)


def add_inputs(proposal: Proposal) -> Asking[None]:
    """Only a function whose examples all demand one exact answer can be given more."""
    solution, examples = proposal.sources.solution, proposal.examples
    proposal.callees = callees_of(solution, list(examples), is_program=proposal.is_program)
    assumed = assumptions_for(proposal.callees, proposal.options.assumptions)
    for callee in proposal.callees:
        uses = [each for case, each in examples.items() if callee.name in read_by(ast.parse(case))]
        is_wrapped = any(
            re.match(rf"(sorted|set|round|len)\({callee.name}\(", e.case) for e in uses
        )
        for case in (yield from against(proposal.survey, callee, examples, assumed[callee.name]))[
            :1
        ]:
            text = "The example `{case}` is not as you assume. It counts all the same."
            proposal.notes.append(say(text, case=shortened(case)))
        if all(each.is_exact for each in uses) and not is_wrapped:
            given = proposal.survey, solution, callee, proposal.answers, assumed[callee.name]
            proposal.inputs += filter(None, [(yield from proposed_inputs(*given))])
