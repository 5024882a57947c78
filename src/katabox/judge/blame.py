"""Deciding whose fault a failing test is, from what happened to it on the reference.

There is one rule: a test is wrong when it rejects an answer of the reference's that the statement
promises, or cannot pass on any solution. The code is at fault only where something shows that it is
wrong. Anything else is nobody's fault.
"""

from collections.abc import Callable
from typing import NamedTuple

from katabox.protocol.facts import Cause, Outcome, Status

from .failure import FailedTest, asks_about_design, asserts_an_error, own_class_built
from .findings import CODE, TEST, CodeResult, Finding, Kind, OwnChoice
from .source.runnable import missing_help
from .source.tests_source import Facts, TestFiles

DETAIL = OwnChoice("detail")


class Judgement(NamedTuple):
    """A test with a note is not judged. A judged test is valid or has a problem, or both."""

    is_valid: bool = False
    problem: Finding | None = None
    note: Finding | None = None
    is_empty: bool = False  # It asserts nothing, and a slip says why.


class JudgedTest(NamedTuple):
    id: str
    on_reference: Outcome
    on_learner: Outcome | None  # None when the round ended before it.
    files: TestFiles
    code: CodeResult
    zero: Callable[[], float]  # The largest float that may stand for a 0 in this kata.

    @property
    def code_passed(self) -> bool:
        return not self.code.problems

    @property
    def name(self) -> str:
        return name_in(self.id)

    @property
    def facts(self) -> Facts:
        return self.files.facts(self.id)

    @property
    def failure(self) -> FailedTest:
        return FailedTest(self.on_reference, self.files)

    def judgement(self) -> Judgement:
        outcome = self.on_reference
        if outcome.outside and not self.failure.comparison.is_inside:
            return self.not_judged(Kind.OUTSIDE, call=outcome.outside)
        if outcome.status is Status.SKIPPED:
            return self.not_judged(Kind.SKIPPED)
        if outcome.status is Status.NOT_RUN:
            return self.not_judged(Kind.NOT_RUN)
        if outcome.passed:
            return self.judge_a_pass()
        if outcome.cause is Cause.PROGRAM:
            return self.not_judged(Kind.STARTS_A_PROGRAM)
        if not self.failure.is_the_katas_error and (
            help := missing_help(self.files, self.id, self.failure.error_info)
        ):
            return self.not_judged(help.kind, None, **help.facts)
        return self.judge_a_failure()

    def judge_a_pass(self) -> Judgement:
        is_valid, own = self.facts.checks_something, self.on_learner
        if own is None or own.passed:
            return Judgement(is_valid, is_empty=not is_valid)
        if own.status is not Status.FAILED:
            kind = Kind.SKIPPED if own.status is Status.SKIPPED else Kind.NOT_RUN
            return self.not_judged(kind)._replace(is_valid=is_valid and not self.code_passed)
        if self.code_passed and self.pins_one_answer(own):
            return self.blamed(Kind.PINS_ONE_ANSWER, TEST, own)
        judgement = self.on_right_code(own) if self.code_passed else self.on_wrong_code(own)
        return (judgement or self.blamed(Kind.RIGHT_TEST, CODE, own))._replace(is_valid=is_valid)

    def on_right_code(self, own: Outcome) -> Judgement | None:
        """Judge a failure on code that passes its own verdict, unless it has found a real bug."""
        reference, failure = self.on_reference, FailedTest(own, self.files)
        if reference.uncounted:
            return self.not_judged(Kind.UNCOUNTED, call=reference.uncounted)
        if self.is_rounding(failure):
            return Judgement(problem=self.in_doubt(Kind.ROUNDING, own))
        if self.answers_differ():
            return None
        if reference.wording_at and failure.rejects_a_value:
            return self.not_judged(Kind.WORDING)
        if self.facts.own_names and not failure.comparison.is_of_an_answer:
            return self.left_to_the_learner(OwnChoice("name", self.facts.own_names[0]))
        if reference.unpromised or reference.has_set_aside or self.facts.may_sway:
            return self.left_to_the_learner(DETAIL)
        is_in_the_code = failure.error_info.place != failure.place
        is_unasked = not (reference.calls or reference.shared_calls)
        if (self.answers_agree() or is_unasked) and not is_in_the_code:
            return Judgement(problem=self.in_doubt(Kind.UNCLEAR, own))
        return None

    def on_wrong_code(self, own: Outcome) -> Judgement | None:
        """A bug elsewhere does not make the code answer for its wording or its rounding."""
        failure = FailedTest(own, self.files)
        if self.answers_differ() or not failure.rejects_a_value:
            return None
        if failure.error_info.place in self.on_reference.wording_at and failure.may_be_of_a_message:
            return self.not_judged(Kind.WORDING)
        is_rounding = self.is_rounding(failure) and self.answers_agree()
        return Judgement(problem=self.in_doubt(Kind.ROUNDING, own)) if is_rounding else None

    def is_rounding(self, failure: FailedTest) -> bool:
        gap = failure.comparison.rounding
        return gap is not None and (not gap or gap <= self.zero())

    def judge_a_failure(self) -> Judgement:
        """A test that fails on the reference is wrong, unless what it rejects is not promised."""
        outcome = self.on_reference
        passes_on_own = bool(self.on_learner and self.on_learner.passed)
        if outcome.uncounted:
            return self.not_judged(Kind.UNCOUNTED, call=outcome.uncounted)
        if self.failure.lacks_a_file and not passes_on_own:
            return Judgement(problem=self.in_doubt(Kind.NEEDS_FILE, outcome))
        may_share_a_fault = not (self.code_passed or passes_on_own)
        if may_share_a_fault and self.files.has_changed_what_the_reference_imports:
            return Judgement(problem=self.in_doubt(Kind.UNCLEAR, outcome))
        if self.is_rounding(self.failure) and (outcome.calls or outcome.shared_calls):
            if self.code_passed and self.on_learner and not passes_on_own:
                return Judgement(problem=self.in_doubt(Kind.ROUNDING, self.on_learner))
            return self.not_judged(Kind.ROUNDED)
        if passes_on_own and self.answers_differ() and not self.facts.may_sway:
            return self.blamed(Kind.WRONG_TEST, TEST, outcome)
        if self.pins_one_answer(outcome):
            is_own_answer = self.not_judged(Kind.OWN_ANSWER)
            return (
                is_own_answer if passes_on_own else self.blamed(Kind.PINS_ONE_ANSWER, TEST, outcome)
            )
        if outcome.cause is Cause.WRONG_CALL and self.code.is_unwritten:
            return self.blamed(Kind.CANNOT_PASS_YET, CODE, outcome)
        choice = self.learners_choice()
        is_disputed = self.disputes_an_answer()
        if choice and passes_on_own and (self.code_passed or not is_disputed):
            return self.not_judged(Kind.OWN_DESIGN, choice)
        if choice and not is_disputed:
            return self.left_to_the_learner(choice)
        is_asked = outcome.calls or outcome.shared_calls or self.failure.comparison.is_of_an_answer
        if passes_on_own and (self.is_answered_rightly() or not is_asked):
            return self.not_judged(Kind.UNPROMISED)
        if choice and not outcome.calls:
            return self.blamed(Kind.AGAINST_OWN_CODE, TEST, outcome)
        return self.blamed(Kind.WRONG_TEST, TEST, outcome)

    def learners_choice(self) -> OwnChoice | None:
        """Return what the test relies on that the statement does not fix, if anything."""
        outcome, failure = self.on_reference, self.failure
        if self.facts.own_names:
            return OwnChoice("name", self.facts.own_names[0])
        is_of_the_kata = (
            outcome.calls or outcome.shared_calls or outcome.cause is Cause.NOT_IN_MODULE
        )
        if failure.attribute and is_of_the_kata and not failure.attribute_meant:
            return OwnChoice("attribute", failure.attribute)
        may_be_own = failure.unknown_name not in (None, "pytest") and not failure.name_meant
        if self.files.imports_all and may_be_own:
            return OwnChoice("name", str(failure.unknown_name))
        if outcome.unpromised or outcome.cause is Cause.PRYING or self.facts.may_sway:
            return DETAIL
        if self.is_about_design:
            return DETAIL
        is_misbuilt = failure.error_info.error == "TypeError" and not self.code_passed
        built = own_class_built(self.files, failure.place) if is_misbuilt else None
        return OwnChoice("name", built) if built else None

    @property
    def is_about_design(self) -> bool:
        is_assertion = self.on_reference.cause is Cause.ASSERTION
        compared = self.failure.comparison  # The line may also check an answer, and fail there.
        is_of_an_answer = compared.is_of_an_answer and compared.left not in ("True", "False")
        is_open = is_assertion and not is_of_an_answer
        return is_open and asks_about_design(self.files, self.failure.place)

    def disputes_an_answer(self) -> bool:
        """Whether what failed is an answer of the kata's, whatever it came through."""
        outcome, failure = self.on_reference, self.failure
        if self.facts.may_sway or self.is_about_design:
            return False
        if not outcome.calls:  # It may have gone straight to the helper that the kata returns.
            is_assertion = outcome.cause is Cause.ASSERTION
            return is_assertion and self.code_passed and self.files.tests_the_katas_core(self.id)
        if failure.misuses_an_answer and not self.facts.own_names:
            return True
        if outcome.comparison and not asserts_an_error(self.files, failure.place):
            return outcome.comparison.is_of_an_answer
        if outcome.cause is Cause.ASSERTION:  # It was in the code, or an error did not come.
            return self.is_answered_rightly() and bool(outcome.last and outcome.last.gives)
        return self.code_passed and failure.is_the_katas_error and failure.attribute is None

    def pins_one_answer(self, outcome: Outcome) -> bool:
        comparison = FailedTest(outcome, self.files).comparison
        return self.on_reference.varies and comparison.operator == "==" and comparison.has_literal

    def answers_differ(self) -> bool:
        """Whether the learner's code certainly answered one of the test's calls wrongly."""
        own_log = self.on_learner.log if self.on_learner else ()
        for answer, own in zip(self.on_reference.log, own_log, strict=False):
            if answer.call != own.call:
                break
            if answer.contradicts(own):
                return True
        return False

    def answers_agree(self) -> bool:
        log, own_log = self.on_reference.log, self.on_learner.log if self.on_learner else ()
        # Errors of one class may still differ, in an attribute that the statement promises.
        shared = min(len(log), len(own_log))
        is_whole = shared > 0 and all(answer.gives for answer in log[:shared])
        return is_whole and log[:shared] == own_log[:shared]

    def is_answered_rightly(self) -> bool:
        """Whether the code is right as far as this test goes, whatever else is wrong with it."""
        is_all_logged = self.on_reference.calls <= len(self.on_reference.log)
        return self.code_passed or (is_all_logged and self.answers_agree())

    def left_to_the_learner(self, choice: OwnChoice) -> Judgement:
        outcome = self.on_learner or self.on_reference
        # Of the kata's own objects: a new feature, or else a misreading of the statement.
        asks_for_more = bool(self.on_reference.calls) and not self.facts.own_names
        problem = self.problem(Kind.OWN_DESIGN_FAILS, CODE, outcome)
        place = problem.error_info and problem.error_info.place
        is_beside = place is not None and place.file not in self.files.katas_files
        # An error that follows the kata's right answer, outside its files, may be a check's own.
        may_be_a_check = outcome.cause is Cause.ASSERTION or (is_beside and outcome.calls)
        if (self.code_passed and asks_for_more) or (may_be_a_check and self.is_answered_rightly()):
            problem = self.in_doubt(Kind.OWN_DESIGN_FAILS, outcome)
        return Judgement(problem=problem._replace(choice=choice))

    def in_doubt(self, kind: Kind, outcome: Outcome) -> Finding:
        return self.problem(kind, None, outcome)._replace(is_in_doubt=True)

    def blamed(self, kind: Kind, fault: str, outcome: Outcome) -> Judgement:
        return Judgement(problem=self.problem(kind, fault, outcome))

    def problem(self, kind: Kind, fault: str | None, outcome: Outcome) -> Finding:
        # Its id on the learner's code is the one that their own pytest shows.
        test = (self.on_learner and self.on_learner.own_id) or self.id
        place, facts = FailedTest(outcome, self.files).place, {"test": name_in(test)}
        return Finding(kind, facts, place, outcome.error_info, fault, test, outcome)

    def not_judged(self, kind: Kind, choice: OwnChoice | None = None, **facts: object) -> Judgement:
        place, facts = self.failure.error_info.test_place, {"test": self.name, **facts}
        return Judgement(note=Finding(kind, facts, place, test_id=self.id, choice=choice))


def name_in(test: str) -> str:
    return test.partition("::")[2] or test
