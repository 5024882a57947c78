"""`kata grade`."""

import math
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from katabox.classroom.folders import check_outside, opened_download, without_folder
from katabox.classroom.gradebook import Export, read_gradebook
from katabox.classroom.gradebook.export import MOST_BYTES
from katabox.classroom.grading import Grader
from katabox.classroom.output_folder import OutputFolder
from katabox.classroom.plan import Check, Plan, plan_class, plan_student
from katabox.classroom.reports import outputs
from katabox.classroom.reports.rendering import load_pages
from katabox.classroom.reports.tables import gradescope_json
from katabox.classroom.results import Outcome, results_of
from katabox.classroom.scores import read_weights
from katabox.console.paths import UserPath
from katabox.console.terminal import note, progress
from katabox.errors import InputError
from katabox.feedback.report import Report
from katabox.files.writing import write_whole
from katabox.packs import Pack, open_pack
from katabox.runners.native.isolation import NoIsolationError, as_user, bubblewrap
from katabox.runners.native.launcher import Launcher

from . import grade_summary

RIGHTS = "student code runs with your own rights: it can read, change and send your files"
NOT_ALL_CHECKED = 1


@click.command("grade", epilog="Example: kata grade download.zip --out grades")
@click.argument("submissions", type=UserPath(exists=True))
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
    submissions: Path, out: Path | None, gradescope: Path | None, **options: Any
) -> int:
    """Grade a learning platform's download, zipped or not.

    A folder with a folder or a zip for each student will do too. A second run into the same
    --out checks only what has changed.
    """
    check_options(out=out, gradescope=gradescope, **options)
    pack, weights = open_pack(options["pack"]), read_weights(options["weights"])
    katas = [pack.find(name).id for name in (options["katas"] or "").replace(",", " ").split()]
    export = gradebook_of(options["gradebook"], options["column"], options["points"], pack)
    with opened_download(submissions, is_one_student=bool(gradescope)) as download:
        planner = plan_student if gradescope else plan_class
        plan = planner(without_folder(download, submissions, out), pack, katas)
        check_outside(plan, submissions, out)
        places = submissions, out, gradescope and gradescope.parent, options["pack"]
        private = [place.resolve() for place in places if place]
        launcher = isolation(private, options["run_as"], is_waived=options["no_isolation"])
        folder = OutputFolder(out) if out else None
        if gradescope:
            gradescope.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=gradescope.parent).close()
        grade_summary.print_plan(plan, export, is_one_student=bool(gradescope))
        threading.Thread(
            target=load_pages,
        ).start()  # While the checks run.
        outcomes = outcomes_of(plan, folder, launcher, options["jobs"])
    results = results_of(plan, outcomes, weights, export)
    grade_summary.print_results(results)
    if gradescope:
        write_whole(gradescope, gradescope_json(results, options["points"]))
        print(f"Wrote {gradescope}")
    if folder:
        grade_summary.print_written(folder.path, folder.replace(outputs(results)))
    return NOT_ALL_CHECKED if results.failures else 0


def check_options(points: float | None, **given: object) -> None:
    if not (given["out"] or given["gradescope"]):
        raise click.UsageError("say where the results go, with --out DIR or --gradescope FILE")
    if given["gradebook"] and not given["out"]:
        raise click.UsageError("--gradebook needs --out DIR, where the filled one goes")
    if given["column"] and not given["gradebook"]:
        raise click.UsageError("--column needs --gradebook FILE")
    if points is not None and not (given["gradebook"] or given["gradescope"]):
        raise click.UsageError("--points needs --gradebook FILE or --gradescope FILE")
    if points is not None and not (math.isfinite(points) and 0 < points <= 1_000_000):
        raise click.UsageError("--points must be above 0, and at most a million")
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


def outcomes_of(
    plan: Plan, folder: OutputFolder | None, launcher: Launcher | None, jobs: int | None
) -> dict[str, Outcome]:
    """Run the checks that the output folder does not have yet, and keep each as it ends."""
    outcomes: dict[str, Outcome] = {}
    batches = plan.batches
    for check in (check for batch in batches for check in batch):
        if folder and (report := folder.report(check.key)):
            outcomes[check.key] = report
    left = [[check for check in batch if check.key not in outcomes] for batch in batches]
    total, to_do = (sum(bool(c.student) for b in some for c in b) for some in (batches, left))
    grade_summary.print_checks(to_do, total)
    done: list[Check] = []
    with progress("Grading", to_do or 1) as show:

        def finished(check: Check, outcome: Outcome) -> None:
            outcomes[check.key] = outcome
            if folder and isinstance(outcome, Report):
                folder.keep(check.key, outcome)
            if check.student:
                done.append(check)
                show(len(done))

        Grader(plan, launcher, finished).run([batch for batch in left if batch], jobs)
    return outcomes
