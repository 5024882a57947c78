"""`kata init`."""

from pathlib import Path

import click

from katabox.app.practise import create_workspace, restore_workspace
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, wrapped
from katabox.errors import InputError
from katabox.packs import open_pack
from katabox.workspace.git import GitError, commit_setup, quoted
from katabox.workspace.settings import SETTINGS
from katabox.workspace.workspace import Workspace


@click.command("init", epilog="Example: kata init my-katas")
@click.argument("folder", metavar="DIR", type=UserPath(file_okay=False))
@click.option(
    "--pack",
    type=UserPath(),
    help="Use the katas of this assignment file or folder, not the built-in ones.",
)
@click.option(
    "--from", "handin", metavar="FILE", type=UserPath(), help="Go on from a zip of `kata handin`."
)
def init_command(folder: Path, pack: Path | None, handin: Path | None) -> None:
    """Make a workspace to practise in."""
    if pack and handin:
        raise InputError("give --pack or --from, not both: a hand-in brings its own katas")
    if handin:
        workspace, name = restore_workspace(folder, handin)
        started = ", ".join(kata.id for kata in workspace.started()) or "no kata yet"
        announce(workspace, f"Made the workspace {folder} with the work of {name}: {started}.")
        show_next(folder, "kata status")
    else:
        workspace = create_workspace(folder, open_pack(pack))
        title = f" for {workspace.pack.title}" if workspace.pack.is_assignment else ""
        announce(workspace, f"Made the workspace {folder}{title}.")
        show_next(folder, "kata start")
        print(wrapped("New to tests? Run `kata tutorial` first. It takes about ten minutes."))


def announce(workspace: Workspace, made: str) -> None:
    """Start the repository, and say what was made and whether commits will work."""
    about_git = (
        f"It is inside another git repository, so commits are off; {SETTINGS} turns them on."
    )
    remedy = []
    if workspace.commits:
        about_git = "Each kata that passes will be committed to its git repository."
        try:
            commit_setup(workspace)
        except GitError as error:
            remedy = error.remedy
            about_git = (
                f"Checks will work, but commits will not yet: {error}{':' if remedy else '.'}"
            )
    print(wrapped(f"{made} {about_git}"))
    for command in remedy:
        print(f"  {harmless(command)}")


def show_next(folder: Path, command: str) -> None:
    print("Next:")
    if folder.resolve() != Path.cwd():
        print(harmless(f"  cd {quoted(str(folder))}"))
    print(f"  {command}")
