"""Ways in which a kata that works would still let weak tests pass."""

import ast
from collections import defaultdict

from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.differences import difference_in


def weaknesses(key: AnswerKey) -> Asking[list[str]]:
    rules = key.lesson.exercise.rules
    bare = [rule for rule in rules if not any(mistake.needs_test for mistake in rule.mistakes)]
    found = [f"no test needs to cover the rule {rule.says!r}: give it a mistake" for rule in bare]
    return found + (yield from surviving_constants(key))


def is_one_call(case: str) -> bool:
    (first, *others) = ast.parse(case).body
    call = first.value if isinstance(first, ast.Expr) and not others else None
    return isinstance(call, ast.Call) and isinstance(call.func, ast.Name)


def surviving_constants(key: AnswerKey) -> Asking[list[str]]:
    """Find a function whose every mistake is caught by tests that all expect one answer."""
    mistakes = key.lesson.mistakes_to_catch
    yield from key.learn(mistakes, key.cases)
    calls: dict[tuple[str, str], list[str]] = defaultdict(list)
    for case in key.cases:
        if is_one_call(case) and not (seen := key.expected(case)[0]).raised:
            calls[case.partition("(")[0], seen.text].append(case)

    def is_caught(mistake: str, cases: list[str]) -> bool:
        return any(difference_in(key, case, key.observations[mistake][case]) for case in cases)

    found = []
    for name in key.lesson.exercise.names:
        answers = {answer: cases for (called, answer), cases in calls.items() if called == name}
        others = [case for case in key.cases if f"{name}(" not in case]
        left = [m for m in mistakes if m not in key.faulty and not is_caught(m, others)]
        for answer, cases in answers.items():
            if len(answers) > 1 and all(is_caught(mistake, cases) for mistake in left):
                found.append(
                    f"tests can catch every mistake and still pass on a {name} that always gives "
                    f"{answer}: add a mistake that only another answer exposes"
                )
                break
    return found
