"""Ever more telling hints for the step that a learner is on. None of them gives an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from katabox.actions import STATEMENT, TRY
from katabox.errors import InputError
from katabox.exercise import Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.code_verdict import taught_cases
from katabox.judge.differences import Difference, exposures
from katabox.judge.findings import Flaw
from katabox.judge.source.runnable import runnable
from katabox.judge.source.tests_source import TestFiles
from katabox.messages import Message, from_markdown, joined, say
from katabox.packs.lesson import dedented
from katabox.protocol.observations import is_test, lines_of
from katabox.protocol.work import Work

from .lookalikes import (
    alike_on_the_example,
    fails_alike,
    fails_at_the_same_line,
    mistakes_of,
    outcomes_on,
    plain_call,
    rule_with_case,
)
from .next_step import (
    NextStep,
    Task,
    all_passing,
    asked_together,
    broken_cases,
    could_be_unfinished,
    gives_nothing,
    hard_to_see,
    next_step,
    rule_showing,
    wrong_program,
)
from .report import Problem, Report, Slip
from .suggested_tests import BLANK, SuggestedTests, checks, error_expected_by
from .tasks import as_checked
from .topics import key_of, problem_key, topic_of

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
NO_HINTS = say("Your teacher has turned hints off for this kata. Read the report's next step.")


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
    if report.terms.hints == "none":
        raise InputError(NO_HINTS)
    stages = yield from Hinter(key, report, work, step).stages()
    return Hints(topic_of(key.lesson, report, step, stages[0].about), tuple(stages))


def slip_hints(slip: Slip) -> list[Hint]:
    mended = [Hint(say("Write it like this:"), slip.mended)] if slip.mended else []
    about = key_of(slip.kind.name, *(slip.place or ()), slip.source)
    return [Hint(slip.text, slip.source, about), *mended]


def the_real_rule(rule: Rule) -> Message:
    return say("The real rule is: {rule}", rule=from_markdown(rule.says))


def behaves_like(mistake: str) -> Hint:
    return Hint(say("Your code behaves like {it}.", it=wrong_program(mistake)), about=mistake)


class Hinter:
    def __init__(self, key: AnswerKey, report: Report, work: Work, step: NextStep) -> None:
        self.key, self.lesson, self.report, self.step = key, key.lesson, report, step
        self.rules = self.lesson.exercise.rules
        sources = runnable(self.lesson, as_checked(self.lesson, work, report.terms))[0]
        self.files, self.tests = (
            TestFiles(self.lesson, sources),
            SuggestedTests(self.lesson, sources),
        )
        self.problem = step.problem or Problem(Message())
        self.gives_inputs = report.terms.hints == "all"

    def stages(self) -> Asking[list[Hint]]:
        match self.step.task:
            case Task.MEND:
                return (yield from self.for_a_cause())
            case Task.FILL_A_BLANK:
                return self.for_a_blank()
            case Task.MEND_TEST:
                return (yield from self.for_a_wrong_test())
            case Task.MAKE_PASS:
                return (yield from self.for_a_failing_test())
            case Task.TEST_THE_CODE:
                return (yield from self.for_untested_code())
            case Task.TEST_A_MISTAKE:
                return (yield from self.for_missed_mistakes())
            case Task.FIND_THE_BUG:
                return (yield from self.for_a_hidden_bug())

    # Something to mend

    def for_a_cause(self) -> Asking[list[Hint]]:
        problem, code = self.problem, self.report.code
        if problem.slip:
            return slip_hints(problem.slip)
        stages = [Hint(problem.message, self.line(), problem_key(problem))]
        rule, case = next(taught_cases(self.lesson))
        if problem.example:
            words = say("{try_it:capital} shows, line by line, what this does:", try_it=TRY)
            stages += self.with_an_input(words, problem.example)
        elif code.is_broken and self.key.shapes and not (problem.place or is_test(case)):
            words = say("Your code has to work when it is used like this:")
            stages += self.with_an_input(words, case)
        elif not (self.report.tests.judged or problem.place or code.is_broken):
            stages += self.offer(rule, [(yield from right_test(self.key, case))])
        return stages

    def for_a_blank(self) -> list[Hint]:
        how = (
            "Write the name of the error that {statement} calls for in place of `{blank}`."
            if self.line().startswith("with ")
            else "Work out by hand, from {statement}, what this line should give. "
            "Write that in place of `{blank}`. Text needs quotes."
        )
        words = say(how, statement=STATEMENT, blank=BLANK)
        rule = rule_with_case(plain_call(self.key, self.problem), self.rules)
        rules = [self.rule_hint(rule, "This is the rule to use: {rule}")] if rule else []
        return [Hint(words, self.line(), self.line()), *rules]

    def for_a_wrong_test(self) -> Asking[list[Hint]]:
        problem, call = self.problem, plain_call(self.key, self.problem)
        if problem.slip:
            return slip_hints(problem.slip)
        lead = self.report.code.could_run and say("Change the test, not the code.")
        stages = [Hint(joined([lead, problem.message]), about=problem_key(problem))]
        stages += yield from self.misread_rule(call)
        if call and (body := (yield from right_test(self.key, call))):
            words = say(
                "A right test of that call looks like this, once you fill in `{blank}`. "
                "Make {test} agree with it:",
                blank=BLANK,
                test=problem.test,
            )
            stages += self.with_an_input(words, self.tests.with_blanks("the right answer", [body]))
        return stages

    def misread_rule(self, call: str | None) -> Asking[list[Hint]]:
        """Name a rule only where there is a reason to think that it is the one."""
        outcomes = yield from outcomes_on(self.files, self.problem, list(self.lesson.mistakes))
        if alike := [name for name, outcome in outcomes.items() if outcome.passed]:
            # Their code shows what they believe. Failing that, a later rule is more particular.
            rule = self.lesson.rule_of(alike[-1])
            likeliest = (self.report.code.mistake, *mistakes_of([rule]))
            mistake = next(name for name in likeliest if name in alike)
            words = say("Your test expects the answer of {it}. ", it=wrong_program(mistake))
            return [Hint(words + the_real_rule(self.lesson.rule_of(mistake)))]
        known = rule_with_case(call, self.rules)
        return [self.rule_hint(known, "Read this rule again: {rule}")] if known else []

    # Code to write

    def for_a_failing_test(self) -> Asking[list[Hint]]:
        problem, call = self.problem, plain_call(self.key, self.problem)
        unseen = (cause.flaw for cause in hard_to_see(self.report, problem))
        flaw = Flaw.NONE if gives_nothing(problem) else next(unseen, None)
        mistake, rule = yield from self.behind_the_failing_test(call)
        stages = self.causes(behaves_like(mistake) if mistake else None, problem.slip, flaw)
        stages += [rule] if rule else []
        stages = stages or [Hint(problem.message, about=problem_key(problem))]
        stages[0] = stages[0]._replace(text=joined([stages[0].text, TIME_TO_WRITE_CODE]))
        words = say(
            "Write the least code in {file} that makes {test} pass. "
            "{try_it:capital} shows, line by line, what your code does now.",
            file=self.lesson.code_file,
            test=problem.test,
            try_it=TRY,
        )
        return [*stages, Hint(words, (call or self.line()) if self.gives_inputs else "")]

    def behind_the_failing_test(self, call: str | None) -> Asking[tuple[str | None, Hint | None]]:
        """Return the code's mistake, if that is why this test fails, and the broken rule."""
        code, own = self.report.code, self.problem.outcome
        broken = list({rule.says: rule for rule, _ in broken_cases(self.lesson, code)}.values())
        rule = rule_with_case(call, broken)
        names = [code.mistake] if code.mistake else []
        names += [] if rule else [name for name in mistakes_of(broken) if name not in names]
        outcomes = yield from outcomes_on(self.files, self.problem, names)
        alike = [name for name in outcomes if own and fails_alike(own, outcomes[name])]
        near = [name for name in outcomes if own and fails_at_the_same_line(own, outcomes[name])]
        mistake = code.mistake if code.mistake in alike else None
        if mistake or (alike and not rule):
            rule = self.lesson.rule_of(mistake or alike[0])
        if rule:
            return mistake, self.rule_hint(rule)
        if near and not code.is_unwritten:
            about = "Your test checks this rule: {rule}"
            return None, self.rule_hint(self.lesson.rule_of(near[0]), about)
        if broken and (code.is_unwritten or len(broken) == 1):
            first = "The first rule that your code does not follow yet is: {rule}"
            return None, self.rule_hint(broken[0], first)
        is_beyond = code.problems and code.cases_right == code.cases_written
        return None, Hint(BEYOND_THE_RULES) if is_beyond else None

    def causes(self, like: Hint | None, slip: Slip | None, flaw: Flaw | None) -> list[Hint]:
        """The slip or mistake that was recognised, else the kind of failure."""
        recognised = [like] if like else []
        if slip and not could_be_unfinished(slip):
            first, *rest = slip_hints(slip)
            text = joined([first.text, like and like.text])
            return [Hint(text, first.code, key_of(first.about, like and like.about)), *rest]
        if slip:
            return recognised + slip_hints(slip)[:1]
        return recognised + ([Hint(say(BY_FLAW[flaw]), about=flaw.name)] if flaw in BY_FLAW else [])

    # A test to add

    def for_untested_code(self) -> Asking[list[Hint]]:
        code = self.report.code
        shown = code.problems[0]
        like, rule = yield from self.behind_the_example(shown)
        stages = self.causes(like, shown.slip, shown.flaw)
        if rule:
            stages += [self.rule_hint(rule), *self.what_to_try(rule)]
        elif code.cases_right == code.cases_written:
            stages.append(Hint(BEYOND_THE_RULES))
        stages = stages or [Hint(shown.message, about=problem_key(shown))]
        if bodies := (yield from self.tests_of(shown, rule)):
            return stages + self.offer(rule, bodies[:1])
        words = say("It is time to write code. Make this work as {it} says:", it=STATEMENT)
        return stages + self.with_an_input(words, str(shown.example))

    def behind_the_example(self, shown: Problem) -> Asking[tuple[Hint | None, Rule | None]]:
        """Code with two bugs may be most like the mistake that the example does not show."""
        code = self.report.code
        rule = rule_showing(self.lesson, code, shown)
        if code.is_unwritten:
            return None, rule
        names = [*filter(None, [code.mistake]), *mistakes_of([rule] if rule else self.rules)]
        alike = yield from alike_on_the_example(self.key, code, shown, [*dict.fromkeys(names)])
        if code.mistake and code.mistake in alike:
            return behaves_like(code.mistake), self.lesson.rule_of(code.mistake)
        if len(alike) != 1 or shown.actual in ("True", "False"):  # It may be only by chance.
            return None, rule
        words = say("Here your code does the same as {it}.", it=wrong_program(alike[0]))
        return Hint(words, about=alike[0]), self.lesson.rule_of(alike[0])

    def tests_of(self, shown: Problem, rule: Rule | None) -> Asking[list[str | None]]:
        """A case that stops while it sets the scene has nothing to assert yet, so take it whole."""
        wrong, bodies = self.report.code.wrong_cases, [shown.as_test]
        for case in filter(wrong.__contains__, map(dedented, rule.cases if rule else ())):
            body = wrong[case].as_test
            bodies.append(body if checks(body) else (yield from right_test(self.key, case)))
        return [body for body in bodies if checks(body) and not self.tests.is_supplied(body)]

    def for_missed_mistakes(self) -> Asking[list[Hint]]:
        if not self.report.mistakes.missed:
            return [Hint(self.step.advice)]
        asked = asked_together(self.lesson, self.report.mistakes.missed)
        rule = self.lesson.rule_of(asked[0])
        stages = [Hint(joined([all_passing(asked), the_real_rule(rule)])), *self.what_to_try(rule)]
        return stages + self.offer(rule, (yield from tests_catching(self.key, asked)))

    def for_a_hidden_bug(self) -> Asking[list[Hint]]:
        bug = str(self.report.terms.bug)
        rule = self.lesson.rule_of(bug)
        name = say("The code that you were given is {it}.", it=wrong_program(bug))
        named = joined([name, *(hint.text for hint in self.what_to_try(rule))])
        stages = [self.rule_hint(rule, "The bug breaks this rule: {rule}"), Hint(named)]
        return stages + self.offer(rule, (yield from tests_catching(self.key, [bug])))

    # Pieces of hints

    def line(self) -> str:
        return self.files.sources.line_at(self.problem.place)

    def rule_hint(self, rule: Rule, template: str = "{rule}") -> Hint:
        about = key_of("RULE", self.rules.index(rule) + 1)
        return Hint(say(template, rule=from_markdown(rule.says)), about=about)

    def what_to_try(self, rule: Rule) -> list[Hint]:
        """Advice such as "Try an empty list" gives an input as surely as a call does."""
        return self.with_an_input(from_markdown(rule.try_with), "") if rule.try_with else []

    def with_an_input(self, words: Message, code: str) -> list[Hint]:
        return [Hint(words, code)] if self.gives_inputs else []

    def offer(self, rule: Rule | None, bodies: Sequence[str | None]) -> list[Hint]:
        if not (found := [body for body in bodies if body]):
            return []
        words = say(
            "Add this at the end of {file}. Work out from {statement} what goes in place of "
            "each `{blank}`",
            file=self.tests.file,
            statement=STATEMENT,
            blank=BLANK,
        )
        if any(map(error_expected_by, found)):
            words += say(". In `pytest.raises`, it is the name of the error")
        if any("pytest.approx(" in body for body in found):
            words += say(". In `pytest.approx`, do not round: let Python divide, as in `2 / 3`")
        test = self.tests.with_blanks(rule.says if rule else "an unusual case", found)
        return self.with_an_input(words + ":", test)


def tests_catching(key: AnswerKey, mistakes: Sequence[str]) -> Asking[list[str]]:
    """Return the bodies of a few tests that, between them, catch all these mistakes."""
    catches: dict[str, set[str]] = {}
    for mistake in mistakes:
        for difference in (yield from exposures(key, mistake)):
            catches.setdefault(difference.as_test(), set()).add(mistake)
    chosen, left = [], set(mistakes)
    # A body with nothing to assert would not count as a test.
    while useful := [body for body in catches if checks(body) and catches[body] & left]:
        chosen.append(max(useful, key=lambda body: len(catches[body] & left)))
        left -= catches[chosen[-1]]
    return chosen


def right_test(key: AnswerKey, case: str) -> Asking[str | None]:
    """Return the body of a test that expects what the reference does."""
    yield from key.learn([None], [case])
    if case not in key.observations[None]:
        return None
    expected, lesson = key.expected(case), key.lesson if is_test(case) else None
    body = Difference(lines_of(case), expected, expected[-1], lesson).as_test()
    return body if checks(body) else None
