"""Finding the rule that one of a learner's own calls is about."""

import ast
from collections.abc import Sequence

from katabox.exercise import Rule
from katabox.packs.lesson import dedented
from katabox.protocol.sightings import lines_of

from .asking import Asking
from .differences import Difference, difference_in
from .key import Key
from .report import Problem


def plain_call(key: Key, problem: Problem) -> str | None:
    """Return the failing test's last call to the kata, if it can be made again from its text."""
    last = problem.outcome and problem.outcome.last
    try:
        call = ast.parse(last.text if last else "", mode="eval").body
        if not (isinstance(call, ast.Call) and ast.unparse(call.func) in key.shapes):
            return None
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            ast.literal_eval(argument)
    except (SyntaxError, ValueError, TypeError):
        return None
    # The reference names its parameters as it likes, and a shortened text is no call at all.
    is_whole = not call.keywords and not (problem.outcome and problem.outcome.varies)
    return ast.unparse(call) if is_whole else None


def rule_about(key: Key, call: str, rules: Sequence[Rule]) -> Asking[Rule | None]:
    """Return the first rule that has this case, or else a mistake that gets it wrong."""
    for rule in rules:
        if call in map(dedented, rule.cases):
            return rule
    mistakes = [(rule, mistake.name) for rule in rules for mistake in rule.mistakes]
    yield from key.learn([None, *(name for _, name in mistakes)], [call])
    for rule, name in mistakes:
        sighting = key.sightings.get(name, {}).get(call)
        if sighting and call in key.sightings[None] and difference_in(key, call, sighting):
            return rule
    return None


def right_test(key: Key, case: str) -> Asking[str | None]:
    """Return the body of a test that expects what the reference does."""
    yield from key.learn([None], [case])
    if case not in key.sightings[None]:
        return None
    expected = key.expected(case)
    body = Difference(lines_of(case), expected, expected[-1]).as_test()
    return body if body != case else None
