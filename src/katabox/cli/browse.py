"""`kata list` and `kata show`."""

import sys

import click

from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, if_showable, print_json, styled, wants_colour
from katabox.packs import Kata
from katabox.workspace.settings import current_pack

from .completion import complete_kata


def show_statement(kata: Kata) -> None:
    statement = harmless(kata.text("statement.md"))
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
    pack = current_pack()
    if as_json:
        keys = ("id", "day", "summary", "practises")
        print_json([{key: getattr(kata, key) for key in keys} for kata in pack.katas])
        return
    # A script gets one line for each kata and nothing else.
    is_for_a_reader = sys.stdout.isatty()
    if pack.is_assignment and is_for_a_reader:
        print(styled(harmless(pack.title), bold=True), end="\n\n")
    width = max(len(kata.id) for kata in pack.katas)
    gap = "\n" + " " * (width + 2) if is_for_a_reader else ". "
    for kata in pack.katas:
        day = f" (day {kata.day})" if kata.day else ""
        line = f"{styled(kata.id.ljust(width), bold=True)}  {harmless(kata.summary)}{day}"
        if kata.practises:
            line += gap + styled(harmless(f"Practises: {', '.join(kata.practises)}"), "cyan")
        print(line)


@click.command("show", epilog="Example: kata show bowling")
@click.argument("kata_id", metavar="ID", shell_complete=complete_kata)
def show_command(kata_id: str) -> None:
    """Show a kata's statement."""
    show_statement(current_pack().find(kata_id))
