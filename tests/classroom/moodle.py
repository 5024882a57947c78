"""Moodle's files, as it writes them."""

import csv
import io

from katabox.classroom.gradebook import read_gradebook

HEADINGS = ["Identifier", "Full name", "Email address", "Status", "Group", "Grade"]
HEADINGS += ["Maximum Grade", "Grade can be changed", "Last modified (grade)", "Feedback comments"]


def row(number, name, status="Submitted for grading", group="", grade="", comment="", most="20.00"):
    about = [f"Participant {number}", name, f"u{number}@example.org", status, group]
    return dict(zip(HEADINGS, [*about, grade, most, "Yes", "-", comment], strict=True))


def worksheet_bytes(*rows, is_blind=False):
    left_out = {"Full name", "Email address"} if is_blind else set()
    left_out |= set() if any(each["Group"] for each in rows) else {"Group"}
    text = io.StringIO()
    writer = csv.DictWriter(text, [h for h in HEADINGS if h not in left_out], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def worksheet(*rows, is_blind=False):
    return read_gradebook(worksheet_bytes(*rows, is_blind=is_blind), "worksheet.csv")


def folder(name, number):
    return f"{name}_{number}_assignsubmission_file/"


def column(content, heading="Grade"):
    return [each[heading] for each in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))]


def warnings(results):
    notes = [*results.notes, *(note for each in results.rows for note in each.student.notes)]
    return " ".join(note.text for note in notes if note.is_doubt)
