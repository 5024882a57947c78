"""The commands that set a workspace up and look at it."""

import sys
from pathlib import Path

import click

from katabox.console.arguments import json_option
from katabox.console.terminal import note, print_json, styled
from katabox.packs import Kata
from katabox.workspace.workspace import Workspace, create_workspace, open_workspace

from .browse import current_pack
from .completion import complete_kata
from .rendering import wrapped

kata_argument = click.argument("name", metavar="[ID]", required=False, shell_complete=complete_kata)
pack_option = click.option(
    "--pack",
    type=click.Path(path_type=Path),
    help="Use this folder's katas, not the built-in ones.",
)


@click.command("init", epilog="Example: kata init my-katas")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@pack_option
def init_command(folder: Path, pack: Path | None) -> None:
    """Make a workspace to practise in."""
    print(wrapped(f"Made the workspace {folder}. {create_workspace(folder, pack)}"))
    print("Next:")
    if folder.resolve() != Path.cwd():
        print(f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}")
    print("  kata start")


@click.command("start", epilog="Example: kata start ticket")
@kata_argument
def start_command(name: str | None) -> None:
    """Start a kata, or with no ID the next one. Never overwrites your work."""
    workspace = open_workspace()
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


@click.command("status", epilog="Example: kata status")
@json_option
def status_command(as_json: bool) -> None:
    """Show your progress through the katas."""
    workspace = open_workspace()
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


def progress_of(workspace: Workspace, kata: Kata) -> dict[str, object]:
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
    kata = current_pack().find(name) if name else open_workspace().choose(None)
    if not force and not open_workspace().history(kata).is_passed:
        note(f"Pass {kata.id} first; `kata hint` can help. To see it anyway, add --force.")
        return 1
    sys.stdout.write(kata.text("solution.py"))
    return 0


def what_next(workspace: Workspace) -> str:
    left = [kata for kata in workspace.pack.katas if not workspace.history(kata).is_passed]
    if unfinished := [kata for kata in left if workspace.folder(kata).exists()]:
        return f"Next: `kata check {max(unfinished, key=workspace.last_touched).id}`."
    return f"Next: `kata start` for {left[0].id}." if left else "You have passed every kata!"
