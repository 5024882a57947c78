"""Finding out what an exercise is: what it defines, its examples, and what else could count."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import isclose
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import InputError
from katabox.exercise import call
from katabox.judge.asking import Asking
from katabox.messages import Message, say
from katabox.packs.lesson import CODE_BLOCK
from katabox.protocol.events import Accident
from katabox.protocol.facts import HANGS, Cause, ErrorInfo
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.program import Output
from katabox.protocol.steps import Doing
from katabox.protocol.survey import SurveyBench
from katabox.protocol.values import NOT_PLAIN, shortened
from katabox.protocol.work import base_name

from .calls import Callee, callees_of
from .examples import (
    Definition,
    Example,
    call_in,
    defined_in,
    docstrings_in,
    doctests_in,
    read_by,
    typed_example,
)
from .harvest import Harvester, names_tested
from .inputs import Inputs, against, assumptions_for, proposed_inputs
from .sources import Sources
from .survey import Answer, Survey

STATEMENT = "the statement"
QUICK_STEPS = 200_000


class Options(NamedTuple):
    examples: Sequence[str] = ()  # Calls, or for a program the typed lines.
    assumptions: Sequence[str] = ()
    is_program: bool = False  # It is also taken to be one if there is nothing to call.
    ignore: Sequence[str] = ()  # In printed text: any of `packs.pack.IGNORABLE`.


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
    defined = defined_in(sources.solution)
    is_program = options.is_program or looks_like_a_program(sources, options)
    found = list((runs_of if is_program else calls_of)(sources, options))
    examples = {example.case: example for example in reversed(found)}
    examples = dict(sorted(examples.items(), key=lambda pair: found.index(pair[1])))
    if not (examples or sources.tests):
        raise no_examples(sources, is_program)
    tested = [n for test in sources.tests.values() for n in names_tested(test, sources.id, defined)]
    used = {*tested, *(name for case in examples for name in read_by(ast.parse(case)))}
    own = [n for n in defined if n in tested or (n in used and not is_an_import(defined[n]))]
    if not (own or is_program):
        text = "the tests use nothing that {file} defines: they must import from it"
        raise InputError(say(text, file=sources.solution_file))
    sources = with_data_sorted(sources, examples)
    bench = SurveyBench(sources.id, is_program, sources.data, tuple(options.ignore))
    proposal = Proposal(
        sources, options, Survey(bench, ("run",) if is_program else tuple(own)), examples, {}
    )
    yield from run_examples(proposal)
    if not is_program:
        yield from settle_printing(proposal)
        yield from settle_changes(proposal)
        proposal.survey = replace(proposal.survey, names=(*own, *errors_raised(proposal, own)))
        if len(proposal.survey.names) > len(own):
            yield from run_examples(proposal)
    check_answers(proposal)
    yield from add_inputs(proposal)
    return proposal


def with_data_sorted(sources: Sources, cases: Iterable[str]) -> Sources:
    """Students get only the files that the exercise names: others may hold answers or marks."""
    text = "\n".join([sources.solution, sources.starter, sources.statement, *cases])
    is_searched = bool(re.search(r"\b(glob|listdir|iterdir|scandir)\(", sources.solution))

    def is_named(path: str) -> bool:
        quoted_stem = rf"""["']{re.escape(path.rpartition(".")[0])}["']"""
        return base_name(path) in text or bool(re.search(quoted_stem, text))

    given = {
        p: c for p, c in sources.data.items() if p.endswith(".py") or is_searched or is_named(p)
    }
    tests = "\n".join(sources.tests.values())
    hidden = {p: c for p, c in sources.data.items() if p not in given and base_name(p) in tests}
    if nested := [path for path in [*given, *hidden] if "/" in path]:
        words = (
            "{path} is in a folder, and a kata has none: put it beside {file}, and open it by name"
        )
        raise InputError(say(words, path=nested[0], file=sources.solution_file))
    return replace(sources, data=given, helpers=sources.helpers | hidden)


def is_an_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def looks_like_a_program(sources: Sources, options: Options) -> bool:
    """It has nothing to call, or it reads input and its examples are not calls."""
    defined = defined_in(sources.solution)
    callables = [name for name in defined if isinstance(defined[name], Definition)]
    if not set(callables) - {"main"}:
        return (
            bool(sources.runs) or not sources.tests or bool(re.search(r"print\(", sources.solution))
        )
    is_called = any(
        re.search(rf"\b{name}\(", text) for name in callables for text in options.examples
    )
    reads = bool(re.search(r"\binput *\(|stdin", sources.solution))
    has_calls = is_called or bool(sources.tests) or ">>>" in sources.solution
    return reads and not is_called and bool(sources.runs or options.examples or not has_calls)


def no_examples(sources: Sources, is_program: bool) -> InputError:
    if is_program:
        how = action("`--example '3\\n4'`, or in .in files", "the Examples box")
        text = "{file} has no examples: give the lines that a user would type, with {how}"
    else:
        how = action("`--example 'f(3)'`", "the Examples box")
        text = "{file} has no examples: give a test file, doctests, or calls with {how}"
    return InputError(say(text, file=sources.solution_file, how=how))


def calls_of(sources: Sources, options: Options) -> Iterator[Example]:
    yield from (typed_example(text, sources.solution) for text in options.examples)
    for docstring in docstrings_in(sources.solution):
        yield from doctests_in(docstring, sources.solution_file, sources.id)
    for block in CODE_BLOCK.findall(sources.statement):
        yield from doctests_in(block.rpartition("\n")[0], STATEMENT, sources.id)
    for file, test in sources.tests.items():
        yield from Harvester(test, file, sources.id, defined_in(sources.solution)).examples()


def runs_of(sources: Sources, options: Options) -> Iterator[Example]:
    for text in options.examples:
        found = re.fullmatch(r"run\(.*\)", text) and call_in(text)
        lines = map(str, found[1]) if found else typed_lines(text.replace("\\n", "\n"))
        yield Example(call("run", *lines), "the example")
    for file, (typed, printed) in sources.runs.items():
        yield Example(call("run", *typed_lines(typed)), file, claims=(printed,))
    if not re.search(r"\binput *\(|stdin", sources.solution):
        yield Example("run()", sources.solution_file)


def typed_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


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
    if info.cause in (*HANGS, Cause.FLOOD):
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
                text = "{origin} says that `{line}` gives `{claim}`, but {file} gives `{seen}`"
                values = {
                    "claim": shortened(claim.strip()),
                    "seen": str(each),
                    "line": shortened(line),
                }
                file = proposal.sources.solution_file
                raise InputError(say(text, origin=example.origin, file=file, **values))
    if not (proposal.examples or proposal.sources.tests):
        raise InputError(
            say(
                "no example of {file} gives a plain value to compare: "
                "look at a part of the result, or give a test file",
                file=proposal.sources.solution_file,
            )
        )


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
