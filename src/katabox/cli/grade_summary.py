"""What `kata grade` tells the terminal."""

from pathlib import Path

from katabox.classroom.filenames import FEEDBACK, REPORT
from katabox.classroom.gradebook import Export
from katabox.classroom.output_folder import Written
from katabox.classroom.plan import Plan
from katabox.classroom.results import Results
from katabox.classroom.submissions.platforms import PLAIN
from katabox.console.terminal import harmless, note

MOST_NOTES_ON_A_STUDENT = 4


def say(line: str) -> None:
    print(harmless(line.replace("\n", " ")), flush=True)


def print_plan(plan: Plan, export: Export | None, *, is_one_student: bool) -> None:
    if not is_one_student:
        name = plan.platform.name
        say(f"Recognised {name}." if plan.platform is PLAIN else f"Recognised a {name} download.")
    katas = ", ".join(lesson.id for lesson in plan.lessons)
    say(f"Students: {len(plan.students)}. Katas: {len(plan.lessons)} ({katas}).")
    if export:
        say(f"Gradebook: {export.platform}, column {export.column!r}, out of {export.points}.")


def print_checks(to_do: int, total: int) -> None:
    if to_do < total:
        say(
            f"Checking {to_do} of {total}: the other {total - to_do} are unchanged since last time."
        )


def print_results(results: Results) -> None:
    """First comes what has no score, then the choices, and last what the teacher must look at."""
    for failure in results.failures:
        note(f"NOT CHECKED, so no score: {failure}")
    if results.failures:
        note("Run the same command again to check only those.")
    for is_doubt, label in ((False, "note"), (True, "warning")):
        for student, _ in results.rows:
            texts = [each.text for each in student.notes if each.is_doubt == is_doubt]
            for text in texts[:MOST_NOTES_ON_A_STUDENT]:
                note(f"{label}: {student.name}: {text}")
            if more := len(texts[MOST_NOTES_ON_A_STUDENT:]):
                note(f"{label}: {student.name}: and {more} more, in {REPORT}.")
        for text in (each.text for each in results.notes if each.is_doubt == is_doubt):
            note(f"{label}: {text}")
    for label, names in (("Late", results.late), ("Handed in nothing", results.missing)):
        if names:
            say(f"{label}: {'; '.join(names)}.")


def print_written(folder: Path, written: Written) -> None:
    files = [name for name in written.names if not name.startswith(f"{FEEDBACK}/")]
    say("Wrote:")
    for name in files:
        say(f"  {folder / name}")
    say(f"  {folder / FEEDBACK} (a page for each student)")
    if written.earlier:
        say(f"The earlier results are in {written.earlier}")
    for old, new in written.held.items():
        instead = f" The new one is {folder / new}" if new else ""
        note(f"warning: {folder / old} is open in another program, and is out of date.{instead}")
