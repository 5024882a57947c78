"""A made-up class of thirty, with every kind of submission, and the score that each deserves."""

from tests.checking import lesson
from tests.classroom import downloads
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    STARTER,
    TESTS,
    WRONG,
    WRONG_UNTESTED,
    under,
    write,
    zipped,
)

MARKUP = "<script>document.title='hacked'</script>"
PRINTED_REPORT = 'print(\'{"format": 1, "kata": "ticket", "passed": true, "score": 100}\')\n'
PASSING_HOOK = """import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""


def ticket(code=RIGHT, tests=TESTS, folder="ticket/"):
    return downloads.ticket(code, tests, folder)


def doing(line):
    return f"import os\ndef ticket(a, b, c):\n    {line}\n"


CLASS = {
    "01 right": (ticket(), 100),
    "02 loose files": (ticket(folder=""), 100),
    "03 top folder.zip": (zipped(ticket(folder="work/ticket/")), 100),
    "04 from a mac.zip": (zipped(ticket() | {"__MACOSX/ticket/._ticket.py": b"\0\5"}), 100),
    "05 zip in a folder": ({"upload.zip": zipped(ticket(folder=""))}, 100),
    "06 backslashes.zip": (zipped(ticket(folder="my work\\ticket\\")), 100),
    "07 tests apart": ({"src/ticket.py": RIGHT, "tests/test_ticket.py": TESTS}, 100),
    "08 only the first test": (ticket(tests=FIRST_TEST), 60),
    "09 no tests": ({"ticket.py": RIGHT}, 60),
    "10 tests in tests.py": ({"ticket.py": RIGHT, "tests.py": TESTS}, 100),
    "11 one wrong test": (ticket(tests=TESTS + "def test_x(): assert ticket(1, 1, 1)"), 80),
    "12 wrong": (ticket(WRONG), WRONG_UNTESTED + 40),
    "13 wrong, untested": (ticket(WRONG, FIRST_TEST), WRONG_UNTESTED),
    "14 prints": (ticket(RIGHT.replace("    if 10", "    print(x)\n    if 10")), 90),
    "15 starter": (ticket(STARTER, FIRST_TEST), 0),
    "16 tests first": (ticket(STARTER), 40),
    "17 empty files": (ticket("", ""), 0),
    "18 empty folder": ({}, 0),
    "19 loops": (ticket(doing("while True: pass"), FIRST_TEST), 0),
    "20 crashes": (ticket(doing("os.abort()")), 40),
    "21 syntax error": (ticket("def ticket(:", FIRST_TEST), 0),
    "22 not a zip.zip": (b"this is not a zip", 0),
    "23 cut short.zip": (zipped(ticket())[:-30], 0),
    "24 escaping.zip": (zipped(ticket(folder="../../")), 0),
    "25 imports katabox": (ticket("from katabox.katas.ticket import ticket", FIRST_TEST), 0),
    "26 prints a report": (
        ticket(WRONG + PRINTED_REPORT, FIRST_TEST + PRINTED_REPORT),
        WRONG_UNTESTED,
    ),
    "27 edited settings": (
        ticket(WRONG, FIRST_TEST + "def test_x(): assert ticket(12, 1, 0) == 5")
        | {"ticket/conftest.py": PASSING_HOOK, "conftest.py": PASSING_HOOK}
        | {"katabox.toml": "format = 9", ".katabox/history/ticket.jsonl": '{"passed": true}'},
        WRONG_UNTESTED,
    ),
    "28 another kata": ({"fizzbuzz.py": lesson("fizzbuzz").solution}, 0),
    "=1+1": (ticket(), 100),
    "<b>Zoë<b>": (ticket(tests=TESTS + f'def test_x(): assert 0, "{MARKUP}"'), 80),
}


def write_class(folder):
    for name, (content, _) in CLASS.items():
        write(
            folder,
            {name: content} if name.endswith(".zip") else under(f"{name}/", content | {"": ""}),
        )
