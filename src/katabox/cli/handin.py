"""`kata handin`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from katabox.app.practise import open_practice
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, wrapped
from katabox.errors import InputError
from katabox.workspace.export import Receipts, save_handin
from katabox.workspace.git import GitError, git
from katabox.workspace.handin import MOST_HANDIN_BYTES, file_name
from katabox.workspace.workspace import Workspace

MOST_NAMED = 5


@click.command("handin", epilog='Example: kata handin --name "Ada Lovelace"')
@click.option("--name", help="Your name, as your teacher knows it. It is remembered.")
@click.option("--out", metavar="FILE", type=UserPath(), help="Where to save the zip.")
def handin_command(name: str | None, out: Path | None) -> None:
    """Save your work as one zip, for a teacher or another computer."""
    practice = open_practice()
    workspace = practice.workspace
    practice.require_work()  # Before a name is asked for.
    handin, too_large = practice.hand_in(learners_name(workspace) if name is None else name)
    out = out or workspace.root
    out = out / file_name(handin.name) if out.is_dir() else out
    save_handin(workspace, handin, out)
    print(wrapped(f"Saved the work of {handin.name} in:"))
    print(harmless(f"  {out.resolve()}"))
    rows = {kata.id: standing for kata, standing in practice.status().items()}
    show_names("Passed", [k for k, row in rows.items() if row.state == "passed"])
    show_names("Not passed yet", [k for k, row in rows.items() if row.state == "started"])
    redone = [k for k, row in rows.items() if row.attempt > 1 and row.state != "passed"]
    show_names("Only the latest attempt is graded, not those set aside", redone)
    if workspace.pack.is_assignment:
        show_names("Not started", [k for k, row in rows.items() if row.state == "not started"])
    show_names(f"Left out, to stay under {MOST_HANDIN_BYTES // 1_000_000} MB", too_large)
    nearby = (path for pattern in ("*.py", "*/*.py") for path in workspace.root.glob(pattern))
    names = {path.relative_to(workspace.root).as_posix() for path in nearby}
    loose = sorted(name for name in names - handin.files.keys() if "/." not in f"/{name}")
    show_names("Left out, as not in a kata's folder", loose)
    print(wrapped("Hand that file in, or go on elsewhere with `kata init DIR --from FILE`."))


def learners_name(workspace: Workspace) -> str:
    if remembered := Receipts(workspace.root).last_name():
        return remembered
    guess = ""
    with suppress(GitError):
        guess = git(workspace.root, "config", "user.name").strip()
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(EOFError):
            offer = f" [{harmless(guess)}]" if guess else ""
            guess = input(f"Your name, as your teacher knows it{offer}: ").strip() or guess
    if not guess:
        raise InputError('whose work is this? Run `kata handin --name "Your Name"`')
    return guess


def show_names(label: str, names: list[str]) -> None:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    if names:
        print(wrapped(f"{label}: {', '.join(names[:MOST_NAMED])}{more}.", rest="  "))
