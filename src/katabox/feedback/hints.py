"""Ever more telling hints for the step that a learner is on."""

from typing import Any, NamedTuple

from katabox.exercise import Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.diagnosis import exposures
from katabox.judge.teaching_order import broken_cases, rule_showing, taught_cases
from katabox.packs.lesson import dedented
from katabox.protocol.work import Work

from .browser_words import with_buttons
from .next_step import NextStep, Task, could_be_unfinished, next_step, survival
from .report import Flaw, Problem, Report, Slip
from .rule_lookup import mistakes_giving, plain_call, right_test, rule_with_case
from .suggested_tests import Offers, checks
from .view import plain

BY_FLAW = {
    Flaw.NONE: "Your code gives None, as a function does when it ends without a `return`. "
    "Every way through it needs one. Printing a value does not return it.",
    Flaw.TYPE: "Your answer is of the wrong type. To Python, 1, True and '1' are all different, "
    "and so are a list and a tuple. See what the task's examples give.",
    Flaw.CHANGED: "Your code changes what it was given. Methods such as `pop`, `append` and "
    "`sort` change the original, so work on a copy, or build a new one.",
    Flaw.STATE: "Your code remembers something from one call to the next. Look for a list or "
    "dictionary that is made only once: outside the function, or as a default value.",
    Flaw.METHOD: "The task uses this without brackets, so write `@property` above its `def`.",
}
BEYOND_THE_RULES = (
    "Your code gets the usual cases right. Look in it for a special case, or a fixed size, "
    "that the task does not have."
)
TIME_TO_WRITE_CODE = "You have the test, so it is time to write code."


class Hint(NamedTuple):
    text: str
    code: str = ""


def the_real_rule(rule: Rule) -> str:
    return f"The real rule is: {rule.says}"


def slip_hints(slip: Slip) -> list[Hint]:
    mended = [Hint("Write it like this:", slip.mended)] if slip.mended else []
    return [Hint(slip.text, slip.source), *mended]


__all__ = ["Hint", "Hints", "hints"]


class Hints(NamedTuple):
    topic: str  # The same while the learner is stuck on one thing, so that hints can be counted.
    stages: tuple[Hint, ...]

    def as_json(self) -> dict[str, Any]:
        return {"topic": self.topic, "stages": plain(self.stages)}


def hints(key: AnswerKey, report: Report, work: Work, *, in_browser: bool = False) -> Asking[Hints]:
    """Go from the cause to the rule, and from the rule to a test or to the code to write."""
    step = next_step(key.lesson, report)
    if step is None:
        return Hints("", ())
    stages = yield from Hinter(key, report, work, step).stages()
    subject = step.problem and (step.problem.test or step.problem.example)
    topic = f"{step.task.value}: {subject or ''}: {stages[0].text}"
    if in_browser:
        stages = [hint._replace(text=with_buttons(hint.text)) for hint in stages]
    return Hints(topic, tuple(stages))


class Hinter:
    def __init__(self, key: AnswerKey, report: Report, work: Work, step: NextStep) -> None:
        self.key, self.lesson, self.report, self.step = key, key.lesson, report, step
        self.offers = Offers(self.lesson, work)
        self.problem = step.problem or Problem("")
        self.broken = broken_cases(self.lesson, report.code)

    def stages(self) -> Asking[list[Hint]]:
        match self.step.task:
            case Task.MEND:
                return (yield from self.for_a_cause())
            case Task.MEND_TEST:
                return (yield from self.for_a_wrong_test())
            case Task.MAKE_PASS:
                return (yield from self.for_a_failing_test())
            case Task.TEST_THE_CODE:
                return (yield from self.for_untested_code())
            case Task.TEST_A_MISTAKE:
                return (yield from self.for_a_missed_mistake())

    def for_a_cause(self) -> Asking[list[Hint]]:
        problem, tests = self.problem, self.report.tests
        if problem.slip:
            return slip_hints(problem.slip)
        stages = [Hint(problem.message, self.offers.sources.line_at(problem.place))]
        rule, case = next(taught_cases(self.lesson))
        if problem.example:
            stages.append(Hint("`kata try` shows, line by line, what this does:", problem.example))
        elif self.report.code.is_broken and self.key.shapes and not problem.place:
            stages.append(Hint("Your code has to work when it is used like this:", case))
        elif not (tests.judged or problem.place or self.report.code.is_broken):
            stages += self.offer(rule, [(yield from right_test(self.key, case))])
        return stages

    def for_a_wrong_test(self) -> Asking[list[Hint]]:
        problem = self.problem
        if problem.slip:
            return slip_hints(problem.slip)
        stages = [Hint(f"Change the test, not the code. {problem.message}")]
        if call := plain_call(self.key, problem):
            stages += yield from self.misread_rule(call)
            body = self.offers.first_new([(yield from right_test(self.key, call))])
            words = f"This test of that call is right. Make {problem.test} agree with it:"
            stages += (
                [Hint(words, self.offers.whole_test("the right answer", body))] if body else []
            )
        return stages

    def misread_rule(self, call: str) -> Asking[list[Hint]]:
        """Name a rule only where there is a reason to think that it is the one."""
        rules, outcome = self.lesson.exercise.rules, self.problem.outcome
        sides = outcome.comparison[1:3] if outcome and outcome.comparison else ()
        if alike := (yield from mistakes_giving(self.key, call, sides, rules)):
            mistake = alike[-1]  # A later rule's mistake is the more particular.
            words = f"Your test expects the answer of a wrong program, in which {mistake}."
            return [Hint(f"{words} {the_real_rule(self.lesson.rule_of(mistake))}")]
        rule = rule_with_case(call, rules)
        return [Hint(f"Read this rule again: {rule.says}")] if rule else []

    def unmet_rule(self, call: str | None) -> Asking[str]:
        """Say which rule the failing test is about, or else where the code should begin."""
        rules = list({rule.says: rule for rule, _ in self.broken}.values())
        rule = rule_with_case(call, rules) if call else None
        mistake, outcome = self.report.code.mistake, self.problem.outcome
        if call and outcome and outcome.last and not (rule or mistake):
            answers = [outcome.last.gives, f"raises {outcome.last.raises}"]
            mistake = next(iter((yield from mistakes_giving(self.key, call, answers, rules))), None)
        if rule := rule or (self.lesson.rule_of(mistake) if mistake else None):
            return rule.says
        if rules:
            return f"The first rule that your code does not follow yet is: {rules[0].says}"
        return BEYOND_THE_RULES if self.report.code.problems else self.problem.message

    def for_a_failing_test(self) -> Asking[list[Hint]]:
        problem, code = self.problem, self.report.code
        call = plain_call(self.key, problem)
        shown = code.problems[0] if code.problems else problem
        last = problem.outcome and problem.outcome.last
        flaw = Flaw.NONE if last and last.gives == "None" else shown.flaw
        is_elsewhere = flaw is Flaw.NONE and last and last.gives != "None"
        stages = self.causes(problem.slip, None if is_elsewhere else flaw)
        stages.append(Hint((yield from self.unmet_rule(call))))
        stages[0] = stages[0]._replace(text=f"{stages[0].text} {TIME_TO_WRITE_CODE}")
        words = (
            f"Write the least code in {self.lesson.code_file} that makes {problem.test} pass. "
            "`kata try` shows, line by line, what your code does now with this:"
        )
        return [*stages, Hint(words, call or self.offers.sources.line_at(problem.place))]

    def for_untested_code(self) -> Asking[list[Hint]]:
        code, mistake = self.report.code, self.report.code.mistake
        shown = code.problems[0]
        rule = rule_showing(self.lesson, code, shown)
        stages = self.causes(shown.slip, shown.flaw)
        if rule is None and mistake:
            rule = self.lesson.rule_of(mistake)
        stages += [Hint(rule.says), Hint(rule.try_with)] if rule else [Hint(BEYOND_THE_RULES)]
        if offer := self.offer(rule, (yield from self.tests_of(shown, rule))):
            return stages + offer
        words = f"It is time to write code. This must give {shown.expected}:"
        return [*stages, Hint(words, str(shown.example))]

    def tests_of(self, shown: Problem, rule: Rule | None) -> Asking[list[str | None]]:
        """A case that stops while it sets the scene has nothing to assert yet, so take it whole."""
        wrong, bodies = self.report.code.wrong_cases, [shown.as_test]
        for case in filter(wrong.__contains__, map(dedented, rule.cases if rule else ())):
            body = wrong[case].as_test
            bodies.append(body if checks(body) else (yield from right_test(self.key, case)))
        return list(filter(checks, bodies))

    def for_a_missed_mistake(self) -> Asking[list[Hint]]:
        if not self.report.mistakes.missed:
            return [Hint(self.step.advice)]
        mistake = self.report.mistakes.missed[0]
        rule, found = self.lesson.rule_of(mistake), (yield from exposures(self.key, mistake))
        first = f"A{survival(mistake)[1:]} {the_real_rule(rule)}"
        stages = [Hint(first), Hint(rule.try_with)]
        if offer := self.offer(rule, [difference.as_test() for difference in found]):
            return stages + offer
        words = "You have written a test for this, but it does not count. The notes say why."
        return [*stages[:1], Hint(words)] if found else stages

    def causes(self, slip: Slip | None, flaw: Flaw | None) -> list[Hint]:
        """The slip or mistake that was recognised, else the kind of failure."""
        mistake = self.report.code.mistake
        words = f"Your code behaves like a wrong program, in which {mistake}."
        recognised = [Hint(words)] if mistake else []
        if slip and not could_be_unfinished(slip):
            first, *rest = slip_hints(slip)
            return [first._replace(text=f"{first.text} {words}") if mistake else first, *rest]
        if slip:
            return recognised + slip_hints(slip)[:1]
        return recognised + ([Hint(BY_FLAW[flaw])] if flaw in BY_FLAW else [])

    def offer(self, rule: Rule | None, bodies: list[str | None]) -> list[Hint]:
        if body := self.offers.first_new(bodies):
            test = self.offers.whole_test(rule.says if rule else "an unusual case", body)
            return [Hint(f"Add this test at the end of {self.offers.file}:", test)]
        return []
