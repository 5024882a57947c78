"""Deciding whose fault a failing test is, from what happened to it on the reference."""

from typing import NamedTuple

from katabox.feedback.phrases import at_place
from katabox.feedback.report import CODE, PASSED, TEST, CodeVerdict, Problem
from katabox.protocol.facts import Cause, Outcome, Status

from .failures import Failure
from .source.details import asks_about_design, asks_about_wording, expects_an_error, own_class_built
from .source.tests_source import Facts, TestFiles
from .source.unrun_tests import missing_help

FailedTest = Failure
NOT_RUN = Outcome(Status.FAILED)  # On the learner's code, because that does not load.


class Judgement(NamedTuple):
    """A test with a note is not judged. A judged test is valid or has a problem, or both."""

    is_valid: bool = False
    problem: Problem | None = None
    note: str | None = None
    is_empty: bool = False  # It asserts nothing, and a slip says why.


class JudgedTest(NamedTuple):
    id: str
    on_reference: Outcome
    on_learner: Outcome | None  # None when the round ended before it.
    files: TestFiles
    code: CodeVerdict

    @property
    def code_passed(self) -> bool:
        return self.code.status == PASSED

    @property
    def name(self) -> str:
        return self.id.partition("::")[2] or self.id

    @property
    def facts(self) -> Facts:
        return self.files.facts(self.id)

    @property
    def failure(self) -> Failure:
        return Failure(self.on_reference, self.files)

    def judgement(self) -> Judgement:
        outcome = self.on_reference
        if outcome.outside:
            return self.not_judged(f"calls {outcome.outside}, which is outside the statement")
        if outcome.status is Status.SKIPPED:
            return self.not_judged("is skipped, or marked as expected to fail")
        if outcome.passed:
            return self.judge_a_pass()
        if outcome.cause is Cause.PROGRAM:
            return self.not_judged("starts another program, which a check does not allow")
        if not self.failure.is_the_katas_error and (
            help := missing_help(self.files, self.id, self.failure.error_info)
        ):
            return self.not_judged(f"needs {help}, which a check does not run")
        return self.judge_a_failure()

    def judge_a_pass(self) -> Judgement:
        is_valid, own = self.facts.checks_something, self.on_learner
        if own is None or own.passed:
            return Judgement(is_valid, is_empty=not is_valid)
        if self.code_passed and self.pins_one_answer(own):
            return self.blamed_for_pinning(own)
        if self.code_passed and not self.answers_differ() and (detail := self.excused(own)):
            return self.left_to_the_learner(detail)._replace(is_valid=is_valid)
        message = f"{self.name} is right, and fails on your code{self.detail(own)}"
        return Judgement(is_valid, self.problem(message, CODE, own))

    def excused(self, own: Outcome) -> str | None:
        """Return what the reference was let off, and the learner's code is held to."""
        has_raised = own.last and own.last.raises
        if has_raised and asks_about_wording(self.files, Failure(own, self.files).place):
            return "an error's wording"
        return "a detail" if self.on_reference.unpromised else None

    def judge_a_failure(self) -> Judgement:
        """A test that fails on the reference is wrong, unless it is about the learner's choices."""
        outcome = self.on_reference
        passes_on_own = bool(self.on_learner and self.on_learner.passed)
        if passes_on_own and self.answers_differ() and not self.facts.uses_mocks:
            return self.blamed()
        if self.pins_one_answer(outcome):
            is_own_answer = self.not_judged("expects one result where several are right")
            return is_own_answer if passes_on_own else self.blamed_for_pinning(outcome)
        if outcome.cause is Cause.WRONG_CALL and self.code.is_unwritten:
            advice = "Mend the call, or give your code a default."
            message = f"{self.name} cannot pass yet{self.detail(outcome)} {advice}"
            return Judgement(problem=self.problem(message, CODE, outcome))
        choice = self.learners_choice()
        if choice and passes_on_own:
            return self.not_judged(f"checks {choice}, which the statement leaves to you")
        if choice and not self.disputes_an_answer():
            return self.left_to_the_learner(choice)
        if passes_on_own and (self.code_passed or self.answers_agree()):
            return self.not_judged("checks something that the statement does not promise")
        if choice and not outcome.calls:
            return self.blamed_by_own_code()
        return self.blamed()

    def learners_choice(self) -> str | None:
        """Return what the test relies on that the statement does not fix, if anything."""
        outcome, failure = self.on_reference, self.failure
        if self.facts.own_names:
            return f"your own `{self.facts.own_names[0]}`"
        is_of_the_kata = outcome.calls or outcome.cause is Cause.NOT_IN_MODULE
        if failure.attribute and is_of_the_kata and not failure.attribute_meant:
            return f"`{failure.attribute}`"
        may_be_own = failure.unknown_name not in (None, "pytest") and not failure.name_meant
        if self.files.imports_all and may_be_own:
            return f"your own `{failure.unknown_name}`"
        if outcome.unpromised or outcome.cause is Cause.PRYING or self.facts.uses_mocks:
            return "a detail"
        if self.is_about_design:
            return "a detail"
        is_misbuilt = failure.error_info.error == "TypeError" and not self.code_passed
        built = own_class_built(self.files, failure.place) if is_misbuilt else None
        return built and f"your own `{built}`"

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
        if self.facts.uses_mocks or self.is_about_design:
            return False
        if not outcome.calls:  # It may have gone straight to the helper that the kata returns.
            is_assertion = outcome.cause is Cause.ASSERTION
            return is_assertion and self.code_passed and self.files.tests_the_katas_core(self.id)
        if failure.misuses_an_answer and not self.facts.own_names:
            return True
        if outcome.comparison and not expects_an_error(self.files, failure.place):
            return outcome.comparison.is_of_an_answer
        if outcome.cause is Cause.ASSERTION:  # An error was expected, and the kata gave none.
            return self.code_passed and bool(outcome.last and outcome.last.gives)
        return self.code_passed and failure.is_the_katas_error and failure.attribute is None

    def pins_one_answer(self, outcome: Outcome) -> bool:
        comparison = Failure(outcome, self.files).comparison
        return self.on_reference.varies and comparison.operator == "==" and comparison.has_literal

    def answers_differ(self) -> bool:
        """Whether the learner's code certainly answered one of the test's calls wrongly."""
        own_log = self.on_learner.log if self.on_learner else ()
        for (call, answer), (own_call, own) in zip(self.on_reference.log, own_log, strict=False):
            if call != own_call:
                break
            if answer and own and answer != own:
                return True
        return False

    def answers_agree(self) -> bool:
        log, own_log = self.on_reference.log, self.on_learner.log if self.on_learner else ()
        # Errors of one class may still differ, in an attribute that the statement promises.
        is_whole = all(answer and not answer.startswith("raises") for _, answer in log)
        return is_whole and log == own_log[: len(log)]

    def blamed(self) -> Judgement:
        message = f"{self.name} {self.failure.on_the_reference()}"
        return Judgement(problem=self.problem(message, TEST, self.on_reference))

    def blamed_by_own_code(self) -> Judgement:
        message = (
            f"{self.name} disagrees with the code that gives your kata its right answers"
            f"{self.failure.on_own_code()}"
        )
        return Judgement(problem=self.problem(message, TEST, self.on_reference))

    def blamed_for_pinning(self, outcome: Outcome) -> Judgement:
        message = (
            f"{self.name} expects one exact result where several are right"
            f"{Failure(outcome, self.files).where()} Check what they all share."
        )
        return Judgement(problem=self.problem(message, TEST, outcome))

    def left_to_the_learner(self, choice: str) -> Judgement:
        outcome = self.on_learner or self.on_reference
        message = (
            f"{self.name} checks {choice}, which the statement leaves to you, "
            f"and fails on your code{self.detail(outcome)}"
        )
        # Of the kata's own objects: a new feature, or else a misreading of the statement.
        asks_for_more = bool(self.on_reference.calls) and not self.facts.own_names
        is_in_doubt = self.code_passed and (outcome.cause is Cause.ASSERTION or asks_for_more)
        if is_in_doubt:
            message += " The kata's answers are right, so first make sure that the test is."
        problem = self.problem(message, CODE, outcome)
        return Judgement(problem=problem._replace(is_in_doubt=is_in_doubt))

    def detail(self, outcome: Outcome) -> str:
        if outcome is NOT_RUN:
            return f". It cannot run until {self.files.lesson.code_file} is mended."
        return Failure(outcome, self.files).on_own_code()

    def not_judged(self, reason: str) -> Judgement:
        place = self.failure.error_info.test_place
        return Judgement(note=f"{self.name}{at_place(place)} {reason}, so it is not judged.")

    def problem(self, message: str, fault: str, outcome: Outcome) -> Problem:
        place = Failure(outcome, self.files).place
        return Problem(
            message,
            test=self.name,
            test_id=self.id,
            fault=fault,
            place=place,
            error_info=outcome.error_info,
            outcome=outcome,
        )
