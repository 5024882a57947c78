"""`kata list` and `kata show`."""

import sys

import click

from katabox.console.arguments import json_option
from katabox.console.terminal import if_showable, print_json, styled, wants_colour
from katabox.packs import BUILT_IN, Pack
from katabox.workspace.settings import read_settings, workspace_root

from .completion import complete_kata


def current_pack() -> Pack:
    """The workspace's pack when there is one, found without loading the practice loop."""
    root = workspace_root()
    return BUILT_IN if root is None else read_settings(root).pack


@click.command("list", epilog="Example: kata list")
@json_option
def list_command(as_json: bool) -> None:
    """List the katas, easiest first."""
    katas = current_pack().katas
    if as_json:
        print_json([{"id": kata.id, "day": kata.day, "summary": kata.summary} for kata in katas])
        return
    width = max(len(kata.id) for kata in katas)
    for kata in katas:
        day = f" (day {kata.day})" if kata.day else ""
        print(f"{styled(kata.id.ljust(width), bold=True)}  {kata.summary}{day}")


@click.command("show", epilog="Example: kata show bowling")
@click.argument("kata_id", metavar="ID", shell_complete=complete_kata)
def show_command(kata_id: str) -> None:
    """Show a kata's statement."""
    statement = current_pack().find(kata_id).text("statement.md")
    if not (wants_colour() and if_showable("•─", "")):
        sys.stdout.write(statement)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(statement), width=min(console.width, 100))
