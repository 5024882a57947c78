"""Reading an Interactions report."""

import pytest

from katabox.classroom.submissions.scorm import report_entries

ABOUT = ["Name", "Email address", "Attempt", "Started on", "Last accessed on", "Score"]


def read(headings, cells, score="50"):
    row = ["Ada", "ada@example.org", "2", "1:00 PM", "2:00 PM", score, *cells]
    report = "\t".join([*ABOUT, *headings]) + "\n" + "\t".join(row) + "\n"
    return {entry.path: entry.read() for entry in report_entries(report.encode(), "report.txt")}


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (["Response 0"], ["UEsDBAAAUEsDBA=="]),
        (["Week 0", "Response 0"], ["50", "UEsDBAAAUEsDBA== "]),
        (["Response 0", "Response 1", "Response 2"], ["UEsDBAAA", "UEsDBA==.", "b2xk"]),
        (["Response 0", "Response 1", "Response 2"], ["UEsDBAAA", "UEsDBA==", ""]),
        (
            ["Question 0", "Antwort 0", "Result 0", "Question 1", "Antwort 1", "Result 1"],
            ["work-0", "UEsDBAAA", "", "work-1", "UEsDBA==", ""],
        ),
    ],
)
def test_a_response_is_found_whole_or_in_pieces(headings, cells):
    path = "Ada <ada@example.org>/SCORM attempt 2/response.zip"
    assert read(headings, cells) == {path: b"PK\3\4\0\0PK\3\4"}


@pytest.mark.parametrize(("score", "entries"), [("", 0), ("0", 0), ("-", 0), ("50", 1)])
def test_a_score_without_its_work_is_reported_and_a_mere_visit_is_not(score, entries):
    assert len(read(["Response 0"], [""], score)) == entries
