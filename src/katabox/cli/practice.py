"""The learner's commands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from katabox.arguments import json_option
from katabox.packs import Kata
from katabox.practice.processes import Workers
from katabox.terminal import harmless, note, print_json, styled

from .completion import complete_kata

# Everything else is imported late, so that it loads while the workers are starting.
if TYPE_CHECKING:
    from katabox.practice.lesson import Lesson
    from katabox.practice.report import Report
    from katabox.practice.workspace import Workspace

kata_argument = click.argument("name", metavar="[ID]", required=False, shell_complete=complete_kata)
no_commit_option = click.option("--no-commit", is_flag=True, help="Do not commit a pass.")
pack_option = click.option(
    "--pack",
    type=click.Path(path_type=Path),
    help="Use this folder's katas, not the built-in ones.",
)


def workspace_here() -> "Workspace":
    from katabox.practice.workspace import open_workspace

    return open_workspace()


@click.command("init", epilog="Example: kata init my-katas")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@pack_option
def init_command(folder: Path, pack: Path | None) -> None:
    """Make a workspace to practise in."""
    from katabox.practice.workspace import create_workspace

    from .rendering import wrapped

    print(wrapped(f"Made the workspace {folder}. {create_workspace(folder, pack)}"))
    print("Next:")
    if folder.resolve() != Path.cwd():
        print(f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}")
    print("  kata start")


@click.command("start", epilog="Example: kata start ticket")
@kata_argument
def start_command(name: str | None) -> None:
    """Start a kata, or with no ID the next one. Never overwrites your work."""
    workspace = workspace_here()
    kata = workspace.pack.find(name) if name else workspace.next_kata()
    if kata is None:
        print("Every kata is started. `kata status` shows which are still to pass.")
        return
    written = workspace.start(kata)
    purposes = {"README.md": "the task", f"{kata.id}.py": "your code"}
    print(f"{'Started' if written else 'Back to'} {kata.id}: {kata.summary}.")
    for file in kata.starting_files():
        purpose = purposes.get(file, "your tests" if file.startswith("test_") else "for your use")
        print(f"  {kata.id}/{file} - {purpose}{'' if file in written else ' (kept as it was)'}")
    if (here := workspace.kata_at(Path.cwd())) and here.id != kata.id:
        print(f"You are in the folder of {here.id}, so first: cd ../{kata.id}")
    print("Next: read the task, add a test of your own, and run `kata check`.")


@click.command("check", epilog="Example: kata check ticket")
@kata_argument
@json_option
@no_commit_option
def check_command(name: str | None, as_json: bool, no_commit: bool) -> int:
    """Check your code and your tests, and commit them if all passes."""
    with Workers() as workers:
        workspace = workspace_here()
        report = check_and_show(workspace, workspace.choose(name), workers, as_json, no_commit)
    return 0 if report.passed else 1


@click.command("watch", epilog="Example: kata watch")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report a line.")
@no_commit_option
def watch_command(as_json: bool, no_commit: bool) -> None:
    """Check a kata whenever you save its files. Ctrl-C stops."""
    from katabox.practice.watching import saved_katas

    workspace = workspace_here()
    if not workspace.started():
        note("Waiting for a kata: run `kata start` in another terminal.")
    saves = saved_katas(workspace, workspace.choose(None) if workspace.started() else None)
    while True:
        with Workers() as workers:
            kata = next(saves)
            if not as_json:
                click.clear()
            check_and_show(workspace, kata, workers, as_json, no_commit)
        if not as_json:
            print("Watching for your next save. Ctrl-C stops.", flush=True)


def checked(workspace: "Workspace", kata: Kata, workers: Workers) -> "tuple[Lesson, Report, bool]":
    """Check and record. The last value is whether the files are still as they were checked."""
    from katabox.practice.checker import check, lesson_of
    from katabox.practice.work import digest, read_work

    workspace.mark_current(kata)
    lesson, work = lesson_of(kata), read_work(workspace.folder(kata))
    report = check(lesson, work, workers)
    workspace.history(kata).record_check(digest(work), report)
    return lesson, report, read_work(workspace.folder(kata)) == work


def check_and_show(
    workspace: "Workspace", kata: Kata, workers: Workers, as_json: bool, no_commit: bool
) -> "Report":
    from katabox.practice.advice import next_step

    from .rendering import report_text

    lesson, report, is_current = checked(workspace, kata, workers)
    step = next_step(lesson, report)
    commit = None
    if report.passed and workspace.commits and not no_commit:
        commit = workspace.commit(kata) if is_current else "Not committed: the files just changed."
    if as_json:
        print_json(report.as_json() | {"next": step and step.advice, "commit": commit})
    else:
        ending = (
            "Stuck? Run `kata hint`." if step else f"{commit or ''} {after_a_pass(workspace, kata)}"
        )
        print(report_text(report, step, ending.strip()), flush=True)
    return report


def after_a_pass(workspace: "Workspace", kata: Kata) -> str:
    return f"Compare with `kata solution {kata.id}`. {what_next(workspace)}"


def what_next(workspace: "Workspace") -> str:
    left = [kata for kata in workspace.pack.katas if not workspace.history(kata).is_passed]
    if unfinished := [kata for kata in left if workspace.folder(kata).exists()]:
        return f"Next: `kata check {max(unfinished, key=workspace.last_touched).id}`."
    return f"Next: `kata start` for {left[0].id}." if left else "You have passed every kata!"


@click.command("hint", epilog="Example: kata hint")
@kata_argument
def hint_command(name: str | None) -> None:
    """Get one more hint for what is failing now."""
    from katabox.practice.advice import hints

    from .rendering import wrapped

    with Workers() as workers:
        workspace = workspace_here()
        kata = workspace.choose(name)
        lesson, report, _ = checked(workspace, kata, workers)
    if not (staged := hints(lesson, report)):
        print(f"{kata.id} passes, so there is nothing to hint at. Run `kata check {kata.id}`.")
        return
    given = min(workspace.history(kata).next_hint_number(staged[0]), len(staged))
    for number, hint in enumerate(staged[:given], start=1):
        words, *code = hint.splitlines()
        print(wrapped(f"Hint {number} of {len(staged)}: {words}", rest="  "))
        for line in code:
            print(styled(f"    {harmless(line)}", "cyan"))


@click.command("status", epilog="Example: kata status")
@json_option
def status_command(as_json: bool) -> None:
    """Show your progress through the katas."""
    workspace = workspace_here()
    rows = {kata.id: progress_of(workspace, kata) for kata in workspace.pack.katas}
    if as_json:
        print_json({"format": 1, "katas": rows})
        return
    width = max(map(len, rows))
    print(styled(f"{'kata':{width}}  {'state':11}  red  green  test-first", bold=True))
    for name, row in rows.items():
        runs = f"{row['red']:3}  {row['green']:5}" if row["state"] != "not started" else ""
        state = styled(f"{row['state']:11}", "green" if row["state"] == "passed" else None)
        first = "yes" if row["test_first"] else "no" if row["state"] == "passed" else ""
        print(f"{name:{width}}  {state}  {runs}  {first}".rstrip())
    passed = sum(row["state"] == "passed" for row in rows.values())
    print(f"\n{passed} of {len(rows)} passed. {what_next(workspace)}")


def progress_of(workspace: "Workspace", kata: Kata) -> dict[str, object]:
    history = workspace.history(kata)
    started = "started" if workspace.folder(kata).is_dir() else "not started"
    return {
        "state": "passed" if history.is_passed else started,
        "red": history.runs.count(False),
        "green": history.runs.count(True),
        "test_first": history.is_test_first,
    }


@click.command("solution", epilog="Example: kata solution ticket")
@kata_argument
@click.option("--force", is_flag=True, help="Show it before you have passed.")
def solution_command(name: str | None, force: bool) -> int:
    """Show the reference solution of a kata that you have passed."""
    from .browse import current_pack

    kata = current_pack().find(name) if name else workspace_here().choose(None)
    if not force and not workspace_here().history(kata).is_passed:
        note(f"Pass {kata.id} first; `kata hint` can help. To see it anyway, add --force.")
        return 1
    sys.stdout.write(kata.text("solution.py"))
    return 0
