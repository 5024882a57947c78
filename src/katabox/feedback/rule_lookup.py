"""Finding the rule that one of a learner's own calls is about."""

import ast
from collections.abc import Collection, Sequence

from katabox.exercise import Rule
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.differences import Difference, difference_in
from katabox.protocol.observations import lines_of

from .report import Problem

WRITING_A_LIST = (ast.List, ast.BinOp, ast.UnaryOp, ast.Constant, ast.Load)
OPERATORS = (ast.operator, ast.unaryop)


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
    key: AnswerKey, call: str, answers: Collection[str | None], rules: Sequence[Rule]
) -> Asking[list[str]]:
    """Return the rules' mistakes that get this call wrong, and with one of these answers."""
    names = [mistake.name for rule in rules for mistake in rule.mistakes]
    yield from key.learn([None, *names], [call])
    if call not in key.observations[None]:  # The reference did not finish it.
        return []
    known = [name for name in names if call in key.observations.get(name, {})]
    found = {name: difference_in(key, call, key.observations[name][call]) for name in known}
    gives = {name: wrong.actual for name, wrong in found.items() if wrong}
    return [name for name, seen in gives.items() if not seen.changed and str(seen) in answers]


def right_test(key: AnswerKey, case: str) -> Asking[str | None]:
    """Return the body of a test that expects what the reference does."""
    yield from key.learn([None], [case])
    if case not in key.observations[None]:
        return None
    expected = key.expected(case)
    body = Difference(lines_of(case), expected, expected[-1]).as_test()
    return body if body != case else None
