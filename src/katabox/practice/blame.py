"""Deciding whose fault a failing test is. When in doubt, a test is not blamed."""

import re
from dataclasses import dataclass

from katabox.packs import nearest

from .report import PASSED, CodeVerdict, Problem, at_place
from .rounds import Outcome
from .tests_source import TestFiles

TEST, CODE = "test", "code"
UNKNOWN_NAME = re.compile(r"NameError: name '(\w+)'")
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
        if facts.own_names:
            return f"your own `{facts.own_names[0]}`"
        is_of_the_kata = outcome.calls or outcome.kind == "missing"
        if outcome.attribute and is_of_the_kata and not self.misspelt_attribute():
            return f"`{outcome.attribute}`"
        if self.files.imports_all and (name := UNKNOWN_NAME.search(outcome.cause)):
            return None if name[1] == "pytest" else f"your own `{name[1]}`"
        is_about_form = outcome.kind == "assertion" and FORM.search(self.line(outcome))
        if outcome.unpromised or outcome.kind == "prying" or facts.uses_mocks or is_about_form:
            return "a detail"
        return None

    def line(self, outcome: Outcome) -> str:
        return self.files.sources.line_at(outcome.test_place or outcome.place)

    def pins_one_answer(self, outcome: Outcome) -> bool:
        is_pinned = outcome.kind == "assertion" and PINNED.search(self.line(outcome))
        return bool(self.on_reference.varies and is_pinned)

    def blamed_for_pinning(self, outcome: Outcome) -> Judgement:
        message = (
            f"{self.name} expects one exact result where several are right"
            f"{at_place(outcome.test_place)}: `{self.line(outcome)}`. Check what they all share."
        )
        return Judgement(problem=self.problem(message, TEST))

    def misspelt_attribute(self) -> str | None:
        attribute = self.on_reference.attribute or ""
        if attribute in self.files.defined:
            return None
        return nearest(attribute, self.files.lesson.promised_words() - {attribute}, cutoff=0.8)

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
        outcome = self.on_reference
        is_about_an_answer = outcome.kind == "assertion" or " raises " in outcome.last
        if outcome.calls and is_about_an_answer:
            message = f"{self.name} contradicts the statement{self.detail(outcome, 'In fact')}"
        else:
            message = f"{self.name} fails even on a correct solution{self.detail(outcome)}"
        return Judgement(problem=self.problem(f"{message} {self.usual_slip()}".strip(), TEST))

    def usual_slip(self) -> str:
        outcome, line, lesson = self.on_reference, self.line(self.on_reference), self.files.lesson
        unknown = UNKNOWN_NAME.search(outcome.cause)
        if outcome.attribute and (near := self.misspelt_attribute()):
            return f"Did you mean {near}?"
        if unknown and unknown[1] in {"pytest", *self.files.defined}:
            return f"Import {unknown[1]} at the top of the file."
        if unknown and unknown[1] in ("true", "false", "none"):
            return f"Python writes it {unknown[1].title()}."
        if "'module' object is not callable" in outcome.cause:
            return f"Import it with `from {lesson.id} import {lesson.exercise.names[0]}`."
        if re.search(r" is [\"'\[(\d]", line):
            return "Compare values with ==, and keep `is` for True, False and None."
        if "Decimal(" in outcome.last and re.search(r"[=,] \d+\.\d", line):
            return 'A float is seldom exactly equal to a Decimal: compare with Decimal("...").'
        return ""

    def detail(self, outcome: Outcome, lead: str = "Here") -> str:
        """Give the failing line, and what happened there."""
        place = outcome.test_place or outcome.place
        line = self.line(outcome)
        sentences = [f"{at_place(place)}{f': `{line}`' if line else ''}."]
        if outcome.kind == "unwritten":
            return f"{sentences[0]} The code is not written yet."
        if outcome.kind == "assertion" or (" raises " in outcome.last and lead != "Here"):
            said = outcome.cause.partition(": ")[2] if outcome.kind == "assertion" else ""
            left = outcome.left_side and f"the left side is {outcome.left_side}"
            fact = outcome.last or ("" if outcome.varies else left)
            sentences += [fact and f"{lead} {fact}.", said and f"({said})"]
        else:
            elsewhere = outcome.place if outcome.place != place else None
            sentences.append(f"It {outcome.cause}{at_place(elsewhere)}.")
        return " ".join(filter(None, sentences))

    def not_judged(self, reason: str) -> Judgement:
        place = None if self.on_reference.passed else self.on_reference.test_place
        return Judgement(note=f"{self.name}{at_place(place)} {reason}, so it is not judged.")

    def problem(self, message: str, fault: str) -> Problem:
        return Problem(message, test=self.name, fault=fault)
