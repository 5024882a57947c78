"""Looking at a check as a learner does."""

import ast

import pytest
from rich.cells import cell_len

from katabox.feedback import checker
from katabox.feedback.hints import hints
from katabox.feedback.view import view_of
from katabox.packs import BUILT_IN
from katabox.packs.terms import USUAL_TERMS
from tests.checking import check, key, lesson, run, work_of

IDS = [kata.id for kata in BUILT_IN.katas]


def all_but(usual):
    """Every kata, but only the usual ones in an ordinary run."""
    rare = pytest.mark.exhaustive
    return [pytest.param(kata_id, marks=[] if kata_id in usual else [rare]) for kata_id in IDS]


def seen(kata_id, code=None, tests=None, **others):
    work = work_of(kata_id, code, tests, **others)
    return view_of(lesson(kata_id), check(lesson(kata_id), work), work)


def checked_on(terms, kata, work):
    return run(checker.check(key(kata), work, terms=terms))


def hints_for(kata_id, code=None, tests=None, terms=USUAL_TERMS):
    kata, work = lesson(kata_id), work_of(kata_id, code, tests)
    return run(hints(key(kata), checked_on(terms, kata, work), work))


def words_of(view):
    """Everything that the view shows, as one text."""
    return str(view)


def file_of_tests(kata_id, *assertions):
    names = ", ".join(lesson(kata_id).exercise.names)
    tests = (f"def test_{n}():\n    {line}\n" for n, line in enumerate(assertions, start=1))
    return f"import pytest\nfrom {kata_id} import {names}\n{''.join(tests)}"


def is_a_whole_test(code):
    try:
        last = ast.parse(code).body[-1]
    except (SyntaxError, IndexError):
        return False
    return isinstance(last, ast.FunctionDef) and last.name.startswith("test_")


def assert_fits(screen, rows=22):
    """Of 24 rows, the shell needs two for its prompts."""
    lines = screen.splitlines()
    assert len(lines) <= rows, screen
    assert max(map(cell_len, lines)) <= 60, screen
    assert all(line.isprintable() for line in lines), screen
