"""The commands that set a workspace up and look at it."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from katabox.console.arguments import json_option
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, note, print_json, wrapped
from katabox.errors import InputError
from katabox.tutorial import TUTORIAL
from katabox.workspace.settings import workspace_root
from katabox.workspace.workspace import Workspace, named, open_workspace

from .browse import current_pack
from .options import kata_argument, pack_option
from .statement import show_statement


@click.command("init", epilog="Example: kata init my-katas")
@click.argument("folder", metavar="DIR", type=UserPath(file_okay=False))
@pack_option
@click.option(
    "--from", "handin", metavar="FILE", type=UserPath(), help="Go on from a zip of `kata handin`."
)
def init_command(folder: Path, pack: Path | None, handin: Path | None) -> None:
    """Make a workspace to practise in."""
    from .founding import found, restore

    if pack and handin:
        raise InputError("give --pack or --from, not both: a hand-in brings its own katas")
    if handin:
        restore(folder, handin)
    else:
        found(folder, pack)


@click.command("start", epilog="Example: kata start ticket")
@kata_argument
def start_command(name: str | None) -> None:
    """Start a kata, or with no ID the next one. Never overwrites your work."""
    workspace = open_workspace()
    kata = named(workspace.pack, name) if name else workspace.next_kata()
    if kata is None:
        print("Every kata is started. `kata status` shows which are still to pass.")
        return
    written = workspace.start(kata)
    show_statement(kata)
    print(f"\n{'Started' if written else 'Back to'} {kata.id}:")
    purposes = {"README.md": "the task", f"{kata.id}.py": "your code"}
    for file in kata.starting_files():
        purpose = purposes.get(file, "your tests" if file.startswith("test_") else "for your use")
        kept = "" if file in written else " (kept as it was)"
        print(harmless(f"  {kata.id}/{file} - {purpose}{kept}"))
    if (here := workspace.kata_at(Path.cwd())) and here.id != kata.id:
        print(wrapped(f"You are in the folder of {here.id}, so first: cd ../{kata.id}"))
    if kata is TUTORIAL:
        print("Next: `kata tutorial`.")
    elif workspace.history(kata).summary().is_passed:
        print(wrapped(f"You have passed it. To do it afresh, run `kata again {kata.id}`."))
    else:
        print(wrapped("Next: add a test of your own, and run `kata check`."))


@click.command("status", epilog="Example: kata status")
@json_option
def status_command(as_json: bool) -> None:
    """Show your progress through the katas."""
    from katabox.workspace.progress import progress_of

    from .progress_table import progress_lines

    workspace = open_workspace()
    rows = {kata.id: progress_of(workspace, kata) for kata in workspace.pack.katas}
    if as_json:
        print_json({"format": 1, "katas": rows})
        return
    passed = sum(row["state"] == "passed" for row in rows.values())
    print(*progress_lines(rows), "", sep="\n")
    print(wrapped(f"{passed} of {len(rows)} passed. {what_next(workspace)}"))


@click.command("solution", epilog="Example: kata solution ticket")
@kata_argument
@click.option("--force", is_flag=True, help="Show it before you have passed.")
def solution_command(name: str | None, force: bool) -> int:
    """Show the reference solution of a kata that you have passed."""
    pack = current_pack()
    kata = named(pack, name) if name else open_workspace().choose(None)
    if not pack.shows_solutions and kata is not TUTORIAL:
        note("This assignment's solutions are sealed: ask your teacher. `kata hint` can help.")
        return 1
    if not force and not open_workspace().history(kata).summary().is_passed:
        note(f"Pass {kata.id} first; `kata hint` can help. To see it anyway, add --force.")
        return 1
    if workspace_root():
        with suppress(OSError):  # The workspace may be read-only.
            open_workspace().history(kata).record_solution_seen()
    sys.stdout.write(kata.text("solution.py"))
    return 0


def what_next(workspace: Workspace) -> str:
    if (kata := workspace.kata_after(None)) is None:
        hand_in = " `kata handin` saves them for your teacher." * workspace.pack.is_assignment
        return f"You have passed every kata!{hand_in}"
    if workspace.folder(kata).exists():
        return f"Next: `kata check {kata.id}`."
    return f"Next: `kata start` for {kata.id}."
