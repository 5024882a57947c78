"""The page's reports are the command's."""

import json

import pytest

from katabox.packs import BUILT_IN
from katabox.web.serialization import packed, unpacked
from katabox.workspace.files import read_work
from tests.checking import LEARNERS, TICKET, TICKET_TESTS, check, lesson, work_of
from tests.web.driving import call


def three_works(kata):
    right = read_work(LEARNERS / kata.id)
    wrong = {"starter": kata.starter, "mistake": kata.source(kata.mistakes_to_catch[0])}
    return {"right": right} | {n: {**right, kata.code_file: c.encode()} for n, c in wrong.items()}


def in_one_pythons_words(report):
    """Python 3.12 reworded this error of `max`."""
    text = json.dumps(report).replace("arg is an empty sequence", "iterable argument is empty")
    return json.loads(text)


def test_the_right_solution_the_starter_and_a_mistake_get_the_same_report_as_natively(engine):
    passes = []
    for kata in (lesson(kata.id) for kata in BUILT_IN.katas):
        for name, work in three_works(kata).items():
            report = call(engine, "checks.report", kata=kata.id, files=work)
            natively = unpacked(*packed(check(kata, work).as_json()))  # In the page's words.
            assert in_one_pythons_words(report) == in_one_pythons_words(natively), (kata.id, name)
            passes.append(report["passed"])
    assert passes == [True, False, False] * len(BUILT_IN.katas)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_the_page_reads_the_encodings_that_editors_save(engine, encoding):
    code = f"# Zoë's café ticket\n{TICKET}".encode(encoding)
    work = {**work_of("ticket", tests=TICKET_TESTS), "ticket.py": code}
    report = call(engine, "checks.report", kata="ticket", files=work)
    assert report == unpacked(*packed(check(lesson("ticket"), work).as_json()))
    assert report["code"]["status"] == "passed"


def test_the_page_keeps_rounds_apart_as_the_command_does(engine):
    untidy = "import os\ndef test_untidy(): os.mkdir('out'); assert ticket(9, 1, 0) == 10"
    work = work_of("ticket", TICKET, False) | {
        "more/__init__.py": b"",
        "more/test_a.py": (TICKET_TESTS + untidy).encode(),
    }
    report = call(engine, "checks.report", kata="ticket", files=work)
    assert (report["passed"], report["light"]) == (True, "green")
