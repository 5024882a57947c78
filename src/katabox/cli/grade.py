"""`kata grade`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from katabox.classroom import outputs
from katabox.classroom.grading import Grader
from katabox.classroom.roster import find_students, one_student
from katabox.classroom.scores import read_weights
from katabox.classroom.uploads import Parts
from katabox.console.terminal import note, progress
from katabox.errors import InputError
from katabox.packs import open_pack
from katabox.runners.isolation import NoIsolationError, bubblewrap
from katabox.runners.launching import Launcher, usable_cores

from .workspace import pack_option

RIGHTS = "student code runs with your own rights: it can read, change and send your files"


@click.command("grade", epilog="Example: kata grade submissions --out grades")
@click.argument("submissions", type=click.Path(path_type=Path, exists=True))
@click.option(
    "--out", type=click.Path(path_type=Path, file_okay=False), help="Write the files here."
)
@click.option("--katas", metavar="ID,ID", help="Grade these, not all that were handed in.")
@click.option("--jobs", type=click.IntRange(min=1), help="Checks at a time; at most one a core.")
@click.option("--weights", default="code=50,tests=40,rules=10", show_default=True, help="Of 100.")
@pack_option
@click.option(
    "--gradescope",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Grade SUBMISSIONS as one student, and write Gradescope's results here.",
)
@click.option("--no-isolation", is_flag=True, help="Run student code with your own rights.")
def grade_command(
    submissions: Path, out: Path | None, gradescope: Path | None, **options: Any
) -> None:
    """Grade a folder that holds a folder or a zip for each student."""
    if not (out or gradescope):
        raise click.UsageError("say where the results go, with --out DIR or --gradescope FILE")
    pack, weights = open_pack(options["pack"]), read_weights(options["weights"])
    named = (options["katas"] or "").replace(",", " ").split()
    katas = {kata.id: kata for kata in map(pack.find, named)}
    students = students_in(submissions.resolve(), out, is_one=gradescope is not None)
    folders = [folder.resolve() for folder in (out, gradescope and gradescope.parent) if folder]
    grader = Grader(pack, students, list(katas.values()))
    if not (students and grader.lessons) and not gradescope:
        raise InputError(
            f"no kata's files are in {submissions}: it needs a folder or a zip for each student, "
            f"holding files such as {pack.katas[0].id}.py. Your own katas need --pack"
        )
    (only, *others) = grader.students
    if not (others or gradescope) and any(len(homes) > 1 for homes in only.submitted.values()):
        note(f"warning: {only.name} counts as one student. If it is the class, grade that folder.")
    launcher = isolation([submissions.resolve(), *folders], options["no_isolation"])
    for folder in folders:  # Find out now, not after the whole class, if it cannot be written.
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    with progress("Grading", len(grader.tasks)) as done:
        book = grader.grade(weights, launcher, options["jobs"] or usable_cores(), done)
    files = outputs.grade_files(book, out) if out else {}
    if gradescope:
        files[gradescope] = outputs.gradescope_json(book.students[0])
    outputs.write_together(files)
    for student in book.students:
        for problem in student.problems[:3]:
            note(f"{student.name}: {problem}")
    print(f"Students: {len(book.students)}. Katas: {len(book.lessons)}. Wrote:")
    for path in files:
        print(f"  {path}")


def students_in(submissions: Path, out: Path | None, *, is_one: bool) -> dict[str, Parts]:
    students, strays = (
        (dict([one_student(submissions)]), []) if is_one else find_students(submissions)
    )
    target = out.resolve() if out else None
    if target and target.parent == submissions and target.is_dir() and not any(target.iterdir()):
        students.pop(target.name, None)  # Made for the results, by the teacher or a stopped run.
    paths = [path for parts in students.values() for _, path in parts]
    if target and any(map(target.is_relative_to, paths)):
        raise InputError(f"{out} is in a submission, and those are never changed")
    if strays and students:
        note(f"note: not a folder or a zip, so not graded: {', '.join(strays)}")
    return students


def isolation(private: Sequence[Path], is_waived: bool) -> Launcher | None:
    if is_waived:
        note(f"warning: without isolation, {RIGHTS}.")
        return None
    try:
        return bubblewrap(private)
    except NoIsolationError as error:
        accepting = f"Without isolation, {RIGHTS}: accept that with --no-isolation"
        raise InputError(f"{error}. {accepting}") from None
