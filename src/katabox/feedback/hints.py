"""Ever more telling hints for the step that a learner is on."""

import ast
from collections.abc import Collection, Sequence
from typing import NamedTuple

from katabox.actions import TRY
from katabox.exercise import Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.code_verdict import taught_cases
from katabox.judge.differences import Difference, difference_in, exposures
from katabox.judge.findings import Flaw
from katabox.messages import Message, from_markdown, joined, say
from katabox.packs.lesson import dedented
from katabox.protocol.observations import lines_of
from katabox.protocol.work import Work

from .next_step import (
    NextStep,
    Task,
    broken_cases,
    could_be_unfinished,
    next_step,
    rule_showing,
    wrong_program,
)
from .report import Problem, Report, Slip
from .suggested_tests import SuggestedTests, checks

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
BEYOND_THE_RULES = say(
    "Your code gets the usual cases right. Look in it for a special case, or a fixed size, "
    "that the task does not have."
)
TIME_TO_WRITE_CODE = say("You have the test, so it is time to write code.")
WRITING_A_LIST = (ast.List, ast.BinOp, ast.UnaryOp, ast.Constant, ast.Load)
OPERATORS = (ast.operator, ast.unaryop)


class Hint(NamedTuple):
    text: Message
    code: str = ""
    about: str = ""  # The facts that it rests on. The first hint's are part of the topic.


class Hints(NamedTuple):
    topic: str  # The same while the learner is stuck on one thing, so that hints can be counted.
    stages: tuple[Hint, ...]


def hints(key: AnswerKey, report: Report, work: Work) -> Asking[Hints]:
    """Go from the cause to the rule, and from the rule to a test or to the code to write."""
    step = next_step(key.lesson, report)
    if step is None:
        return Hints("", ())
    stages = yield from Hinter(key, report, work, step).stages()
    subject = step.problem and (step.problem.test or step.problem.example)
    return Hints(key_of(step.task.name, subject, stages[0].about), tuple(stages))


def key_of(*facts: object) -> str:
    return "|".join(str(fact) for fact in facts if fact)


def problem_key(problem: Problem) -> str:
    """A test that is changed, and is then wrong in another way, is a new topic."""
    error, outcome, place = problem.error_info, problem.outcome, problem.place
    return key_of(
        problem.kind and problem.kind.name,
        problem.flaw and problem.flaw.name,
        *problem.about,
        *(place or ()),
        *((error.cause.name, error.error, error.name) if error else ()),
        *(outcome.last or () if outcome else ()),
        *(outcome.comparison[:3] if outcome and outcome.comparison else ()),
    )


def slip_hints(slip: Slip) -> list[Hint]:
    mended = [Hint(say("Write it like this:"), slip.mended)] if slip.mended else []
    about = key_of(slip.kind.name, *(slip.place or ()), slip.source)
    return [Hint(slip.text, slip.source, about), *mended]


def the_real_rule(rule: Rule) -> Message:
    return say("The real rule is: {rule}", rule=from_markdown(rule.says))


class Hinter:
    def __init__(self, key: AnswerKey, report: Report, work: Work, step: NextStep) -> None:
        self.key, self.lesson, self.report, self.step = key, key.lesson, report, step
        self.tests = SuggestedTests(self.lesson, work)
        self.problem = step.problem or Problem(Message())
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
        line = self.tests.sources.line_at(problem.place)
        stages = [Hint(problem.message, line, problem_key(problem))]
        rule, case = next(taught_cases(self.lesson))
        if problem.example:
            words = say("{try_it:capital} shows, line by line, what this does:", try_it=TRY)
            stages.append(Hint(words, problem.example))
        elif self.report.code.is_broken and self.key.shapes and not problem.place:
            stages.append(Hint(say("Your code has to work when it is used like this:"), case))
        elif not (tests.judged or problem.place or self.report.code.is_broken):
            stages += self.offer(rule, [(yield from right_test(self.key, case))])
        return stages

    def for_a_wrong_test(self) -> Asking[list[Hint]]:
        problem = self.problem
        if problem.slip:
            return slip_hints(problem.slip)
        words = say("Change the test, not the code. ") + problem.message
        stages = [Hint(words, about=problem_key(problem))]
        if call := plain_call(self.key, problem):
            stages += yield from self.misread_rule(call)
            body = self.tests.first_new([(yield from right_test(self.key, call))])
            words = say(
                "This test of that call is right. Make {test} agree with it:", test=problem.test
            )
            stages += [Hint(words, self.tests.whole_test("the right answer", body))] if body else []
        return stages

    def misread_rule(self, call: str) -> Asking[list[Hint]]:
        """Name a rule only where there is a reason to think that it is the one."""
        rules, outcome = self.lesson.exercise.rules, self.problem.outcome
        sides = outcome.comparison[1:3] if outcome and outcome.comparison else ()
        if alike := (yield from mistakes_giving(self.key, call, rules, sides)):
            mistake = alike[-1]  # A later rule's mistake is the more particular.
            words = say("Your test expects the answer of {it}. ", it=wrong_program(mistake))
            return [Hint(words + the_real_rule(self.lesson.rule_of(mistake)))]
        rule = rule_with_case(call, rules)
        return [self.rule_hint(rule, "Read this rule again: {rule}")] if rule else []

    def rule_hint(self, rule: Rule, template: str = "{rule}") -> Hint:
        about = key_of("RULE", self.lesson.exercise.rules.index(rule) + 1)
        return Hint(say(template, rule=from_markdown(rule.says)), about=about)

    def unmet_rule(self, call: str | None) -> Asking[Hint]:
        """Say which rule the failing test is about, or else where the code should begin."""
        rules = list({rule.says: rule for rule, _ in self.broken}.values())
        rule = rule_with_case(call, rules) if call else None
        mistake, outcome = self.report.code.mistake, self.problem.outcome
        if call and outcome and (last := outcome.last) and not (rule or mistake):
            alike = yield from mistakes_giving(self.key, call, rules, [last.gives], last.raises)
            mistake = next(iter(alike), None)
        if rule := rule or (self.lesson.rule_of(mistake) if mistake else None):
            return self.rule_hint(rule)
        if rules:
            first = "The first rule that your code does not follow yet is: {rule}"
            return self.rule_hint(rules[0], first)
        if self.report.code.problems:
            return Hint(BEYOND_THE_RULES)
        return Hint(self.problem.message, about=problem_key(self.problem))

    def for_a_failing_test(self) -> Asking[list[Hint]]:
        problem, code = self.problem, self.report.code
        call = plain_call(self.key, problem)
        shown = code.problems[0] if code.problems else problem
        last = problem.outcome and problem.outcome.last
        flaw = Flaw.NONE if last and last.gives == "None" else shown.flaw
        is_elsewhere = flaw is Flaw.NONE and last and last.gives != "None"
        stages = self.causes(problem.slip, None if is_elsewhere else flaw)
        stages.append((yield from self.unmet_rule(call)))
        stages[0] = stages[0]._replace(text=joined([stages[0].text, TIME_TO_WRITE_CODE]))
        words = say(
            "Write the least code in {file} that makes {test} pass. "
            "{try_it:capital} shows, line by line, what your code does now with this:",
            file=self.lesson.code_file,
            test=problem.test,
            try_it=TRY,
        )
        return [*stages, Hint(words, call or self.tests.sources.line_at(problem.place))]

    def for_untested_code(self) -> Asking[list[Hint]]:
        code, mistake = self.report.code, self.report.code.mistake
        shown = code.problems[0]
        rule = rule_showing(self.lesson, code, shown)
        stages = self.causes(shown.slip, shown.flaw)
        if rule is None and mistake:
            rule = self.lesson.rule_of(mistake)
        if rule:
            stages += [self.rule_hint(rule), Hint(from_markdown(rule.try_with))]
        else:
            stages.append(Hint(BEYOND_THE_RULES))
        if offer := self.offer(rule, (yield from self.tests_of(shown, rule))):
            return stages + offer
        words = say("It is time to write code. This must give {answer}:", answer=shown.expected)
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
        first = say("{it:capital}, passes all your tests. ", it=wrong_program(mistake))
        stages = [Hint(first + the_real_rule(rule), about=mistake)]
        stages.append(Hint(from_markdown(rule.try_with)))
        if offer := self.offer(rule, [difference.as_test() for difference in found]):
            return stages + offer
        words = say("You have written a test for this, but it does not count. The notes say why.")
        return [*stages[:1], Hint(words)] if found else stages

    def causes(self, slip: Slip | None, flaw: Flaw | None) -> list[Hint]:
        """The slip or mistake that was recognised, else the kind of failure."""
        mistake = self.report.code.mistake
        recognised = []
        if mistake:
            words = say("Your code behaves like {it}.", it=wrong_program(mistake))
            recognised = [Hint(words, about=mistake)]
        if slip and not could_be_unfinished(slip):
            first, *rest = slip_hints(slip)
            text = joined([first.text, *(hint.text for hint in recognised)])
            return [Hint(text, first.code, key_of(first.about, mistake)), *rest]
        if slip:
            return recognised + slip_hints(slip)[:1]
        return recognised + ([Hint(say(BY_FLAW[flaw]), about=flaw.name)] if flaw in BY_FLAW else [])

    def offer(self, rule: Rule | None, bodies: list[str | None]) -> list[Hint]:
        if body := self.tests.first_new(bodies):
            test = self.tests.whole_test(rule.says if rule else "an unusual case", body)
            return [Hint(say("Add this test at the end of {file}:", file=self.tests.file), test)]
        return []


def plain_call(key: AnswerKey, problem: Problem) -> str | None:
    """Return the failing test's last call to the kata, if it can be made again from its text."""
    outcome = problem.outcome
    if outcome is None or outcome.last is None or outcome.varies or outcome.outside:
        return None
    try:
        call = ast.parse(outcome.last.text, mode="eval").body
        # The reference names its parameters as it likes, so keywords may mean nothing to it.
        if not isinstance(call, ast.Call) or call.keywords:
            return None
        for argument in call.args:
            ast.literal_eval(argument)
    except (SyntaxError, ValueError, TypeError):
        return None
    return ast.unparse(call) if ast.unparse(call.func) in key.shapes else None


def written_out(case: str) -> str:
    """Return a kata's own case as a test's call is logged: `f([0] * 2)` as `f([0, 0])`."""
    match ast.parse(case.strip()).body if "\n" not in case.strip() else []:
        case [ast.Expr(ast.Call(ast.Name(name), [argument], []))] if all(
            isinstance(node, WRITING_A_LIST + OPERATORS) for node in ast.walk(argument)
        ):
            return f"{name}({eval(ast.unparse(argument))!r})"
    return case


def rule_with_case(call: str, rules: Sequence[Rule]) -> Rule | None:
    return next((rule for rule in rules if call in map(written_out, rule.cases)), None)


def mistakes_giving(
    key: AnswerKey,
    call: str,
    rules: Sequence[Rule],
    answers: Collection[str | None],
    error: str | None = None,
) -> Asking[list[str]]:
    """Return the mistakes that get this call wrong: with one of the answers, or the error."""
    names = [mistake.name for rule in rules for mistake in rule.mistakes]
    yield from key.learn([None, *names], [call])
    if call not in key.observations[None]:  # The reference did not finish it.
        return []
    known = [name for name in names if call in key.observations.get(name, {})]
    found = {name: difference_in(key, call, key.observations[name][call]) for name in known}
    seen = {name: each.actual for name, each in found.items() if each and not each.actual.changed}
    return [
        name
        for name, actual in seen.items()
        if (actual.raised[0] == error if actual.raised else actual.text in answers)
    ]


def right_test(key: AnswerKey, case: str) -> Asking[str | None]:
    """Return the body of a test that expects what the reference does."""
    yield from key.learn([None], [case])
    if case not in key.observations[None]:
        return None
    expected = key.expected(case)
    body = Difference(lines_of(case), expected, expected[-1]).as_test()
    return body if body != case else None
