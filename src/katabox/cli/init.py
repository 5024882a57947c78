"""`kata init`."""

from collections.abc import Iterator
from pathlib import Path

import click

from katabox.app import workspaces
from katabox.app.workspaces import Addition
from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, wrapped
from katabox.errors import InputError
from katabox.packs import open_pack
from katabox.workspace.git import GitError, commit_settings, commit_setup, quoted
from katabox.workspace.settings import SETTINGS
from katabox.workspace.workspace import Workspace

from .editors import show_check_file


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
@click.option("--mine", is_flag=True, help="Merge that zip although it has another name in it.")
@click.option(
    "--catch",
    metavar="PERCENT",
    type=click.IntRange(1, 100),
    help="How many of the wrong programs your tests must catch. By default, all.",
)
def init_command(
    folder: Path, pack: Path | None, handin: Path | None, mine: bool, catch: int | None
) -> None:
    """Make a workspace to practise in, or add an assignment or a hand-in to one."""
    if pack and handin:
        raise InputError("give --pack or --from, not both: a hand-in brings its own katas")
    if (pack or handin or catch) and (root := workspace_at(folder)):
        add_to(Workspace(root), pack, handin, catch, is_mine=mine)
        show_next(folder, "kata status")
    elif handin:
        workspace, name = workspaces.restore_workspace(folder, handin, catch)
        started = ", ".join(kata.id for kata in workspace.started()) or "no kata yet"
        announce(workspace, f"Made the workspace {folder} with the work of {name}: {started}.")
        show_next(folder, "kata status")
    else:
        workspace = workspaces.create_workspace(folder, open_pack(pack), catch)
        title = f" for {workspace.pack.title}" if workspace.pack.is_assignment else ""
        announce(workspace, f"Made the workspace {folder}{title}.")
        show_next(folder, "kata start")
        print(wrapped("New to tests? Run `kata tutorial` first. It takes about ten minutes."))
        show_check_file(workspace.root)


def workspace_at(folder: Path) -> Path | None:
    return folder.resolve() if (folder / SETTINGS).is_file() else None


def add_to(
    workspace: Workspace, pack: Path | None, file: Path | None, catch: int | None, *, is_mine: bool
) -> None:
    if pack:
        workspaces.refuse_a_bar([given := open_pack(pack)], catch)
        addition = workspaces.add_pack(workspace, given)
        workspace = addition.workspace
        print(*map(wrapped, news_of(addition)), sep="\n")
    elif file:
        addition, handin, merged = workspaces.merge_file(workspace, file, is_mine=is_mine)
        workspace = addition.workspace
        if addition.before is not addition.pack:
            print(*map(wrapped, news_of(addition)), sep="\n")
        print(wrapped(f"Merged the work of {handin.name} on {addition.pack.title}:"))
        for kata in merged:
            print(wrapped(str(kata.text), "  ", "    "))
        if any(kata.outcome in ("added", "theirs") for kata in merged):
            print("If those files are open in your editor, reopen them.")
    if catch:
        workspace = workspaces.set_bar(workspace, catch)
        print(wrapped(f"Outside assignments, your tests must now catch {catch}% to pass."))
    try:
        if workspace.commits:
            commit_settings(workspace)
    except GitError as error:
        print(wrapped(f"The workspace's settings are not committed: {error}."))


def news_of(addition: Addition) -> Iterator[str]:
    workspace, pack, before = addition
    new = [kata for kata in pack.katas if not (before and before.with_id(kata.id))]
    names = ", ".join(map(workspace.name, new))
    if before is None:
        yield f"Added {pack.title}: {names}."
    else:
        yield f"{pack.title} was here already. It is up to date, and your work on it is kept."
        if new:
            yield f"New in it: {names}."
        if gone := [kata.id for kata in before.katas if not pack.with_id(kata.id)]:
            yield f"No longer in it: {', '.join(gone)}. Any work on that stays in its folder."
    for kata in new:
        if pack.is_assignment and (name := workspace.name(kata)) != kata.id:
            yield f"You have another {kata.id} here, so this one is called {name}."
    for kata in addition.with_another_task:
        name, task = workspace.name(kata), workspace.terms(kata, {}).task
        yield f"{name} is now a {task} task. For its files, run `kata again {name}`."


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
