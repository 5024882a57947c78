"""`kata list` and `kata show`."""

import sys

import click

from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, if_showable, print_json, styled, wants_colour
from katabox.packs import BUILT_IN, Kata
from katabox.packs.tasks import statement_of
from katabox.packs.terms import Task
from katabox.workspace.settings import Shelf, current_shelves, workspace_root

from .completion import complete_kata


def show_statement(kata: Kata, task: Task = "write") -> None:
    statement = harmless(statement_of(kata, task))
    if not (wants_colour() and if_showable("•─", "")):
        print(statement, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(statement), width=min(console.width, 100))


@click.command("list", epilog="Example: kata list")
@json_option
def list_command(as_json: bool) -> None:
    """List the katas, easiest first, with what each practises."""
    shelves = current_shelves()
    if as_json:
        keys = ("id", "day", "summary", "practises")
        katas = [kata for shelf in shelves for kata in shelf.pack.katas]
        print_json([{key: getattr(kata, key) for key in keys} for kata in katas])
        return
    for number, shelf in enumerate(shelves):
        show_list(shelf, is_first=not number, is_alone=len(shelves) == 1)


def show_list(shelf: Shelf, *, is_first: bool, is_alone: bool) -> None:
    pack = shelf.pack
    # A script gets one line for each kata and nothing else.
    is_for_a_reader = sys.stdout.isatty()
    if (pack.is_assignment or not is_alone) and is_for_a_reader:
        print("\n" * (not is_first) + styled(harmless(pack.title), bold=True), end="\n\n")
    width = max(len(shelf.folder_of(kata.id)) for kata in pack.katas)
    gap = "\n" + " " * (width + 2) if is_for_a_reader else ". "
    for kata in pack.katas:
        day = f" (day {kata.day})" if kata.day else ""
        name = styled(shelf.folder_of(kata.id).ljust(width), bold=True)
        line = f"{name}  {harmless(kata.summary)}{day}"
        if kata.practises:
            line += gap + styled(harmless(f"Practises: {', '.join(kata.practises)}"), "cyan")
        print(line)


@click.command("show", epilog="Example: kata show bowling")
@click.argument("kata_id", metavar="ID", shell_complete=complete_kata)
def show_command(kata_id: str) -> None:
    """Show a kata's statement."""
    if (root := workspace_root()) is None:
        show_statement(BUILT_IN.find(kata_id))
        return
    from katabox.workspace.workspace import Workspace

    workspace = Workspace(root)
    kata = workspace.named(kata_id)
    show_statement(kata, workspace.terms(kata, workspace.labelled(kata)).task)
