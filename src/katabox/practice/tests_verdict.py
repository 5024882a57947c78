"""The tests and mistakes verdicts: are the learner's tests right, and are they enough?"""

from math import ceil

from katabox.judge.report import CodeVerdict, MistakesVerdict, Problem, TestsVerdict, at_place
from katabox.packs import nearest
from katabox.practice.blame import CODE, TEST, JudgedTest, Judgement
from katabox.practice.processes import OutOfTimeError
from katabox.practice.rounds import Outcome, Round, Rounds
from katabox.practice.unrun_tests import unrun_notes
from katabox.protocol.work import is_test_file

TOO_SLOW = (
    "Your tests take too long to check: they are run again for each mistake. Make them quicker."
)


class TestsCheck:
    def __init__(self, rounds: Rounds) -> None:
        self.rounds, self.files = rounds, rounds.files
        self.lesson, self.sources = self.files.lesson, self.files.sources
        self.reference, self.learner = rounds.lost, Round()
        self.catchers: set[str] = set()  # The tests that pass on the reference, before and after.
        self.caught_by: dict[str, str] = {}
        self.has_run_on_learner = self.has_hunted = False

    def run(self) -> None:
        try:
            if self.sources.tests:
                self.reference = self.rounds.on_reference()
                self.catchers = passing(self.reference)
                self.run_on_learner()
            self.has_run_on_learner = True
            self.hunt()
            self.has_hunted = True
        except OutOfTimeError:
            return

    def run_on_learner(self) -> None:
        if self.rounds.without_code:
            return
        outcomes = self.reference.outcomes
        unjudged = [test for test, o in outcomes.items() if o.outside or o.status == "skipped"]
        self.learner = self.rounds.run(on_learner=True, skip=unjudged)

    def hunt(self) -> None:
        """Run the tests on each mistake, then on the reference again to rule out luck."""
        uncaught = self.lesson.mistakes_to_catch
        while self.catchers and uncaught:
            self.caught_by |= {name: test for name in uncaught if (test := self.catcher_of(name))}
            self.catchers &= passing(self.rounds.on_reference())
            uncaught = [name for name, test in self.caught_by.items() if test not in self.catchers]
            for name in uncaught:
                del self.caught_by[name]

    def catcher_of(self, mistake: str) -> str | None:
        limits = {test: ceil(0.9 + 3 * o.seconds) for test, o in self.reference.outcomes.items()}
        skip: list[str] = []
        while True:
            round = self.rounds.run(mistake=mistake, skip=skip, until=self.catchers, limits=limits)
            for test in sorted(self.catchers):
                outcome = round.outcomes.get(test) or round.unloaded.get(file_of(test))
                if outcome and outcome.status == "failed" and not outcome.last_was_outside:
                    return test
            if round.lost_in is None:
                return None
            skip.append(round.lost_in)

    def verdicts(self, code: CodeVerdict) -> tuple[TestsVerdict, MistakesVerdict]:
        tests = TestsVerdict(
            count=len(self.reference.outcomes),
            notes=unrun_notes(self.sources, self.lesson.code_file),
        )
        tests.problems = self.import_problems() + self.file_problems(tests.notes)
        for test in self.reference.outcomes:
            self.count(tests, test, self.judgement(test, code))
        if not tests.problems and not self.has_run_on_learner:
            tests.problems = [Problem(TOO_SLOW, fault=TEST)]
        if not tests.problems and not (tests.judged and self.calls_the_kata()):
            tests.problems = [Problem(self.why_no_test(), fault=TEST)]
        tests.problems.sort(key=lambda problem: problem.fault != TEST)
        return tests, self.mistakes_verdict(tests)

    def calls_the_kata(self) -> bool:
        return bool(self.caught_by) or any(o.calls for o in self.reference.outcomes.values())

    def judgement(self, test: str, code: CodeVerdict) -> Judgement:
        on_reference = self.reference.outcomes[test]
        on_learner = self.learner.outcomes.get(test) or self.learner.unloaded.get(file_of(test))
        has_no_code = self.rounds.without_code or self.lesson.code_file in self.learner.unloaded
        if has_no_code or (code.is_broken and on_learner and not on_learner.passed):
            on_learner = Outcome(cause=f"cannot run until {self.lesson.code_file} is mended")
        judged = JudgedTest(test, on_reference, on_learner, self.files, code)
        judgement = judged.judgement()
        if judgement.is_valid and test not in self.catchers:
            message = f"{judged.name} passes only some of the time, even on a correct solution."
            return Judgement(problem=judged.problem(message, TEST))
        return judgement

    def count(self, tests: TestsVerdict, test: str, judgement: Judgement) -> None:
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
        problems = [
            Problem(unreadable[file], fault=TEST) for file in unreadable if is_test_file(file)
        ]
        for file, outcome in self.reference.unloaded.items():
            loads_on_own = any(file_of(test) == file for test in self.learner.outcomes)
            if outcome.status == "skipped" or (loads_on_own and outcome.attribute):
                notes.append(
                    f"{file} is skipped or relies on your own design, so it is not judged."
                )
                continue
            message = f"{file} cannot be loaded: it {outcome.cause}{at_place(outcome.place)}."
            is_in_code = (outcome.place or "").partition(",")[0] in self.sources.code
            fault = CODE if is_in_code or outcome.kind == "unwritten" else TEST
            problems.append(Problem(message, fault=fault))
        return problems

    def why_no_test(self) -> str:
        file = self.lesson.test_file
        if not self.sources.tests:
            return f"{file} is missing. `kata start {self.lesson.id}` restores it."
        if not self.reference.outcomes:
            return f"{file} has no tests. A test is a function whose name starts with test_."
        if any(o.passed for o in self.reference.outcomes.values()) and not self.calls_the_kata():
            name, module = self.lesson.exercise.names[0], self.lesson.id
            return f"No test calls your code. Use `from {module} import {name}`, and call that."
        return "None of your tests can be judged; the notes say why. Write one that can."

    def mistakes_verdict(self, tests: TestsVerdict) -> MistakesVerdict:
        names = self.lesson.mistakes_to_catch
        if not tests.valid:
            return MistakesVerdict(could_run=False, total=len(names))
        if not self.has_hunted:
            return MistakesVerdict([Problem(TOO_SLOW)], total=len(names))
        missed = [name for name in names if name not in self.caught_by]
        return MistakesVerdict(caught=len(self.caught_by), total=len(names), missed=missed)


def passing(round: Round) -> set[str]:
    return {test for test, outcome in round.outcomes.items() if outcome.passed}


def file_of(test: str) -> str:
    return test.partition("::")[0]
