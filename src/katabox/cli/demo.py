"""`kata demo`: every kata's example, really run."""

import shlex

import click

from katabox.console.terminal import styled
from katabox.ladder import word_ladder
from katabox.packs import BUILT_IN

from .run import command_for

LADDER_MOVES = ("COT", "FOT", "DOT", "DOG")


@click.command("demo", epilog="Example: kata demo")
def demo_command() -> None:
    """Take a short tour that runs every kata."""
    for kata in BUILT_IN.katas:
        print(styled(f"# {kata.summary}", "cyan"))
        print(styled(f"$ kata run {kata.id} {kata.example}", bold=True))
        arguments = shlex.split(kata.example)
        if kata.id == "word_ladder":
            play_scripted_game(*arguments)
        else:
            command = command_for(kata)
            with command.make_context(kata.id, arguments) as context:
                command.invoke(context)
        print()
    print("Now write them yourself, tests first: kata init my-katas")


def play_scripted_game(start: str, end: str) -> None:
    moves = iter(LADDER_MOVES)

    def ask(prompt: str) -> str:
        move = next(moves)
        print(prompt + move)
        return move

    word_ladder(start, end, ask=ask)
