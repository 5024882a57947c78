"""Each of the judge's findings in words: about a file, a case, or one test."""

import ast
import re
from contextlib import suppress

from katabox.actions import STATEMENT, TRY, restore_files
from katabox.judge.failure import FailedTest
from katabox.judge.findings import NOT_RUN, Finding, Kind, WrongCase
from katabox.judge.source.sources import last_name
from katabox.judge.source.tests_source import TestFiles
from katabox.messages import Message, code, joined, say
from katabox.packs.lesson import Lesson
from katabox.plural import counted
from katabox.protocol.facts import Cause

from .phrases import at_place, not_written, what_it_did, whole_file
from .report import Problem
from .suggested_tests import is_a_value
from .wrong_cases import problem_in_case

# Each is filled from the finding's facts, and from the values that `sentence` adds.
SENTENCES = {
    Kind.MISSING_FILE: "{file} is missing. {restore:capital} restores it.",
    Kind.MISNAMED_FILE: "{file} is missing. Rename {found}.",
    Kind.MERGE_CONFLICT: "{line} has merge-conflict markers. Keep the version that you want, "
    "and delete the <<<<<<<, ======= and >>>>>>> lines.",
    Kind.NOT_UTF8: "{file} is not saved as UTF-8, so Python cannot read it. "
    "Save it again as UTF-8.",
    Kind.TOO_LARGE: "{file} cannot be read as Python: it is over {megabytes} MB.",
    Kind.TOO_DEEP: "{file} cannot be read as Python: it is nested too deeply.",
    Kind.NOT_PYTHON: "{file} cannot be read as Python: {reason}.",
    Kind.SYNTAX: "{line} has a syntax error: {complaint}",
    Kind.INDENTATION: "{line} has an indentation error: {complaint}",
    Kind.NOT_IMPORTED: "{file} cannot be imported: it {did}{at}.{advice}",
    Kind.NOT_LOADED: "{file} cannot be loaded: it {did}{at}.",
    Kind.PRINTS: "Your code prints{where}. "
    "Use `return` for the answer, and delete the print: {try_it} shows your values.",
    Kind.FORBIDDEN: "{place} uses {name}, which this kata asks you to do without.",
    Kind.IMPORTS_KATABOX: "{place} imports katabox. "
    "Write the kata yourself, and test your own code.",
    Kind.MISSING_NAME: "{file} has no {name}. Define it, with exactly that name.",
    Kind.MISSPELT_NAME: "{file} has {found} but no {name}: did you mean {name}? Rename it.",
    Kind.WRONG_BASE: "{name} must be a kind of {base}: inherit from it.",
    Kind.NOT_CALLABLE: "{name} is not a function or class any more: "
    "is that name used for a variable too?",
    Kind.NO_PARAMETERS: "Add the parameters to {name}: "
    "{statement}'s examples show what it is given.",
    Kind.WRONG_PARAMETERS: "{name} has the wrong number of parameters: "
    "it is given {given} by position, but its parameters are ({parameters}).",
    Kind.WRONG_METHOD: "The method {name} needs the parameters ({parameters}). Is self missing?",
    Kind.LEFTOVER_RAISE: "Delete {place}: the code below that raise never runs.",
    Kind.MISSPELT_IMPORT: "Your tests import {found}, which {file} lacks. Did you mean {name}?",
    Kind.NO_TESTS: "{file} has no tests. A test is a function whose name starts with test_.",
    Kind.KATA_NOT_CALLED: "No test calls your code. Write one that calls `{name}`.",
    Kind.KATA_NOT_IMPORTED: "No test calls your code. "
    "Use `from {module} import {name}`, and call that.",
    Kind.NONE_JUDGED: "None of your tests can be judged. Write one that can.",
    Kind.SLOW_TESTS: "Your tests take too long to check: they are run again for each mistake. "
    "Make them quicker.",
    Kind.SLOW_ON_CODE: "Your tests take too long on your code. "
    "Look for work that it does again and again.",
    Kind.RIGHT_TEST: "{test} is right, and fails on your code{how}",
    Kind.CANNOT_PASS_YET: "{test} cannot pass yet{how} Mend the call, or give your code a default.",
    Kind.OWN_DESIGN_FAILS: "{test} checks {choice}, which {statement} leaves to you, "
    "and fails on your code{how}",
    Kind.UNCLEAR: "{test} fails on your code, and katabox cannot tell which is wrong{how}",
    Kind.ROUNDING: "{test} fails only by rounding{how} "
    "Floats are seldom exact: compare them with `pytest.approx`.",
    Kind.NEEDS_FILE: "{test} needs a file that the check does not have{how}",
    Kind.WRONG_TEST: "{test} {how}",
    Kind.AGAINST_OWN_CODE: "{test} disagrees with the code that gives your kata "
    "its right answers{how}",
    Kind.PINS_ONE_ANSWER: "{test} expects one exact result where several are right{line} "
    "Check what they all share.",
    Kind.FLAKY: "{test} passes only some of the time, even on a correct solution.",
    Kind.OUTSIDE: "{test}{at} calls {call}, which is outside {statement}, so it is not judged.",
    Kind.SKIPPED: "{test}{at} is skipped, or marked as expected to fail, so it is not judged.",
    Kind.STARTS_A_PROGRAM: "{test}{at} starts another program, which a check does not allow, "
    "so it is not judged.",
    Kind.NEEDS_ASYNC: "{test}{at} needs a plugin for async tests, which a check does not run, "
    "so it is not judged.",
    Kind.NEEDS_PLUGIN: "{test}{at} needs `{name}` from the plugin {plugin}, "
    "which a check does not run, so it is not judged.",
    Kind.NEEDS_CONFTEST: "{test}{at} needs {name} of {file}, which a check does not run, "
    "so it is not judged.",
    Kind.OWN_ANSWER: "{test}{at} expects one result where several are right, so it is not judged.",
    Kind.OWN_DESIGN: "{test}{at} checks {choice}, which {statement} leaves to you, "
    "so it is not judged.",
    Kind.UNPROMISED: "{test}{at} checks something that {statement} does not promise, "
    "so it is not judged.",
    Kind.HURRIED: "{test}{at} was stopped early, because another test had hung, "
    "so it is not judged.",
    Kind.GIVEN_UP: "Several tests hung, so some that come after them may not have been run.",
    Kind.NOT_RUN: "{test}{at} did not run on your code, so it is not judged.",
    Kind.UNCOUNTED: "{test}{at} calls {call}, an input that does not count in this kata, "
    "so neither the test nor your code is blamed.",
    Kind.ROUNDED: "{test}{at} compares floats exactly, and right code may round differently, "
    "so it is not judged. Use `pytest.approx`.",
    Kind.WORDING: "{test}{at} fails on an error's wording, which {statement} leaves to you, "
    "so neither the test nor your code is blamed.",
    Kind.FILE_NOT_JUDGED: "{file} is skipped or relies on your own design, so it is not judged.",
    Kind.BACKUP: "{folder} looks like an older copy, so it is not checked.",
    Kind.PASSED_OVER: "pytest does not look in a folder called {folder}, so its tests are not run. "
    "Move them beside your code.",
    Kind.BAD_FILE_NAME: "{file} is not run, since its name has a space or a sign in it. "
    "Rename it or delete it.",
    Kind.DOCTEST: "{place} has a doctest. A check does not run doctests, so it does not count, "
    "whether it passes or fails.",
    Kind.CONFTEST_PARTS: "A check does not run {names} of {file}: "
    "hooks and plugins could change a test's outcome.",
    Kind.SETTINGS_PLUGINS: "A check does not load {names}, which {file} asks for: "
    "plugins could change a test's outcome.",
    Kind.BAD_SETTINGS: "{file} cannot be read, so its settings are not used.",
    Kind.TWIN: "Your `{helper}` can be just as wrong as `{name}`, so comparing the two catches "
    "nothing. Compare the answer with the exact value that you expect.",
    Kind.KATA_NOT_REACHED: "{tests} of yours, such as {test}, never {reach} {names}, "
    "and so cannot catch a mistake in it.{would}",
    Kind.LOOSE_TEST: "{test} passes even when {names} gives it a wrong answer. "
    "Compare the answer with the exact value that you expect.",
    Kind.EASY_INPUTS: "Your tests catch no wrong program yet, because each of them happens "
    "to be right for the inputs that you use.",
}
# For a verdict's line, or to stand before a slip that says the rest.
IN_BRIEF = {
    Kind.PRINTS: "Your code prints{where}",
    Kind.IMPORTS_KATABOX: "{place} imports katabox",
    Kind.SYNTAX: "{place} has a syntax error.",
    Kind.INDENTATION: "{place} has an indentation error.",
}
CHOICES = {
    "name": "your own `{name}`",
    "attribute": "`{name}`",
    "detail": "a detail",
}
RUNS_BY_ITSELF = say(' Move code that runs by itself under `if __name__ == "__main__":`.')
BARE_OBJECT = re.compile(r"<(?:\w+\.)*(\w+) object>")  # Python's own way to show an object.
NEVER_EQUAL = (
    "The left side is a {left}, and the right side is a {right}, so they are never equal. "
    "Compare a value that you get out of it instead, as {statement}'s examples do."
)
SHARED_OBJECT = (
    "All of the file's tests share `{name}`, so an earlier one may have changed it. "
    "Make a new one inside each test."
)
LONG_CALL = 50
IN_DOUBT = say("The kata's answers are right, so first make sure that the test is.")


def sentence(finding: Finding, **more: object) -> Message:
    kind, facts, place, error_info = finding[:4]
    values: dict[str, object] = {"statement": STATEMENT, "try_it": TRY, "place": place, **facts}
    values |= {"at": at_place(place), "did": error_info and what_it_did(error_info)}
    if "file" in facts:
        values["file"] = whole_file(facts["file"])
    if choice := finding.choice:
        values["choice"] = say(CHOICES[choice.kind], name=choice.name)
    match kind:
        case Kind.MISSING_FILE:
            values["restore"] = restore_files(str(facts["kata"]))
        case Kind.SYNTAX | Kind.INDENTATION:  # Python's own words, which may be a question.
            values["complaint"] = f"{str(facts['reason']).rstrip('.')}.".replace("?.", "?")
        case Kind.NOT_IMPORTED:
            is_an_error = error_info and error_info.cause in (Cause.ERROR, Cause.UNWRITTEN)
            values["advice"] = "" if is_an_error else RUNS_BY_ITSELF
        case Kind.PRINTS:
            values["where"] = Message(" at ", place) if place else ""
    return say(SENTENCES[kind], **values, **more)


def problem_of(finding: Finding, **more: object) -> Problem:
    return Problem(
        sentence(finding, **more),
        fault=finding.fault,
        place=finding.place,
        error_info=finding.error_info,
        kind=finding.kind,
        about=tuple(map(str, finding.facts.values())),
    )


def in_brief(problem: Problem) -> Message:
    if problem.kind not in IN_BRIEF:
        return problem.message
    where = Message(" at ", problem.place) if problem.place else ""
    return say(IN_BRIEF[problem.kind], place=problem.place, where=where)


def why_so_few(finding: Finding, lesson: Lesson) -> Message:
    every = lesson.exercise.names
    called = [name for name in every if not name.endswith(("Error", "Exception"))] or every
    count = int(str(finding.facts.get("count", 0)))
    # A test's lines, as one line.
    example = "; ".join(str(finding.facts.get("example") or "").splitlines())
    return sentence(
        finding,
        names=joined(map(code, called), " or "),
        tests=counted(count, "test"),
        reach="reaches" if count == 1 else "reach",
        would=example and say(" This one would: `{test}`", test=example.replace(":;     ", ": ")),
    )


def problem_in_code(found: Finding | WrongCase) -> Problem:
    if isinstance(found, Finding):
        return problem_of(found)
    return problem_in_case(found)


def problem_in_tests(finding: Finding, files: TestFiles) -> Problem:
    if finding.outcome is None:
        return problem_of(finding)
    failed = FailedTest(finding.outcome, files)
    if finding.kind is Kind.WRONG_TEST:
        how = on_the_reference(failed)
    elif finding.outcome is NOT_RUN:
        how = say(". It cannot run until {file} is mended.", file=files.lesson.code_file)
    else:
        how = joined([failing_line(failed), what_happened(failed)])
    is_open = finding.is_in_doubt and finding.kind is Kind.OWN_DESIGN_FAILS
    problem = problem_of(finding, how=how, line=failing_line(failed))
    return problem._replace(
        message=joined([problem.message, is_open and IN_DOUBT]),
        test=str(finding.facts["test"]),
        test_id=finding.test_id,
        outcome=finding.outcome,
        is_in_doubt=finding.is_in_doubt,
    )


def on_the_reference(failed: FailedTest) -> Message:
    """Return what is wrong with the test, as words that can follow its name."""
    fault = say("contradicts {statement}", statement=STATEMENT)
    is_asked = failed.outcome.calls or failed.outcome.shared_calls
    if failed.is_the_katas_error or (failed.error_info.cause is Cause.ASSERTION and is_asked):
        fact = what_should_happen(failed)
    elif failed.error_info.cause in (Cause.FLOOD, Cause.MEMORY):
        fault, fact = say("goes past a limit of the check"), what_happened(failed)
    else:
        fault, fact = say("fails even on a correct solution"), what_happened(failed)
    guess = failed.attribute_meant and say("Did you mean {name}?", name=failed.attribute_meant)
    if key := failed.attribute_as_key:
        guess = say("Write `.{key}`, with a dot instead of the square brackets.", key=key)
    if name := failed.shared_object:
        guess = say(SHARED_OBJECT, name=name)
    return joined([fault + failing_line(failed), fact, guess])


def failing_line(failed: FailedTest) -> Message:
    line = failed.files.sources.line_at(failed.place)
    return say("{at}: `{line}`." if line else "{at}.", at=at_place(failed.place), line=line)


def what_happened(failed: FailedTest) -> Message:
    error_info = failed.error_info
    if error_info.cause is Cause.UNWRITTEN:
        return not_written(failed.files.sources, error_info.place)
    if error_info.cause is not Cause.ASSERTION:
        elsewhere = error_info.place if error_info.place != failed.place else None
        return say("It {did}{at}.", did=what_it_did(error_info), at=at_place(elsewhere))
    both = sides(failed)
    answer = last_answer(failed, "{call} gives {answer}", "{call} raises {error}")
    fact = joined([answer, both and (side_asked(failed) or both)], "; ")
    unmet = "The test expects {error}, but no error is raised."
    return joined([fact and say("Here {fact}.", fact=fact), own_words(failed, unmet)])


def what_should_happen(failed: FailedTest) -> Message:
    """Tell what the reference did. The learner's own code may do something else."""
    answer = last_answer(failed, "{call} should give {answer}.", "{call} should raise {error}.")
    if failed.is_the_katas_error:
        reason = failed.error_info.message.rstrip(".")
        return joined([answer, reason and say("The reason: {reason}.", reason=reason)])
    if kinds := failed.comparison.kinds:
        return say(NEVER_EQUAL, left=kinds[0], right=kinds[1], statement=STATEMENT)
    both = sides(failed)
    unmet = "The test expects {error}, but right code raises no error here."
    return joined(
        [answer, both and say("With right code, {fact}.", fact=both), own_words(failed, unmet)]
    )


def own_words(failed: FailedTest, if_unmet: str) -> Message | str:
    """Return the assertion's own message."""
    error_info = failed.error_info
    if error_info.did_not_raise:
        return say(if_unmet, error=error_info.name or "an error")
    return error_info.message and f"({error_info.message})"


def last_answer(failed: FailedTest, giving: str, raising: str) -> Message:
    """Tell the latest call to the kata and what came of it, if any solution would do the same."""
    last = failed.outcome.last
    if last and last.raises:
        return say(raising, call=last.text, error=last.raises)
    if last and last.gives and not BARE_OBJECT.fullmatch(last.gives):
        asked = question_in(failed) if last.gives == failed.comparison.left else None
        # They know `score([0] * 20)` better than the twenty numbers that it was given.
        is_the_call = isinstance(asked, ast.Call) and last.text.startswith(f"{last_name(asked)}(")
        written = ast.unparse(asked) if asked and is_the_call and len(last.text) > LONG_CALL else ""
        return say(giving, call=written or last.text, answer=last.gives)
    return Message()


def sides(failed: FailedTest) -> Message:
    """Tell the two sides of the comparison, unless the line and the last answer show them."""
    operator, left, right, *_ = failed.comparison
    if not operator or failed.outcome.varies:
        return Message()
    line, last = failed.files.sources.line_at(failed.place).replace('"', "'"), failed.outcome.last
    for answer, other in ((left, right), (right, left)):
        if last and last.gives and answer == last.gives and (other is None or other in line):
            return Message()
    if None in (left, right) and (left or right or "") in line:
        return Message()
    on_the_left = left and say("the left side is {value}", value=BARE_OBJECT.sub(r"a \1", left))
    on_the_right = right and say("the right side is {value}", value=BARE_OBJECT.sub(r"a \1", right))
    return joined([on_the_left, on_the_right], " and ")


def side_asked(failed: FailedTest) -> Message | None:
    asked, value = question_in(failed), BARE_OBJECT.sub(r"a \1", failed.comparison.left or "")
    return say("`{it}` is {value}", it=ast.unparse(asked), value=value) if asked and value else None


def question_in(failed: FailedTest) -> ast.expr | None:
    """Return the `len(items)` of `assert len(items) == 2`, whose other side can be read."""
    with suppress(SyntaxError, ValueError, RecursionError):
        match ast.parse(failed.files.sources.line_at(failed.place)).body:
            case [ast.Assert(ast.Compare(asked, [ast.Eq()], [answer]))] if is_a_value(answer):
                return asked
    return None
