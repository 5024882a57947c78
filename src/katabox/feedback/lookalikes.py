"""The kata's rules and mistakes that bear on one failure, so that a hint is about that one."""

import ast
from collections.abc import Iterable, Sequence

from katabox.exercise import Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, ask_all
from katabox.judge.differences import difference_in
from katabox.judge.findings import Flaw
from katabox.judge.rounds import Round, Rounds
from katabox.judge.source.tests_source import TestFiles
from katabox.protocol.facts import Outcome
from katabox.protocol.observations import Seen, is_test

from .next_step import case_showing
from .report import CodeVerdict, Problem

WRITING_A_LIST = (ast.List, ast.BinOp, ast.UnaryOp, ast.Constant, ast.Load)
OPERATORS = (ast.operator, ast.unaryop)


def mistakes_of(rules: Iterable[Rule]) -> list[str]:
    return [mistake.name for rule in rules for mistake in rule.mistakes]


def alike_on_the_example(
    key: AnswerKey, code: CodeVerdict, shown: Problem, names: Sequence[str]
) -> Asking[list[str]]:
    """Return those of the mistakes that go wrong on the code's example just as the code does."""
    if shown.flaw is Flaw.STATE:  # It does not go wrong by itself, so it cannot be compared.
        return [name for name in names if name == code.mistake]
    case = case_showing(key.lesson, code, shown) or str(shown.example)
    yield from key.learn([None, *names], [case])
    if case not in key.observations[None]:  # The reference did not finish it.
        return []
    known = [name for name in names if case in key.observations.get(name, {})]
    found = {name: difference_in(key, case, key.observations[name][case]) for name in known}
    # The code is like its own mistake nearly everywhere, so that one need only go wrong here.
    return [
        name
        for name, each in found.items()
        if each and (name == code.mistake or does_the_same(each.actual, shown))
    ]


def does_the_same(actual: Seen, shown: Problem) -> bool:
    if actual.changed or shown.flaw is Flaw.CHANGED:
        return bool(actual.changed) and shown.flaw is Flaw.CHANGED
    if shown.flaw is Flaw.TEST:  # Any failure of a teacher's test is an AssertionError.
        mine, theirs = shown.error_info, actual.error_info
        return bool(mine and theirs and mine[:3] == theirs[:3])
    if actual.raised and shown.error_info:
        return shown.error_info.error in actual.raised
    return str(actual) == shown.actual


def outcomes_on(
    files: TestFiles, test: Problem, names: Sequence[str]
) -> Asking[dict[str, Outcome]]:
    """Return how one of the learner's tests fares on each of these mistakes."""
    transcripts = yield from ask_all(list(map(Rounds(files).looking_at, names)))
    outcomes = (Round(transcript).outcomes.get(str(test.test_id)) for transcript in transcripts)
    return {name: outcome for name, outcome in zip(names, outcomes, strict=True) if outcome}


def fails_at_the_same_line(one: Outcome, other: Outcome) -> bool:
    mine, theirs = one.error_info, other.error_info
    return bool(mine and theirs and mine.test_place == theirs.test_place)


def fails_alike(one: Outcome, other: Outcome) -> bool:
    return fails_at_the_same_line(one, other) and one.last == other.last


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
    return ast.unparse(call) if ast.unparse(call.func) in key.lesson.exercise.names else None


def rule_with_case(call: str | None, rules: Sequence[Rule]) -> Rule | None:
    return next((rule for rule in rules if call and call in map(written_out, rule.cases)), None)


def written_out(case: str) -> str:
    """Return a kata's own case as a test's call is logged: `f([0] * 2)` as `f([0, 0])`."""
    if "\n" in case.strip() or is_test(case):
        return case
    match ast.parse(case.strip()).body:
        case [ast.Expr(ast.Call(ast.Name(name), [argument], []))] if all(
            isinstance(node, WRITING_A_LIST + OPERATORS) for node in ast.walk(argument)
        ):
            return f"{name}({eval(ast.unparse(argument))!r})"
        case statements:
            return "".join(map(ast.unparse, statements))
