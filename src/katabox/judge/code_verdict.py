"""The code verdict: does the learner's code agree with the reference?"""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from katabox.exercise import Rule
from katabox.packs import nearest
from katabox.packs.lesson import STARTER, Lesson, dedented
from katabox.packs.pack import HELPER
from katabox.protocol.events import Accident, Loaded, Printed, StrayOutput, Transcript
from katabox.protocol.facts import HANGS, Cause, Parameters, Place, Shape
from katabox.protocol.observations import is_test
from katabox.protocol.program import TooLittleInputError, TooMuchInputError
from katabox.protocol.requests import Budget, CodeBench, Request, RunCases
from katabox.protocol.steps import Doing
from katabox.protocol.values import NOT_PLAIN
from katabox.protocol.work import Work

from .answer_key import AnswerKey, observations_in
from .asking import Asking, ask, together
from .differences import Difference, diagnosis, difference_in
from .findings import CodeResult, Finding, Flaw, Kind, WrongCase
from .source.sources import Function, Sources
from .teacher_tests import body_of

CASE_SECONDS = 3.0
ALL_CASES_SECONDS = 13.0
SECONDS_AFTER_A_HANG = 0.1  # A check spends a full limit once.
SECONDS_TO_SHOW_AFTER_A_HANG = 0.5
MOST_ACCIDENTS = 8
MOST_HANGS = 5  # More could not be waited for within 15 seconds in a browser.
MOST_TRIED_ALONE = 6
MOST_SLOW_ACCIDENTS = 3  # A hang, or running out of memory, takes a second or so each time.
PARAMETER_KINDS = (Kind.NO_PARAMETERS, Kind.WRONG_PARAMETERS, Kind.WRONG_METHOD)
INPUT_FLAWS = {
    TooMuchInputError.__name__: Flaw.TOO_MUCH_INPUT,
    TooLittleInputError.__name__: Flaw.TOO_LITTLE_INPUT,
}


class CodeCheck:
    def __init__(self, key: AnswerKey, sources: Sources) -> None:
        self.key, self.lesson, self.sources = key, key.lesson, sources
        self.written = self.lesson.written_cases
        self.bench = code_bench(self.lesson, without_clashes(self.lesson, sources))
        self.result = CodeResult(cases_written=len(self.written))
        self.printed: Printed | None = None
        self.interface: list[Finding] = []
        self.has_hung: bool | None = None  # Known once the cases have first been run.
        self.tried: set[str] = set()
        self.wrong: dict[str, Difference] = {}

    def run(self, explained: bool = True) -> Asking[CodeResult]:
        result = self.result
        if unreadable := self.unreadable_files():
            result.problems, result.is_broken = [*unreadable], True
            self.has_hung = False
            return result
        yield from self.key.write()
        self.written = self.key.written
        result.cases_written = len(self.written)
        problem = yield from self.run_cases()
        self.has_hung = bool(self.has_hung)  # A kata may have no cases.
        self.interface = list(filter(self.matters, self.interface))
        if self.wrong and (problem is None or self.can_wait(problem)):
            cases = self.in_teaching_order()
            first = wrong_case(self.wrong[cases[0]])
            is_enough = first.flaw is Flaw.UNWRITTEN or not explained
            problem = first if is_enough else (yield from self.explained(cases))
        result.is_unwritten = isinstance(problem, WrongCase) and problem.flaw is Flaw.UNWRITTEN
        if result.is_unwritten:
            self.interface += leftover_raises(self.sources)
        result.is_broken |= bool(self.interface)
        result.problems = [*self.interface] or ([problem] if problem else [])
        wrong = {case: wrong_case(self.wrong[case]) for case in self.written if case in self.wrong}
        result.wrong_cases |= wrong
        yield from self.count(self.tried.intersection(self.written) - set(result.wrong_cases))
        return result

    def matters(self, problem: Finding) -> bool:
        """Nobody is asked for a parameter that no case uses, or a name that no test needs."""
        if problem.kind not in PARAMETER_KINDS:
            return self.lesson.exercise.strict or bool(self.wrong or self.result.wrong_cases)
        failures = (difference.actual for difference in self.wrong.values())
        return any(  # Python refused a call before the learner's code began.
            "TypeError" in seen.raised and not (seen.error_info and seen.error_info.place)
            for seen in failures
        )

    def count(self, right: set[str]) -> Asking[None]:
        """What the starter already gets right earns nothing, and breaking it costs."""
        self.result.cases_right = len(right)
        if not (right and self.result.problems):
            return
        yield from self.key.learn([STARTER], self.written)
        given = {
            case
            for case, observation in self.key.observations[STARTER].items()
            if not difference_in(self.key, case, observation)
        }
        self.result.cases_right = max(0, len(right) - len(given))
        self.result.cases_written = len(self.written) - len(given) or len(self.written)

    def unreadable_files(self) -> list[Finding]:
        file = self.lesson.code_file
        if file not in self.sources.work:
            alike = [name for name in self.sources.work if name.lower().startswith(file)]
            if alike:
                return [Finding(Kind.MISNAMED_FILE, {"file": file, "found": alike[0]})]
            return [Finding(Kind.MISSING_FILE, {"file": file, "kata": self.lesson.id})]
        needed = sorted(self.sources.imported_from(file))
        return [self.sources.unreadable[name] for name in needed if name in self.sources.unreadable]

    def run_cases(self) -> Asking[Finding | WrongCase | None]:
        """Return the first accident. After one, only the written cases that remain are tried."""
        # The written ones come again at the end, to notice answers that drift.
        cases = [*self.key.cases, *filterfalse(is_test, self.written)]
        singly, seconds, left = len(self.written), CASE_SECONDS, ALL_CASES_SECONDS
        accidents: list[WrongCase] = []
        while cases and left > 0 and not has_had_enough(accidents, bool(self.tried)):
            task = RunCases(tuple(cases), seconds, singly, compiled=self.key.compiled)
            transcript = yield from ask(Request(self.bench, task, Budget(left)))
            self.note(cases, transcript)
            self.has_hung = self.has_hung or is_a_hang(transcript.accident)
            if not (accident := transcript.accident):
                break
            number, error_info = case_number(accident, cases), accident.error_info
            if number is None:
                if accidents:
                    break
                self.result.is_broken, facts = True, {"file": self.lesson.code_file}
                return Finding(Kind.NOT_IMPORTED, facts, error_info.place, error_info)
            accidents.append(WrongCase(Flaw.ACCIDENT, self.shown(cases[number]), error_info))
            if error_info.cause is Cause.OVER_BUDGET:
                break
            if cases[number] in self.written:
                self.result.wrong_cases[cases[number]] = accidents[-1]
            cases, left = cases[number + 1 : singly], left - transcript.seconds
            singly = len(cases)
            seconds = SECONDS_AFTER_A_HANG if error_info.cause in HANGS else seconds
        return accidents[0] if accidents else None

    def shown(self, case: str) -> str:
        return (
            body_of(self.lesson, case, self.key.expected(case)[0].text) if is_test(case) else case
        )

    def note(self, cases: Sequence[str], transcript: Transcript) -> None:
        is_loaded, minds_printing = False, not self.lesson.may_print
        for event in transcript.events:
            if isinstance(event, Loaded):
                self.interface, is_loaded = interface_problems(self.key, event), True
            elif isinstance(event, Printed) and minds_printing:
                self.printed = event
            elif isinstance(event, StrayOutput) and is_loaded and not transcript.accident:
                is_ours = not minds_printing or self.lesson.exercise.tests
                self.printed = self.printed or (None if is_ours else Printed(None))
        observations = observations_in(transcript)
        if not transcript.accident:  # A case that went unanswered is not a case got right.
            observations += [""] * (len(cases) - len(observations))
        self.tried.update(cases[: len(observations)])
        for case, observation in zip(cases, observations, strict=False):
            if case not in self.wrong and (
                difference := difference_in(self.key, case, observation)
            ):
                self.wrong[case] = difference

    def in_teaching_order(self) -> list[str]:
        """Return the first few failures. After the rules' own cases come the shortest."""
        of_rules = (case for _, case in taught_cases(self.lesson))
        taught = dict.fromkeys([*of_rules, *filter(is_test, self.written)])
        places = {case: place for place, case in enumerate(taught)}

        def rank(case: str) -> tuple[bool, int, int]:
            failure = self.wrong[case]
            size = sum(map(len, failure.essential_lines()))
            return failure.is_invalid_input, places.get(case, len(places)), size

        return sorted(self.wrong, key=rank)[:MOST_TRIED_ALONE]

    def can_wait(self, accident: Finding | WrongCase) -> bool:
        """Whether it came of invalid input, while valid input still goes wrong."""
        case = accident.example if isinstance(accident, WrongCase) else ""
        is_invalid = case in self.key.observations[None] and self.key.expected(case)[-1].raised
        is_from_input = accident.error_info and accident.error_info.cause is not Cause.OVER_BUDGET
        has_earlier = not all(failure.is_invalid_input for failure in self.wrong.values())
        return bool(is_invalid and is_from_input and has_earlier)

    def explained(self, cases: list[str]) -> Asking[WrongCase]:
        """Make the failure as small as it can be, and find the mistake that the code is like."""
        results = yield from together(self.reproduced(*cases), diagnosis(self.key, self.wrong))
        problem: WrongCase = results[0]
        self.result.mistake = results[1]
        return problem

    def reproduced(self, case: str, *others: str) -> Asking[WrongCase]:
        """Return the failure in a form that also fails on its own, in a test."""
        difference = self.wrong[case]
        if is_test(case):
            return wrong_case(difference)
        others = tuple(filterfalse(is_test, others))
        forms = ["\n".join(lines) for lines in (difference.essential_lines(), difference.lines)]
        if alone := (yield from self.first_to_fail_afresh(forms)):
            return wrong_case(alone)
        if others and (alone := (yield from self.first_to_fail_afresh(others))):
            return wrong_case(alone)
        cases = list(filterfalse(is_test, self.key.cases))
        place = cases.index(case)
        earlier = [cases[before] for before in (place, place - 1, *range(min(place, 6)))]
        after = yield from self.first_to_fail_afresh([f"{e}\n{forms[1]}" for e in earlier])
        return wrong_case(after or difference, needs_earlier_calls=True)

    def first_to_fail_afresh(self, cases: Sequence[str]) -> Asking[Difference | None]:
        cases = tuple(dict.fromkeys(cases))
        yield from self.key.learn([None], cases)
        seconds = SECONDS_TO_SHOW_AFTER_A_HANG if self.has_hung else CASE_SECONDS
        task = RunCases(cases, seconds, len(cases), each_afresh=True)
        observations = observations_in((yield from ask(Request(self.bench, task))))
        found = (difference_in(self.key, *pair) for pair in zip(cases, observations, strict=False))
        return next(filter(None, found), None)


def code_bench(lesson: Lesson, work: Work) -> CodeBench:
    """A supplied module is the learner's to change, but the data must be the reference's own."""
    data = {name: content for name, content in lesson.given_files.items() if name[-3:] != ".py"}
    files = lesson.given_files | dict(work) | data
    return CodeBench(lesson.id, tuple(lesson.exercise.names), files, lesson.terms)


def without_clashes(lesson: Lesson, sources: Sources) -> Work:
    """Leave out the learner's files that would stand in for the teacher's tests or helpers."""
    if not lesson.hidden_files or lesson.code_file not in sources.work:
        return sources.work
    clashing = {*lesson.hidden_files, HELPER} - {*sources.imported_from(lesson.code_file)}
    return {name: content for name, content in sources.work.items() if name not in clashing}


def taught_cases(lesson: Lesson) -> Iterator[tuple[Rule, str]]:
    """A rule's cases need only the rules before it. The statement's examples may need them all."""
    return ((rule, dedented(case)) for rule in lesson.exercise.rules for case in rule.cases)


def wrong_case(difference: Difference, needs_earlier_calls: bool = False) -> WrongCase:
    error_info = difference.actual.error_info
    if error_info and error_info.cause is Cause.PROGRAM:
        return WrongCase(Flaw.ACCIDENT, difference.example, error_info)
    flaw = flaw_in(difference, needs_earlier_calls)
    return WrongCase(flaw, difference.example, error_info, difference)


def flaw_in(difference: Difference, needs_earlier_calls: bool) -> Flaw:
    actual = difference.actual
    if actual.error_info and actual.error_info.cause is Cause.UNWRITTEN:
        return Flaw.UNWRITTEN
    if difference.lesson:
        return Flaw.TEST
    if actual.raised and actual.raised[0] in INPUT_FLAWS:
        return INPUT_FLAWS[actual.raised[0]]
    if actual.changed:
        return Flaw.CHANGED
    if difference.is_of_output and not needs_earlier_calls:
        return Flaw.OUTPUT
    if actual.value is NOT_PLAIN and actual.text.startswith("<bound method"):
        return Flaw.METHOD
    if needs_earlier_calls:
        return Flaw.STATE
    if actual.value is None and difference.expected[-1].value is not NOT_PLAIN:
        return Flaw.NONE
    if difference.is_only_the_type or actual.kind.startswith("numpy."):
        return Flaw.TYPE
    return Flaw.ERROR if actual.raised else Flaw.ANSWER


def is_a_hang(accident: Accident | None) -> bool:
    return accident is not None and accident.error_info.cause in (*HANGS, Cause.OVER_BUDGET)


def case_number(accident: Accident, cases: Sequence[str]) -> int | None:
    subject = accident.step.subject
    is_in_a_case = accident.step.doing is Doing.CASE and subject.isdecimal()
    return min(int(subject), len(cases) - 1) if is_in_a_case else None


def has_had_enough(accidents: Sequence[WrongCase], has_answered: bool) -> bool:
    """Code that has answered some case is given more hangs, since its other answers earn credit."""
    causes = [problem.error_info.cause for problem in accidents if problem.error_info]
    hangs = sum(cause in HANGS for cause in causes)
    slow = causes.count(Cause.MEMORY) + (0 if has_answered else hangs)
    return len(accidents) == MOST_ACCIDENTS or slow == MOST_SLOW_ACCIDENTS or hangs == MOST_HANGS


def interface_problems(key: AnswerKey, loaded: Loaded) -> list[Finding]:
    """Find out whether the module has the kata's names, taking the right number of arguments."""
    problems = []
    for name, reference in key.shapes.items():
        if name not in loaded.shapes:
            problems.append(missing_name(key.lesson, loaded, name))
        elif problem := wrong_shape(name, reference, loaded.shapes[name]):
            problems.append(problem)
        else:
            problems += wrong_methods(key.lesson, reference, loaded.shapes[name])
    return problems


def wrong_methods(lesson: Lesson, reference: Shape, own: Shape) -> list[Finding]:
    return [
        Finding(Kind.WRONG_METHOD, {"name": name, "parameters": ", ".join(wanted.names)})
        for name in dict.fromkeys(re.findall(r"def ([a-z]\w*)\(self", lesson.starter))
        if (wanted := reference.methods.get(name)) and not accepts(own.methods.get(name), wanted)
    ]


def accepts(own: Parameters | None, wanted: Parameters) -> bool:
    return own is None or own.fewest <= len(wanted.names) <= own.most


def missing_name(lesson: Lesson, loaded: Loaded, name: str) -> Finding:
    others = {
        other.lower(): other
        for other in loaded.other_callables
        if other not in lesson.exercise.names and f" {other}" not in lesson.starter
    }
    facts = {"file": lesson.code_file, "name": name}
    if near := nearest(name.lower(), others, cutoff=0 if len(others) == 1 else 0.5):
        return Finding(Kind.MISSPELT_NAME, facts | {"found": others[near]})
    return Finding(Kind.MISSING_NAME, facts)


def wrong_shape(name: str, reference: Shape, own: Shape) -> Finding | None:
    if reference.built_in_bases:
        base = reference.built_in_bases[0]
        is_right = base in own.built_in_bases
        return None if is_right else Finding(Kind.WRONG_BASE, {"name": name, "base": base})
    if reference.is_callable and not own.is_callable:
        return Finding(Kind.NOT_CALLABLE, {"name": name})
    if not (reference.parameters and own.parameters) or accepts(
        own.parameters, reference.parameters
    ):
        return None
    if not own.parameters.names:
        return Finding(Kind.NO_PARAMETERS, {"name": name})
    given, parameters = len(reference.parameters.names), ", ".join(own.parameters.names)
    return Finding(Kind.WRONG_PARAMETERS, {"name": name, "given": given, "parameters": parameters})


def leftover_raises(sources: Sources) -> list[Finding]:
    """Find the starter's last line left above the learner's own code."""
    places = [
        Place(file, statement.lineno)
        for file in sources.code
        for function in sources.nodes(file)
        if isinstance(function, Function)
        for statement in function.body[:-1]
        if isinstance(statement, ast.Raise)
    ]
    return [Finding(Kind.LEFTOVER_RAISE, {}, place) for place in places]
