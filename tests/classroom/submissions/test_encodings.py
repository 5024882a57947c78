"""One piece of work has one verdict and one score, however it was saved."""

import pytest

from tests.checking import check, lesson
from tests.classroom.downloads import RIGHT, TESTS, notes_of, planned, ticket, totals

SAVED_AS = [
    ("", "utf-8"),
    ("", "cp1252"),
    ("# coding: cp1252\n", "cp1252"),
    ("# coding: mac-roman\n", "mac-roman"),
    ("# coding: cp1252\n", "utf-16"),
    *(("\ufeff", f"utf-{kind}") for kind in ("8", "16-le", "16-be", "32-le")),
    *(("", f"utf-{kind}") for kind in ("16-le", "16-be", "32-le")),
]
# The work fails unless its letters are read as they were written.
OWN_LETTERS = 'assert "Zoë €" == "Zo\\xeb \\u20ac"\n'


def saved(files, start, encoding):
    return {name: f"{start}{text}\n{OWN_LETTERS}".encode(encoding) for name, text in files.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("start", "encoding"), SAVED_AS)
def test_a_check_passes(start, encoding):
    assert check(lesson("ticket"), saved(ticket(), start, encoding)).passed


@pytest.mark.parametrize("module", ["ticket_final", "lösung"])
@pytest.mark.parametrize(("start", "encoding"), SAVED_AS)
def test_renamed_work_is_recognised_and_gets_full_marks(start, encoding, module):
    files = {
        f"ada/{module}.py": RIGHT,
        "ada/tests.py": TESTS.replace("from ticket", f"from {module}"),
    }
    plan = planned(saved(files, start, encoding) | ticket(folder="bo/"))
    assert totals(plan) == {"ada": 100, "bo": 100}
    assert "The import in tests.py was read as one of ticket.py" in notes_of(plan, "ada")
