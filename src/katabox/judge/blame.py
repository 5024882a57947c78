"""Deciding whose fault a failing test is, from what happened to it on the reference.

There is one rule: a test is wrong when it rejects an answer of the reference's that the statement
promises, or cannot pass on any solution. The code is at fault only where something shows that it is
wrong. Anything else is nobody's fault.
"""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from katabox.packs import nearest
from katabox.protocol.facts import Cause, Comparison, ErrorInfo, Outcome, Place, Status

from .findings import CODE, TEST, CodeResult, Finding, Kind, OwnChoice
from .source.runnable import missing_help
from .source.sources import last_name
from .source.tests_source import Facts, TestFiles

KEY = re.compile(r"""\[["'](\w+)["']\]""")
LACKING_IN_A_PLAIN_VALUE = re.compile(
    r"'(?:str|int|float|bool|list|tuple|NoneType|decimal\.Decimal)' object has no attribute"
)
ASKING_FOR_A_MEMBER = {"issubclass", "hasattr", "callable", "is_dataclass", "assertHasAttr"}
ASKING_FOR_A_CLASS = {"isinstance", "assertIsInstance", "assertNotIsInstance"}
ERRORS_OF_FREEZING = {"AttributeError", "FrozenInstanceError"}
ANSWERS = {"str", "int", "float", "bool", "bytes", "Decimal"}
COLLECTIONS = {"list", "tuple", "dict", "set"}
DETAIL = OwnChoice("detail")


class Judgement(NamedTuple):
    """A test with a note is not judged. A judged test is valid or has a problem, or both."""

    is_valid: bool = False
    problem: Finding | None = None
    note: Finding | None = None
    is_empty: bool = False  # It asserts nothing, and a slip says why.


class FailedTest(NamedTuple):
    """How one test failed, read beside its source."""

    outcome: Outcome
    files: TestFiles

    @property
    def error_info(self) -> ErrorInfo:
        return self.outcome.error_info or ErrorInfo(Cause.ERROR)

    @property
    def comparison(self) -> Comparison:
        return self.outcome.comparison or Comparison()

    @property
    def place(self) -> Place | None:
        """The line that failed, in a test or in a module that asserts things for it."""
        innermost = self.error_info.place
        is_a_check = innermost is not None and innermost.file in self.files.checking_files
        return innermost if is_a_check else self.error_info.test_place or innermost

    @property
    def rejects_a_value(self) -> bool:
        return self.error_info.cause is Cause.ASSERTION and not self.error_info.did_not_raise

    @property
    def lacks_a_file(self) -> bool:
        """A check may have been given only some of the learner's files."""
        return self.error_info.error == "FileNotFoundError" and not self.is_the_katas_error

    @property
    def unknown_name(self) -> str | None:
        return self.error_info.name if self.error_info.error == "NameError" else None

    @property
    def attribute(self) -> str | None:
        return self.error_info.name if self.error_info.error == "AttributeError" else None

    @property
    def attribute_meant(self) -> str | None:
        """The statement's attribute of which the missing one looks like a misspelling."""
        missing = self.attribute
        if not missing or missing in self.files.defined:
            return None
        others = self.files.promised_attributes - {missing}
        longer = (other for other in sorted(others) if is_short_for(missing, other))
        return nearest(missing, others, cutoff=0.8) or next(longer, None)

    @property
    def attribute_as_key(self) -> str | None:
        """The statement's attribute that the test asks for in square brackets."""
        if "not subscriptable" not in self.error_info.message:
            return None
        keys = KEY.findall(self.files.sources.line_at(self.place))
        return next((key for key in keys if key in self.files.promised_attributes), None)

    @property
    def name_meant(self) -> str | None:
        """The kata's name of which the unknown one looks like a misspelling."""
        name, names = self.unknown_name, self.files.lesson.exercise.names
        if not name or name in self.files.defined or name in names:
            return None
        return nearest(name, names, cutoff=0.8)

    @property
    def shared_object(self) -> str | None:
        """An object of the kata's on that line, made once and used by an earlier test too."""
        sources, place, lesson = self.files.sources, self.place, self.files.lesson
        body = sources.trees[place.file].body if place and place.file in sources.tests else []
        earlier = [node for node in body if place and (node.end_lineno or 0) < place.line]
        tests = (node for node in earlier if isinstance(node, ast.FunctionDef))
        used = {last_name(part) for test in tests for part in ast.walk(test)}
        used.intersection_update(re.findall(r"\w+", sources.line_at(place)))
        for node in earlier:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call() as made) if name in used:
                    if f"class {last_name(made)}" in lesson.solution:
                        return name
        return None

    @property
    def misuses_an_answer(self) -> bool:
        """Whether it asks of an answer what no answer of the promised kind can do."""
        return bool(
            LACKING_IN_A_PLAIN_VALUE.match(self.error_info.message) or self.attribute_as_key
        )

    @property
    def is_the_katas_error(self) -> bool:
        last = self.outcome.last
        return self.error_info.cause is not Cause.ASSERTION and bool(last and last.raises)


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
        if failure.error_info.test_place in self.on_reference.wording_at:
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


def is_short_for(short: str, name: str) -> bool:
    """As `min` is for `minimum`, `avg` for `average` and `empty` for `is_empty`."""
    has_its_letters = re.match(".*".join(map(re.escape, short)), name)
    return len(short) >= 3 and bool(has_its_letters or name.endswith(f"_{short}"))


def calls_at(files: TestFiles, place: Place | None) -> list[ast.Call]:
    if place is None or place.file not in files.sources.trees:
        return []
    nodes = files.sources.nodes(place.file)
    return [node for node in nodes if isinstance(node, ast.Call) and node.lineno == place.line]


def asks_about_design(files: TestFiles, place: Place | None) -> bool:
    """The type of an answer is promised. An object's bases, members and being frozen are not."""
    for call in calls_at(files, place):
        name, named = last_name(call), {last_name(n) for a in call.args for n in ast.walk(a)}
        if name in ("raises", "assertRaises") and named & ERRORS_OF_FREEZING:
            return True
        if name in ASKING_FOR_A_CLASS and call.args and not named & ANSWERS:
            is_an_object = f"class {last_name(call.args[0])}" in files.lesson.solution
            if is_an_object or not named & COLLECTIONS:
                return True
        if name in ASKING_FOR_A_MEMBER:
            return True
    return False


def asserts_an_error(files: TestFiles, place: Place | None) -> bool:
    return any(last_name(call).startswith("assertRaises") for call in calls_at(files, place))


def own_class_built(files: TestFiles, place: Place | None) -> str | None:
    """Name a class that the line builds, and that the learner is free to change."""
    own = {node.name for node in files.code_nodes if isinstance(node, ast.ClassDef)}
    free = own - set(files.lesson.exercise.names)
    return next((name for name in map(last_name, calls_at(files, place)) if name in free), None)
