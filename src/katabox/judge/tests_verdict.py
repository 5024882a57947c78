"""The tests verdict: are the learner's tests right? And the light that plain pytest would show."""

from katabox.feedback.phrases import at_place, what_it_did
from katabox.feedback.report import (
    AMBER,
    CODE,
    GREEN,
    RED,
    TEST,
    CodeVerdict,
    Problem,
    TestsVerdict,
)
from katabox.packs import nearest
from katabox.protocol.facts import Cause, Status
from katabox.protocol.work import is_test_file

from .blame import NOT_RUN, JudgedTest, Judgement
from .failures import Failure
from .rounds import file_of
from .source.unrun_tests import unrun_notes
from .trials import Trials

TOO_SLOW = (
    "Your tests take too long to check: they are run again for each mistake. Make them quicker."
)
TOO_SLOW_ON_OWN = (
    "Your tests take too long on your code. Look for work that it does again and again."
)


class TestsCheck:
    def __init__(self, trials: Trials, code: CodeVerdict) -> None:
        self.trials, self.files, self.code = trials, trials.files, code
        self.lesson, self.sources = self.files.lesson, self.files.sources
        self.reference, self.learner = trials.reference, trials.learner
        self.empty_tests: list[str] = []
        self.has_no_code = (
            trials.rounds.without_code or self.lesson.code_file in self.learner.unloaded
        )

    def verdict(self) -> TestsVerdict:
        tests = TestsVerdict(count=len(self.reference.outcomes), notes=unrun_notes(self.files))
        tests.problems = self.import_problems() + self.file_problems(tests.notes)
        for test in self.reference.outcomes:
            self.count(tests, test, self.judgement(test))
        if not tests.problems and self.reference.is_cut_short:
            tests.problems = [Problem(TOO_SLOW, fault=TEST)]
        if not tests.problems and self.learner.is_cut_short:
            tests.problems = [Problem(TOO_SLOW_ON_OWN, fault=CODE)]
        if not tests.problems and not (tests.judged and self.calls_the_kata()):
            tests.problems, tests.has_no_test = [Problem(self.why_no_test(), fault=TEST)], True
        tests.problems.sort(key=lambda problem: problem.fault != TEST)
        return tests

    def light(self) -> str:
        unloaded = [*self.learner.unloaded.values()]
        unloaded += [self.reference.unloaded.get(file) or NOT_RUN for file in self.lost_files()]
        is_unreadable = any(map(is_test_file, self.sources.unreadable))
        if self.has_no_code or is_unreadable or any(o.status is Status.FAILED for o in unloaded):
            return AMBER
        statuses = {outcome.status for outcome in self.learner.outcomes.values()}
        if Status.FAILED in statuses or self.trials.rounds.lost or self.learner.is_cut_short:
            return RED
        return GREEN if Status.PASSED in statuses else AMBER

    def lost_files(self) -> list[str]:
        return [name for name in self.trials.rounds.lost if name in self.reference.unloaded]

    def calls_the_kata(self) -> bool:
        return bool(self.trials.caught_by) or any(o.calls for o in self.reference.outcomes.values())

    def judgement(self, test: str) -> Judgement:
        on_learner = self.learner.of(test)
        if self.has_no_code or (self.code.is_broken and on_learner and not on_learner.passed):
            on_learner = NOT_RUN
        judged = JudgedTest(test, self.reference.outcomes[test], on_learner, self.files, self.code)
        if test in self.trials.rounds.hurried:
            return judged.not_judged("was stopped early, because another test had hung")
        judgement = judged.judgement()
        is_confirmed = test in self.trials.catchers or self.reference.is_cut_short
        if judgement.is_valid and not is_confirmed:
            message = f"{judged.name} passes only some of the time, even on a correct solution."
            return Judgement(problem=judged.problem(message, TEST, judged.on_reference))
        return judgement

    def count(self, tests: TestsVerdict, test: str, judgement: Judgement) -> None:
        if judgement.is_empty:
            self.empty_tests.append(test)
        if judgement.note:
            tests.notes.append(judgement.note)
        if judgement.problem:
            tests.problems.append(judgement.problem)
        is_own = judgement.is_valid and not self.files.facts(test).is_supplied
        tests.judged += judgement.is_valid or bool(
            judgement.problem and judgement.problem.fault == TEST
        )
        tests.valid += judgement.is_valid
        tests.own += is_own
        tests.own_red += is_own and judgement.problem is not None

    def import_problems(self) -> list[Problem]:
        """Report a kata's name that is misspelt in a test file's import."""
        names, file = self.lesson.exercise.names, self.lesson.code_file
        missing = set(self.files.imported) - self.files.defined - set(names)
        return [
            Problem(
                f"Your tests import {name}, which {file} lacks. Did you mean {near}?", fault=TEST
            )
            for name in sorted(missing)
            if (near := nearest(name, names, cutoff=0.8))
        ]

    def file_problems(self, notes: list[str]) -> list[Problem]:
        unreadable = self.sources.unreadable
        problems = [unreadable[f]._replace(fault=TEST) for f in unreadable if is_test_file(f)]
        for file, outcome in self.reference.unloaded.items():
            failure = Failure(outcome, self.files)
            error_info, place = failure.error_info, failure.error_info.place
            loads_on_own = any(file_of(test) == file for test in self.learner.outcomes)
            if outcome.status is Status.SKIPPED or (loads_on_own and failure.attribute):
                notes.append(
                    f"{file} is skipped or relies on your own design, so it is not judged."
                )
                continue
            message = f"{file} cannot be loaded: it {what_it_did(error_info)}{at_place(place)}."
            is_in_code = place is not None and place.file in self.sources.code
            fault = CODE if is_in_code or error_info.cause is Cause.UNWRITTEN else TEST
            problems.append(Problem(message, fault=fault, place=place, error_info=error_info))
        return problems

    def why_no_test(self) -> str:
        file = self.lesson.test_file
        if not self.sources.tests:
            return f"{file} is missing. `kata start {self.lesson.id}` restores it."
        if not self.reference.outcomes:
            return f"{file} has no tests. A test is a function whose name starts with test_."
        if self.reference.passing and not self.calls_the_kata():
            name, module = self.lesson.exercise.names[0], self.lesson.id
            if self.files.imports_all or name in self.files.imported:
                return f"No test calls your code. Write one that calls `{name}`."
            return f"No test calls your code. Use `from {module} import {name}`, and call that."
        return "None of your tests can be judged; the notes say why. Write one that can."
