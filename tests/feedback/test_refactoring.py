"""Suggestions after a pass: few, and never wrong."""

import pytest

from katabox.feedback.refactoring import suggestions
from katabox.packs import BUILT_IN
from tests.checking import check, lesson, work_of
from tests.feedback.slips.solutions import correct_work

PARTY = "successful_squirrel_party"


def suggested(body, before=""):
    code = f"{before}def {PARTY}(nuts, weekend):\n    " + body.replace("\n", "\n    ")
    return suggestions(lesson(PARTY), work_of(PARTY, code))


@pytest.mark.parametrize(
    ("body", "after"),
    [
        ("return weekend == True", "weekend"),
        ("return False == weekend", "not weekend"),
        ("enough = nuts > 39\nreturn enough is not True", "not enough"),
        ("return weekend and (nuts > 1 or nuts < 0) == True", "(nuts > 1 or nuts < 0)"),
        ("if nuts > 39:\n    return True\nelse:\n    return False", "return nuts > 39"),
        (
            "if nuts > 39 or weekend:\n    return False\nreturn True",
            "return not (nuts > 39 or weekend)",
        ),
        (
            "if weekend:\n    return 1\nelif nuts > 9:\n    return True\nelse:\n    return False",
            "return nuts > 9",
        ),
        (
            "if weekend:\n    pass\nelif nuts > 9:\n    return True\nelse:\n    return False",
            "else: return nuts > 9",
        ),
        ("if nuts % 2:\n    return True\nreturn False", "return bool(nuts % 2)"),
        ("return True if nuts > 39 else False", "nuts > 39"),
        ("most = 60\nreturn weekend", ""),
        ("checked = int(nuts)\nreturn weekend", "int(nuts)"),
        ("return weekend\nraise NotImplementedError", ""),
        ("return nuts - 40 == 0 or nuts - 40 > 0 and (weekend or nuts - 40 < 21)", None),
    ],
)
def test_what_can_be_tidied(body, after):
    (suggestion,) = suggested(body)
    assert suggestion.after == after
    assert suggestion.before.replace("\n    ", "\n") in body


@pytest.mark.parametrize(
    "body",
    [
        "return nuts == True",
        "weekend = nuts\nreturn weekend == True",
        "if weekend:\n    return True\nprint()\nreturn False",
        "if weekend:\n    return 1\nreturn 0",
        "most = 60\nreturn locals()",
        "most = 60\nreturn (lambda: most)()",
        "a = nuts + 1 > 0\nnuts += 1\nreturn a and nuts + 1 > 2 and nuts + 1 > 3",
        "return nuts and 9 // nuts > 1 and 9 // nuts < 5 and 9 // nuts != 3",
        "xs = [nuts]\na = len(xs) > 0\nxs.pop()\nreturn a, len(xs) > 1, len(xs) > 2",
    ],
)
def test_what_only_looks_untidy_is_left_alone(body):
    assert suggested(body) == []


def test_an_import_or_a_function_that_nothing_uses():
    found = suggested(
        "return floor(nuts)", "import os\nfrom math import floor\ndef spare(): pass\n"
    )
    assert [(s.place.line, s.before) for s in found] == [(1, "import os"), (3, "def spare(): pass")]


def test_there_are_three_at_most_and_of_different_kinds():
    body = "a = b = 1\nc = 1\nd = 2\ne = 3\nif weekend == True:\n    return True\nreturn False"
    assert len(found := suggested(body)) == len({suggestion.kind for suggestion in found}) == 3


@pytest.mark.parametrize("kata", BUILT_IN.katas, ids=lambda kata: kata.id)
def test_a_reference_needs_no_tidying(kata):
    assert suggestions(lesson(kata.id), work_of(kata.id)) == []


def test_following_a_suggestion_leaves_a_correct_solution_correct():
    followed = 0
    for name, kata_id, work in correct_work():
        kata = lesson(kata_id)
        code = tidied = work[kata.code_file].decode()
        for suggestion in reversed(suggestions(kata, work)):
            lines = tidied.splitlines(keepends=True)
            start, rest = (
                "".join(part)
                for part in (lines[: suggestion.place.line - 1], lines[suggestion.place.line - 1 :])
            )
            if suggestion.after is not None:
                tidied = start + rest.replace(suggestion.before, suggestion.after, 1)
        if tidied != code:
            followed += 1
            assert check(kata, work | {kata.code_file: tidied.encode()}).code.problems == [], name
    assert followed > 5
