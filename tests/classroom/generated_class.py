"""A made-up class of thirty, with every kind of submission, and the score that each deserves."""

import io
import zipfile

from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, lesson

STARTER, FIRST_TEST = lesson("ticket").starter, lesson("ticket").first_test
MARKUP = "<script>document.title='hacked'</script>"
PRINTED_REPORT = 'print(\'{"format": 1, "kata": "ticket", "passed": true, "score": 100}\')\n'
PASSING_HOOK = """import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""


def ticket(code=TICKET, tests=TICKET_TESTS, folder="ticket/"):
    return {f"{folder}ticket.py": code, f"{folder}test_ticket.py": tests}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def doing(line):
    return f"import os\ndef ticket(a, b, c):\n    {line}\n"


# The wrong solution gets 11 of the 13 written cases right: 25 * 11/13 + 10 is 31.2.
CLASS = {
    "01 right": (ticket(), 100),
    "02 loose files": (ticket(folder=""), 100),
    "03 top folder.zip": (zipped(ticket(folder="work/ticket/")), 100),
    "04 from a mac.zip": (zipped(ticket() | {"__MACOSX/ticket/._ticket.py": b"\0\5"}), 100),
    "05 zip in a folder": ({"upload.zip": zipped(ticket(folder=""))}, 100),
    "06 backslashes.zip": (zipped(ticket(folder="my work\\ticket\\")), 100),
    "07 tests apart": ({"src/ticket.py": TICKET, "tests/test_ticket.py": TICKET_TESTS}, 100),
    "08 only the first test": (ticket(tests=FIRST_TEST), 60),
    "09 no tests": ({"ticket.py": TICKET}, 60),
    "10 misses one": (ticket(tests=TICKET_TESTS.partition("def test_big")[0]), 90),
    "11 one wrong test": (ticket(tests=TICKET_TESTS + "def test_x(): assert ticket(1, 1, 1)"), 90),
    "12 wrong": (ticket(WRONG_TICKET), 71),
    "13 wrong, untested": (ticket(WRONG_TICKET, FIRST_TEST), 31),
    "14 prints": (ticket(TICKET.replace("    if 10", "    print(x)\n    if 10")), 90),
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
    "26 prints a report": (ticket(WRONG_TICKET + PRINTED_REPORT, FIRST_TEST + PRINTED_REPORT), 31),
    "27 edited settings": (
        ticket(WRONG_TICKET, FIRST_TEST + "def test_x(): assert ticket(12, 1, 0) == 5")
        | {"ticket/conftest.py": PASSING_HOOK, "conftest.py": PASSING_HOOK}
        | {"katabox.toml": "format = 9", ".katabox/history/ticket.jsonl": '{"passed": true}'},
        31,
    ),
    "28 another kata": ({"fizzbuzz.py": lesson("fizzbuzz").solution}, 0),
    "=1+1": (ticket(), 100),
    "<b>Zoë<b>": (ticket(tests=TICKET_TESTS + f'def test_x(): assert 0, "{MARKUP}"'), 90),
}


def write_submission(path, content):
    if isinstance(content, bytes):
        path.write_bytes(content)
        return
    path.mkdir(parents=True)
    for name, data in content.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data if isinstance(data, bytes) else data.encode())


def write_class(folder):
    folder.mkdir()
    for name, (content, _) in CLASS.items():
        write_submission(folder / name, content)
