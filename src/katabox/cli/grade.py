"""`kata grade`."""

import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from katabox.app.grade import Grading, MemoryStore, ReportStore
from katabox.classroom.filenames import FEEDBACK, FEEDBACK_ZIP, GRADEBOOK, MARKS, REPORT
from katabox.classroom.folders import check_outside, opened_download, without_folder
from katabox.classroom.gradebook import Export, read_gradebook
from katabox.classroom.gradebook.table import MOST_BYTES
from katabox.classroom.output_folder import OutputFolder, WrittenFiles
from katabox.classroom.plan import Plan, plan_class, plan_student
from katabox.classroom.reports import outputs
from katabox.classroom.reports.pages import load_pages
from katabox.classroom.reports.tables import gradescope_json
from katabox.classroom.results import ClassResults, is_blind, shown_students
from katabox.classroom.scores import Weights, check_points, read_weights
from katabox.classroom.submissions.submission import Note
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, note, progress
from katabox.errors import InputError
from katabox.files.writing import write_whole
from katabox.packs import Pack, open_pack
from katabox.runners.native.isolation import NoIsolationError, as_user, bubblewrap
from katabox.runners.native.launcher import Launcher, usable_cores
from katabox.runners.native.local import Pool

RIGHTS = "student code runs with your own rights: it can read, change and send your files"
NOT_ALL_GRADED = 1
MOST_NOTES_ON_A_STUDENT = 4


@click.command("grade", epilog="Example: kata grade download.zip --out grades")
@click.argument("submissions", type=UserPath(exists=True))
@click.argument("late", metavar="[MORE]...", nargs=-1, type=UserPath(exists=True))
@click.option("--out", type=UserPath(file_okay=False), help="Write the files here.")
@click.option("--katas", metavar="ID,ID", help="Grade these, not all that were worked on.")
@click.option("--pack", type=UserPath(), help="Grade this assignment file, or this pack's katas.")
@click.option(
    "--gradebook",
    type=UserPath(exists=True, dir_okay=False),
    help="The platform's export, to give back with one column filled.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column to fill.")
@click.option("--points", type=float, metavar="N", help="What full marks are worth there.")
@click.option("--keep-grades", is_flag=True, help="Fill only the gradebook's empty cells.")
@click.option(
    "--drop", metavar="INPUT", multiple=True, help="An unfair input, as the report names it."
)
@click.option("--weights", default="code=50,tests=40,rules=10", show_default=True, help="Of 100.")
@click.option("--jobs", type=click.IntRange(min=1), help="Students at a time; at most one a core.")
@click.option(
    "--gradescope",
    type=UserPath(dir_okay=False),
    help="Grade SUBMISSIONS as one student, and write Gradescope's results here.",
)
@click.option("--run-as", metavar="USER", help="As root, run student code as this user.")
@click.option("--no-isolation", is_flag=True, help="Run student code with your own rights.")
def grade_command(
    submissions: Path,
    late: Sequence[Path],
    out: Path | None,
    gradescope: Path | None,
    **options: Any,
) -> int:
    """Grade a learning platform's download, zipped or not.

    A folder with a folder or a zip for each student will do too, and MORE is late work. A second
    run into the same --out checks only what has changed, and keeps what you typed in marks.csv.
    """
    check_options(out=out, gradescope=gradescope, late=late, **options)
    pack, weights = open_pack(options["pack"]), read_weights(options["weights"])
    katas = [pack.find(name).id for name in (options["katas"] or "").replace(",", " ").split()]
    export = gradebook_of(options["gradebook"], options["column"], options["points"], pack)
    with ExitStack() as files:
        download = files.enter_context(
            opened_download(submissions, is_one_student=bool(gradescope))
        )
        download = without_folder(download, submissions, out)
        if gradescope:
            plan = plan_student(download, pack, katas)
        else:
            more = [files.enter_context(opened_download(path)) for path in late]
            names = [row.name for row in export.roster.rows] if export else []
            plan = plan_class(
                download, pack, katas, late=more, class_list=names, dropped=options["drop"]
            )
        grading = Grading(plan)
        for path in (submissions, *late):
            check_outside(plan, path, out)
        places = submissions, *late, out, gradescope and gradescope.parent, options["pack"]
        private = [place.resolve() for place in places if place]
        launcher = isolation(private, options["run_as"], is_waived=options["no_isolation"])
        folder = OutputFolder(out) if out else None
        if folder:
            _ = folder.marks_file().marks  # A file that cannot be read shows before the checks.
        if gradescope:
            gradescope.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=gradescope.parent).close()
        print_plan(grading.plan, export, is_one_student=bool(gradescope))
        threading.Thread(target=load_pages).start()  # While the checks run.
        run_checks(grading, folder or MemoryStore(), launcher, options["jobs"])
    # The marks are read only now, since the teacher may have typed while the checks ran.
    assignment = plan.title or ", ".join(lesson.id for lesson in plan.lessons)
    marks, warnings = (
        folder.marks_for(shown_students(plan, export), assignment) if folder else ([], [])
    )
    choices = choices_of(late, options["drop"], weights, hides_names=is_blind(plan, export))
    warnings += folder.left_off(choices) if folder else []
    results = grading.results(weights, export, marks, keep_grades=options["keep_grades"])
    results.notes += [Note(text, is_doubt=True) for text in warnings]
    print_results(results)
    if gradescope:
        write_whole(gradescope, gradescope_json(results, options["points"]))
        print(f"Wrote {gradescope}")
    if folder:
        print_written(folder.path, folder.replace(outputs(results), choices))
    return NOT_ALL_GRADED if results.failures or any(mark.fault for mark in marks) else 0


def check_options(points: float | None, **given: object) -> None:
    if not (given["out"] or given["gradescope"]):
        raise click.UsageError("say where the results go, with --out DIR or --gradescope FILE")
    if given["gradebook"] and not given["out"]:
        raise click.UsageError("--gradebook needs --out DIR, where the filled one goes")
    if given["gradescope"] and (given["late"] or given["drop"]):
        raise click.UsageError("late work and --drop are for a class, and not for --gradescope")
    if given["keep_grades"] and not given["gradebook"]:
        raise click.UsageError("--keep-grades needs --gradebook FILE")
    if given["column"] and not given["gradebook"]:
        raise click.UsageError("--column needs --gradebook FILE")
    if points is not None and not (given["gradebook"] or given["gradescope"]):
        raise click.UsageError("--points needs --gradebook FILE or --gradescope FILE")
    if points is not None:
        check_points(points)
    if given["run_as"] and given["no_isolation"]:
        raise click.UsageError("give either --run-as or --no-isolation")


def gradebook_of(
    path: Path | None, column: str | None, points: float | None, pack: Pack
) -> Export | None:
    if path is None:
        return None
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    title = pack.title if pack.is_assignment else ""
    return read_gradebook(content, str(path), column=column, points=points, title=title)


def choices_of(
    late: Sequence[Path], dropped: Sequence[str], weights: Weights, *, hides_names: bool
) -> list[str]:
    """What a regrade could leave off by mistake. Late work is often named after its student."""
    names = [f"number {n}" if hides_names else path.name for n, path in enumerate(late, 1)]
    own_weights = ",".join(f"{name}={weight}" for name, weight in weights._asdict().items())
    return [
        *(f"the late work {name}" for name in names),
        *(f"--drop {code}" for code in dropped),
        *[f"--weights {own_weights}"] * (weights != Weights()),
    ]


def isolation(private: Sequence[Path], user: str | None, *, is_waived: bool) -> Launcher | None:
    if is_waived:
        note(f"warning: without isolation, {RIGHTS}.")
        return None
    if user:
        return as_user(user)
    try:
        return bubblewrap(private)
    except NoIsolationError as error:
        opening = "You can also" if sys.platform == "linux" else "On this computer,"
        raise InputError(
            f"{error}. {opening} grade safely in a browser, with `kata web`. "
            f"With --no-isolation, {RIGHTS}"
        ) from None


def run_checks(
    grading: Grading, store: ReportStore, launcher: Launcher | None, jobs: int | None
) -> None:
    grading.resume(store)
    total, kept = grading.total, grading.kept
    if kept:
        tell(f"Checking {total - kept} of {total}: the other {kept} are unchanged since last time.")
    with progress("Grading", total - kept or 1) as show:
        grading.on_progress = lambda: show(grading.done - kept)
        grading.run_in(Pool(launcher), min(jobs or usable_cores(), usable_cores()))


def tell(line: str) -> None:
    print(harmless(line.replace("\n", " ")), flush=True)


def print_plan(plan: Plan, export: Export | None, *, is_one_student: bool) -> None:
    if not is_one_student:
        tell(f"Recognised {plan.recognised}.")
    katas = ", ".join(lesson.id for lesson in plan.lessons)
    tell(f"Students: {len(plan.students)}. Katas: {len(plan.lessons)} ({katas}).")
    if export:
        tell(f"Gradebook: {export.platform}, column {export.column!r}, out of {export.points}.")


def print_results(results: ClassResults) -> None:
    """First comes what has no score, then the choices, and last what the teacher must look at."""
    for failure in results.failures:
        note(f"NOT CHECKED, so no score: {failure.text!s}")
    if results.failures:
        note("Run the same command again to check only those.")
    for is_doubt, label in ((False, "note"), (True, "warning")):
        for student in (row.student for row in results.rows):
            texts = [each.text for each in student.notes if each.is_doubt == is_doubt]
            for text in texts[:MOST_NOTES_ON_A_STUDENT]:
                note(f"{label}: {student.name}: {text!s}")
            if more := len(texts[MOST_NOTES_ON_A_STUDENT:]):
                note(f"{label}: {student.name}: and {more} more, in {REPORT}.")
        for text in (each.text for each in results.notes if each.is_doubt == is_doubt):
            note(f"{label}: {text!s}")
    for each in results.doubtful_inputs:
        note(f"warning: {each.question!s}")
    marked = [row.student.name for row in results.rows if row.is_marked and not row.mark.fault]
    for label, names in (
        ("Your own totals", marked),
        ("Late", results.late),
        ("Handed in nothing", results.missing),
    ):
        if names:
            tell(f"{label}: {'; '.join(names)}.")


def print_written(folder: Path, written: WrittenFiles) -> None:
    files = [name for name in written.names if not name.startswith(f"{FEEDBACK}/")]
    tell("Wrote:")
    for name in files:
        tell(f"  {folder / name}")
    tell(f"  {folder / FEEDBACK} (a page for each student)")
    tell(f"  {folder / MARKS} (yours: type rows, totals and comments, and grade again)")
    if {GRADEBOOK, FEEDBACK_ZIP} <= set(files):
        tell(f"In Moodle, upload {GRADEBOOK} first, and only then {FEEDBACK_ZIP}.")
        tell("To grade again after that, download a fresh worksheet.")
    if written.earlier:
        tell(f"The earlier results are in {written.earlier}")
    for old, new in written.held.items():
        instead = f" The new one is {folder / new}" if new else ""
        note(f"warning: {folder / old} is open in another program, and is out of date.{instead}")
