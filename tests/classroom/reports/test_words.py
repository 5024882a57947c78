"""Feedback is read by students who have only the page, so it never names a terminal's command."""

import json
import re

import pytest

from katabox.classroom.reports import outputs
from katabox.classroom.reports.pages import as_markup
from katabox.classroom.reports.tables import gradescope_json
from katabox.messages import say
from katabox.packs import BUILT_IN
from tests.checking import TICKET, TICKET_TESTS
from tests.classroom.downloads import graded, planned, ticket, under, zipped
from tests.classroom.pages import Page
from tests.web.test_words import TERMINAL, WORK

STUDENTS = [
    *(ticket(code, tests) for code, tests in WORK),
    ticket(TICKET.replace("    if 10", "    breakpoint()\n    if 10"), TICKET_TESTS),
    ticket("def ticket(a, b, c): return ticket(a, b, c)", TICKET_TESTS),
    ticket("def ticket(a, b, c): return a / 0", TICKET_TESTS),
    ticket("def ticket(a, b, c): raise SystemExit", TICKET_TESTS),
    {"ticket.py": TICKET},
    {"test_ticket.py": TICKET_TESTS},
    {"final.py": TICKET, "ticket (1).py": TICKET + "# Again\n"},
    {"work.zip": zipped(ticket())[:-30]},
    {"essay.docx": "PK"},
    {"fizzbuzz.py": "def fizzbuzz(n): return n"},
    {
        f"{kata.id}/{name}": text
        for kata in BUILT_IN.katas[:3]
        for name, text in kata.start_folder().items()
    },
]


@pytest.mark.slow
def test_no_page_names_a_command():
    files = {"work.zip": zipped(ticket())}
    for number, work in enumerate(STUDENTS):
        files |= under(f"Student {number}/", work)
    results = graded(planned(files))
    written = dict(outputs(results))
    # The same sentences do name commands in their terminal's form.
    named = set(
        re.findall(r"kata try|kata start|kata handin|--katas", written["grades.json"].decode())
    )
    assert named == {"kata try", "kata start", "kata handin", "--katas"}
    pages = {name: Page(page).text for name, page in written.items() if name.endswith(".html")}
    assert len(pages) > len(STUDENTS)
    for row in list(results.rows):
        results.rows = [row]
        told = json.loads(gradescope_json(results))
        pages[row.student.name] = " ".join(each["output"] for each in [told, *told["tests"]])
    assert {name: text for name, text in pages.items() if TERMINAL.search(text)} == {}


def test_code_is_shown_as_code_and_a_students_backticks_are_not():
    message = say("Write `{code}`, not {text}.", code="a < b", text="`<b>`")
    assert as_markup(message) == "Write <code>a &lt; b</code>, not `&lt;b&gt;`."
