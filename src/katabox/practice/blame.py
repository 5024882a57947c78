"""Deciding whose fault a failing test is. When in doubt, a test is not blamed."""

import re
from dataclasses import dataclass

from katabox.judge.report import PASSED, CodeVerdict, Problem, at_place
from katabox.practice.failures import Failure
from katabox.practice.rounds import Outcome
from katabox.practice.tests_source import TestFiles

TEST, CODE = "test", "code"
PINNED = re.compile(r"(==|assertEqual\(.*,) *[\d(\[]")  # Equality with a value written out.
FORM = re.compile(r"\b(str|repr|type)\(|\.type\b")  # How a result is shown, or its exact class.


@dataclass(frozen=True)
class Judgement:
    """A test with a note is not judged. A judged test is valid or has a problem, or both."""

    is_valid: bool = False
    problem: Problem | None = None
    note: str | None = None


@dataclass(frozen=True)
class JudgedTest:
    id: str
    on_reference: Outcome
    on_learner: Outcome | None  # None when it was not run on the learner's code.
    files: TestFiles
    code: CodeVerdict

    @property
    def code_passed(self) -> bool:
        return self.code.status == PASSED

    @property
    def name(self) -> str:
        return self.id.partition("::")[2] or self.id

    def judgement(self) -> Judgement:
        outcome = self.on_reference
        if outcome.outside:
            return self.not_judged(f"calls {outcome.outside}, which is outside the statement")
        if outcome.status == "skipped":
            return self.not_judged("is skipped, or marked as expected to fail")
        if outcome.kind == "program":
            return self.not_judged("starts another program, which a check does not allow")
        return self.judge_a_pass() if outcome.passed else self.judge_a_failure()

    def judge_a_pass(self) -> Judgement:
        checks_something = self.files.facts(self.id).checks_something
        if self.on_learner and not self.on_learner.passed:
            if self.code_passed and self.pins_one_answer(self.on_learner):
                return self.blamed_for_pinning(self.on_learner)
            message = f"{self.name} is right, and fails on your code{self.detail(self.on_learner)}"
            return Judgement(checks_something, self.problem(message, CODE))
        return Judgement(is_valid=True) if checks_something else self.not_judged("asserts nothing")

    def judge_a_failure(self) -> Judgement:
        """A test that fails on the reference is wrong, unless it is about the learner's choices."""
        outcome, facts = self.on_reference, self.files.facts(self.id)
        passes_on_own = bool(self.on_learner and self.on_learner.passed)
        if passes_on_own and self.answers_differ() and not facts.uses_mocks:
            return self.blamed()
        if self.pins_one_answer(outcome):
            is_own_answer = self.not_judged("expects one result where several are right")
            return is_own_answer if passes_on_own else self.blamed_for_pinning(outcome)
        if outcome.kind == "call" and self.code.is_unwritten:
            advice = "Mend the call, or give your code a default."
            message = f"{self.name} cannot pass yet{self.detail(outcome)} {advice}"
            return Judgement(problem=self.problem(message, CODE))
        if choice := self.learners_choice():
            if passes_on_own:
                return self.not_judged(f"checks {choice}, which the statement leaves to you")
            message = (
                f"{self.name} checks {choice}, which the statement leaves to you, "
                f"and fails on your code{self.detail(self.on_learner or outcome)}"
            )
            return Judgement(problem=self.problem(message, CODE))
        if passes_on_own and (self.code_passed or self.answers_agree()):
            return self.not_judged("checks something that the statement does not promise")
        return self.blamed()

    def learners_choice(self) -> str | None:
        outcome, facts = self.on_reference, self.files.facts(self.id)
        failure = Failure(outcome, self.files)
        if facts.own_names:
            return f"your own `{facts.own_names[0]}`"
        is_of_the_kata = outcome.calls or outcome.kind == "missing"
        if outcome.attribute and is_of_the_kata and not failure.attribute_meant:
            return f"`{outcome.attribute}`"
        if self.files.imports_all and failure.unknown_name not in (None, "pytest"):
            return f"your own `{failure.unknown_name}`"
        is_about_form = outcome.kind == "assertion" and FORM.search(failure.line)
        if outcome.unpromised or outcome.kind == "prying" or facts.uses_mocks or is_about_form:
            return "a detail"
        return None

    def pins_one_answer(self, outcome: Outcome) -> bool:
        is_pinned = outcome.kind == "assertion" and PINNED.search(Failure(outcome, self.files).line)
        return bool(self.on_reference.varies and is_pinned)

    def blamed_for_pinning(self, outcome: Outcome) -> Judgement:
        message = (
            f"{self.name} expects one exact result where several are right"
            f"{Failure(outcome, self.files).where()} Check what they all share."
        )
        return Judgement(problem=self.problem(message, TEST))

    def answers_differ(self) -> bool:
        """Whether the learner's code certainly answered one of the test's calls wrongly."""
        own_log = self.on_learner.log if self.on_learner else []
        for (call, answer), (own_call, own) in zip(self.on_reference.log, own_log, strict=False):
            if call != own_call:
                break
            if answer and own and answer != own:
                return True
        return False

    def answers_agree(self) -> bool:
        log, own_log = self.on_reference.log, self.on_learner.log if self.on_learner else []
        # Errors of one class may still differ, in an attribute that the statement promises.
        is_whole = all(answer and not answer.startswith("raises") for _, answer in log)
        return is_whole and log == own_log[: len(log)]

    def blamed(self) -> Judgement:
        fault = Failure(self.on_reference, self.files).on_the_reference()
        return Judgement(problem=self.problem(f"{self.name} {fault}", TEST))

    def detail(self, outcome: Outcome) -> str:
        return Failure(outcome, self.files).on_own_code()

    def not_judged(self, reason: str) -> Judgement:
        place = None if self.on_reference.passed else self.on_reference.test_place
        return Judgement(note=f"{self.name}{at_place(place)} {reason}, so it is not judged.")

    def problem(self, message: str, fault: str) -> Problem:
        return Problem(message, test=self.name, fault=fault)
