"""The code verdict: does the learner's code agree with the reference?"""

from collections.abc import Sequence

from katabox.feedback.report import CodeVerdict, Flaw, Problem
from katabox.protocol.events import Accident, Loaded, Printed, StrayOutput, Transcript
from katabox.protocol.facts import HANGS, Cause
from katabox.protocol.requests import Budget, CodeBench, Request, RunCases
from katabox.protocol.steps import Doing

from .answer_key import AnswerKey, observations_in
from .asking import Asking, ask, together
from .code_problems import accident_problem, import_problem, problem_from
from .diagnosis import diagnosis
from .differences import Difference, difference_in
from .interface import interface_problems, leftover_raises
from .source.sources import Sources
from .teaching_order import taught_cases

CASE_SECONDS = 3.0
ALL_CASES_SECONDS = 13.0
SECONDS_AFTER_A_HANG = 0.3
MOST_ACCIDENTS = 8
MOST_HANGS = 5  # More could not be waited for within 15 seconds in a browser.
MOST_TRIED_ALONE = 6
MOST_SLOW_ACCIDENTS = 3  # A hang, or running out of memory, takes a second or so each time.


class CodeCheck:
    def __init__(self, key: AnswerKey, sources: Sources) -> None:
        self.key, self.lesson, self.sources = key, key.lesson, sources
        self.written = self.lesson.written_cases
        self.bench = CodeBench(
            self.lesson.id, tuple(self.lesson.exercise.names), dict(sources.work)
        )
        self.verdict = CodeVerdict(cases_written=len(self.written))
        self.printed: Printed | None = None
        self.interface: list[Problem] = []
        self.tried: set[str] = set()
        self.wrong: dict[str, Difference] = {}

    def run(self, explained: bool = True) -> Asking[CodeVerdict]:
        verdict = self.verdict
        if unreadable := self.unreadable_files():
            verdict.problems, verdict.is_broken = unreadable, True
            return verdict
        yield from self.key.write()
        problem = yield from self.run_cases()
        if self.wrong and (problem is None or self.can_wait(problem)):
            cases = self.in_teaching_order()
            first = problem_from(self.wrong[cases[0]])
            is_enough = first.flaw is Flaw.UNWRITTEN or not explained
            problem = first if is_enough else (yield from self.explained(cases))
        verdict.is_unwritten = problem is not None and problem.flaw is Flaw.UNWRITTEN
        if verdict.is_unwritten:
            self.interface += leftover_raises(self.sources)
        verdict.is_broken |= bool(self.interface)
        verdict.problems = self.interface or ([problem] if problem else [])
        wrong = {
            case: problem_from(self.wrong[case]) for case in self.written if case in self.wrong
        }
        verdict.wrong_cases |= wrong
        verdict.cases_right = len(self.tried.intersection(self.written) - set(verdict.wrong_cases))
        return verdict

    def unreadable_files(self) -> list[Problem]:
        file = self.lesson.code_file
        if file not in self.sources.work:
            alike = [name for name in self.sources.work if name.lower().startswith(file)]
            restoring = f"`kata start {self.lesson.id}` restores it."
            return [Problem(f"{file} is missing. {f'Rename {alike[0]}.' if alike else restoring}")]
        needed = sorted(self.sources.imported_from(file))
        return [self.sources.unreadable[name] for name in needed if name in self.sources.unreadable]

    def run_cases(self) -> Asking[Problem | None]:
        """Return the first accident. After one, only the written cases that remain are tried."""
        cases = [*self.key.cases, *self.written]  # Again at the end, to notice answers that drift.
        singly, seconds, left = len(self.written), CASE_SECONDS, ALL_CASES_SECONDS
        accidents: list[Problem] = []
        while cases and left > 0 and not has_had_enough(accidents, bool(self.tried)):
            task = RunCases(tuple(cases), seconds, singly, compiled=self.key.compiled)
            transcript = yield from ask(Request(self.bench, task, Budget(left)))
            self.note(cases, transcript)
            if not (accident := transcript.accident):
                break
            number = case_number(accident, cases)
            if number is None:
                self.verdict.is_broken |= not accidents
                accidents.append(import_problem(accident.error_info, self.lesson.code_file))
                break
            accidents.append(accident_problem(accident.error_info, cases[number]))
            if accident.error_info.cause is Cause.OVER_BUDGET:
                break
            if cases[number] in self.written:
                self.verdict.wrong_cases[cases[number]] = accidents[-1]
            cases, left = cases[number + 1 : singly], left - transcript.seconds
            singly = len(cases)
            seconds = SECONDS_AFTER_A_HANG if accident.error_info.cause in HANGS else seconds
        return accidents[0] if accidents else None

    def note(self, cases: Sequence[str], transcript: Transcript) -> None:
        is_loaded = False
        for event in transcript.events:
            if isinstance(event, Loaded):
                self.interface, is_loaded = interface_problems(self.key, event), True
            elif isinstance(event, Printed):
                self.printed = event
            elif isinstance(event, StrayOutput) and is_loaded and not transcript.accident:
                self.printed = self.printed or Printed(None)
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
        taught = list(dict.fromkeys(case for _, case in taught_cases(self.lesson)))
        places = {case: place for place, case in enumerate(taught)}

        def rank(case: str) -> tuple[bool, int, int]:
            failure = self.wrong[case]
            size = sum(map(len, failure.essential_lines()))
            return failure.is_invalid_input, places.get(case, len(places)), size

        return sorted(self.wrong, key=rank)[:MOST_TRIED_ALONE]

    def can_wait(self, accident: Problem) -> bool:
        """Whether it came of invalid input, while valid input still goes wrong."""
        case = accident.example or ""
        is_invalid = case in self.key.observations[None] and self.key.expected(case)[-1].raised
        is_from_input = accident.error_info and accident.error_info.cause is not Cause.OVER_BUDGET
        has_earlier = not all(failure.is_invalid_input for failure in self.wrong.values())
        return bool(is_invalid and is_from_input and has_earlier)

    def explained(self, cases: list[str]) -> Asking[Problem]:
        """Make the failure as small as it can be, and find the mistake that the code is like."""
        results = yield from together(self.reproduced(*cases), diagnosis(self.key, self.wrong))
        problem: Problem = results[0]
        self.verdict.mistake = results[1]
        return problem

    def reproduced(self, case: str, *others: str) -> Asking[Problem]:
        """Return the failure in a form that also fails on its own, in a test."""
        difference = self.wrong[case]
        forms = ["\n".join(lines) for lines in (difference.essential_lines(), difference.lines)]
        if alone := (yield from self.first_to_fail_afresh(forms)):
            return problem_from(alone)
        if others and (alone := (yield from self.first_to_fail_afresh(others))):
            return problem_from(alone)
        cases, place = self.key.cases, self.key.cases.index(case)
        earlier = [cases[before] for before in (place, place - 1, *range(min(place, 6)))]
        after = yield from self.first_to_fail_afresh([f"{e}\n{forms[1]}" for e in earlier])
        return problem_from(after or difference, needs_earlier_calls=True)

    def first_to_fail_afresh(self, cases: Sequence[str]) -> Asking[Difference | None]:
        cases = tuple(dict.fromkeys(cases))
        yield from self.key.learn([None], cases)
        task = RunCases(cases, CASE_SECONDS, len(cases), each_afresh=True)
        observations = observations_in((yield from ask(Request(self.bench, task))))
        found = (difference_in(self.key, *pair) for pair in zip(cases, observations, strict=False))
        return next(filter(None, found), None)


def case_number(accident: Accident, cases: Sequence[str]) -> int | None:
    subject = accident.step.subject
    is_in_a_case = accident.step.doing is Doing.CASE and subject.isdecimal()
    return min(int(subject), len(cases) - 1) if is_in_a_case else None


def has_had_enough(accidents: Sequence[Problem], has_answered: bool) -> bool:
    """Code that has answered some case is given more hangs, since its other answers earn credit."""
    causes = [problem.error_info.cause for problem in accidents if problem.error_info]
    hangs = sum(cause in HANGS for cause in causes)
    slow = causes.count(Cause.MEMORY) + (0 if has_answered else hangs)
    return len(accidents) == MOST_ACCIDENTS or slow == MOST_SLOW_ACCIDENTS or hangs == MOST_HANGS
