"""The two verdicts on a learner's tests: are they right, and do they catch the mistakes?"""

from katabox.packs import nearest
from katabox.protocol.facts import Answer, Cause, Outcome, Status

from .answer_key import AnswerKey
from .asking import Asking, ask_all
from .blame import JudgedTest, Judgement
from .differences import exposure
from .failure import FailedTest
from .findings import (
    AMBER,
    CODE,
    GREEN,
    NOT_RUN,
    RED,
    TEST,
    CodeResult,
    Finding,
    Kind,
    MistakesResult,
    TestsResult,
)
from .rounds import Round, file_of
from .source.runnable import unrun_notes
from .tally import Tally
from .trials import Trials


class TestsCheck:
    def __init__(self, trials: Trials, code: CodeResult, key: AnswerKey) -> None:
        self.key = key
        self.trials, self.files, self.code = trials, trials.files, code
        self.lesson, self.sources = self.files.lesson, self.files.sources
        self.reference, self.learner = trials.reference, trials.learner
        self.tally = Tally(self.files)
        self.unrunnable: set[str] = set()  # A check cannot run them, though pytest may.
        self.has_no_code = (
            trials.rounds.without_code or self.lesson.code_file in self.learner.unloaded
        )

    def result(self) -> TestsResult:
        tests = TestsResult(count=len(self.reference.outcomes), notes=unrun_notes(self.files))
        tests.problems = self.import_problems() + self.file_problems(tests.notes)
        for test in self.reference.outcomes:
            self.count(tests, test, self.judgement(test))
        tally = self.tally
        tests.judged, tests.valid, tests.valid_share = tally.judged, tally.valid, tally.valid_share
        tests.problems += self.problems_only_on_learner()
        if has_given_up := self.trials.rounds.has_given_up:
            tests.notes.insert(0, Finding(Kind.GIVEN_UP, {}))
        if not tests.problems and (self.reference.is_cut_short or has_given_up):
            tests.problems = [Finding(Kind.SLOW_TESTS, {}, fault=TEST)]
        if not tests.problems and self.learner.is_cut_short:
            tests.problems = [Finding(Kind.SLOW_ON_CODE, {}, fault=CODE)]
        if not tests.problems and not (tests.judged and self.calls_the_kata()):
            tests.problems, tests.has_no_test = [self.why_no_test()._replace(fault=TEST)], True
        tests.problems.sort(key=lambda problem: problem.fault != TEST)
        return tests

    def light(self) -> str:
        """Return what plain pytest would show. `result` must have been called."""
        unloaded = [*self.learner.unloaded.values()]
        unloaded += [self.reference.unloaded.get(file) or NOT_RUN for file in self.lost_files()]
        is_unreadable = any(map(self.sources.settings.chooses, self.sources.unreadable))
        if self.has_no_code or is_unreadable or any(o.status is Status.FAILED for o in unloaded):
            return AMBER
        statuses = {
            o.status for test, o in self.learner.outcomes.items() if test not in self.unrunnable
        }
        if Status.FAILED in statuses or self.trials.rounds.lost or self.learner.is_cut_short:
            return RED
        return GREEN if Status.PASSED in statuses else AMBER

    def lost_files(self) -> list[str]:
        return [name for name in self.trials.rounds.lost if name in self.reference.unloaded]

    def calls_the_kata(self) -> bool:
        outcomes = self.reference.outcomes.values()
        return bool(self.trials.caught_by) or any(o.calls for o in outcomes)

    def zero(self) -> float:
        return self.key.sure_zero  # Only when asked, since it reads every answer.

    def problems_only_on_learner(self) -> list[Finding]:
        """Which tests there are may depend on the code. One that the reference lacks is unclear."""
        return [
            JudgedTest(test, own, own, self.files, self.code, self.zero).in_doubt(Kind.UNCLEAR, own)
            for test, own in self.learner.outcomes.items()
            if own.status is Status.FAILED and self.reference.of(test) is None
        ]

    def judgement(self, test: str) -> Judgement:
        on_learner = self.learner.of(test)
        if self.has_no_code or (self.code.is_broken and on_learner and not on_learner.passed):
            on_learner = NOT_RUN
        on_reference = self.reference.outcomes[test]
        judged = JudgedTest(test, on_reference, on_learner, self.files, self.code, self.zero)
        if test in self.trials.rounds.hurried:
            return judged.not_judged(Kind.HURRIED)
        judgement = judged.judgement()
        is_confirmed = test in self.trials.catchers or self.reference.is_cut_short
        if judgement.is_valid and not is_confirmed:
            return judged.blamed(Kind.FLAKY, TEST, judged.on_reference)
        return judgement

    def count(self, tests: TestsResult, test: str, judgement: Judgement) -> None:
        if judgement.is_empty:
            tests.empty.append(test)
        if judgement.note:
            tests.notes.append(judgement.note)
            if judgement.note.kind in (Kind.STARTS_A_PROGRAM, Kind.NEEDS_CONFTEST):
                self.unrunnable.add(test)
        if judgement.problem:
            tests.problems.append(judgement.problem)
        is_own = judgement.is_valid and not self.files.facts(test).is_supplied
        is_wrong = judgement.problem is not None and judgement.problem.fault == TEST
        if is_wrong or judgement.is_valid:
            self.tally.add(test, self.reference.outcomes[test], judgement.is_valid)
        tests.own += is_own
        tests.own_red += is_own and judgement.problem is not None

    def import_problems(self) -> list[Finding]:
        """Report a kata's name that is misspelt in a test file's import."""
        names, file = self.lesson.exercise.names, self.lesson.code_file
        missing = set(self.files.imported) - self.files.defined - set(names)
        return [
            Finding(Kind.MISSPELT_IMPORT, {"file": file, "found": name, "name": near}, fault=TEST)
            for name in sorted(missing)
            if (near := nearest(name, names, cutoff=0.8))
        ]

    def file_problems(self, notes: list[Finding]) -> list[Finding]:
        unreadable = self.sources.unreadable
        problems = [
            unreadable[f]._replace(fault=TEST)
            for f in filter(self.sources.settings.chooses, unreadable)
        ]
        for file, outcome in self.reference.unloaded.items():
            failure = FailedTest(outcome, self.files)
            error_info, place = failure.error_info, failure.error_info.place
            loads_on_own = any(file_of(test) == file for test in self.learner.outcomes)
            if outcome.status is Status.SKIPPED or (loads_on_own and failure.attribute):
                notes.append(Finding(Kind.FILE_NOT_JUDGED, {"file": file}))
                continue
            is_in_code = place is not None and place.file in self.files.own_files
            fault = CODE if is_in_code or error_info.cause is Cause.UNWRITTEN else TEST
            sure = None if failure.lacks_a_file else fault
            problems.append(Finding(Kind.NOT_LOADED, {"file": file}, place, error_info, sure))
        return problems

    def why_no_test(self) -> Finding:
        kata, file, name = self.lesson.id, self.lesson.test_file, self.lesson.exercise.names[0]
        if not self.sources.tests:
            return Finding(Kind.MISSING_FILE, {"file": file, "kata": kata})
        if not self.reference.outcomes:
            return Finding(Kind.NO_TESTS, {"file": file})
        if self.reference.passing and not self.calls_the_kata():
            if self.files.imports_all or name in self.files.imported:
                return Finding(Kind.KATA_NOT_CALLED, {"name": name})
            return Finding(
                Kind.KATA_NOT_IMPORTED, {"name": name, "module": self.lesson.tested_module}
            )
        return Finding(Kind.NONE_JUDGED, {})


def mistakes_verdict(key: AnswerKey, trials: Trials, tests: TestsResult) -> Asking[MistakesResult]:
    names = key.lesson.mistakes_to_catch
    if not tests.valid:
        return MistakesResult(could_run=False, total=len(names))
    if trials.reference.is_cut_short:
        return MistakesResult(len(names), [Finding(Kind.SLOW_TESTS, {})])
    missed = [name for name in names if name not in trials.caught_by]
    result = MistakesResult(caught=len(trials.caught_by), total=len(names), missed=missed)
    if missed and tests.own:
        result.why = yield from why_so_few(key, trials, missed[0])
    return result


def why_so_few(key: AnswerKey, trials: Trials, missed: str) -> Asking[Finding | None]:
    outcomes, files = trials.reference.outcomes, trials.files
    twins = trials.reference.twins | {echo.helper: echo.name for echo in trials.rounds.echoes}
    for helper, name in twins.items():
        # Tests that are skipped, or try the two apart, have not compared them.
        asking = (files.facts(test) for test, outcome in outcomes.items() if outcome.calls)
        if any(helper.rpartition(".")[2] in facts.mentions for facts in asking):
            return Finding(Kind.TWIN, {"helper": helper, "name": name})
    own = [t for t in outcomes if t in trials.catchers and not files.facts(t).is_supplied]
    own = [test for test in own if files.facts(test).checks_something]
    catching = set(trials.caught_by.values())
    apart = [test for test in own if not outcomes[test].calls and test not in catching]
    if apart and (len(apart) > len(own) / 2 or not catching.intersection(own)):
        example = yield from exposure(key, missed)
        facts = {"test": name_of(apart[0]), "count": len(apart)}
        return Finding(Kind.KATA_NOT_REACHED, facts | {"example": example and example.as_test()})
    if catching or not own:
        return None
    if loose := (yield from first_loose_test(trials, own)):
        return Finding(Kind.LOOSE_TEST, {"test": name_of(loose)})
    return Finding(Kind.EASY_INPUTS, {})


def first_loose_test(trials: Trials, tests: list[str]) -> Asking[str | None]:
    """Find a test that a mistake answered wrongly, and that passed all the same."""
    mistakes = trials.files.lesson.mistakes_to_catch
    for transcript in (yield from ask_all(list(map(trials.rounds.looking_at, mistakes)))):
        outcomes = Round(transcript).outcomes
        for test in filter(outcomes.__contains__, tests):
            if was_answered_wrongly(trials.reference.outcomes[test], outcomes[test]):
                return test
    return None


def was_answered_wrongly(right: Outcome, other: Outcome) -> bool:
    return any(map(Answer.contradicts, right.log, other.log))


def name_of(test: str) -> str:
    return test.partition("::")[2].partition("[")[0]
