"""`kata run`: a kata's own command, or one made from its function's signature."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from katabox.console.arguments import (
    KataCallingGroup,
    at,
    json_option,
    kata_command,
    read_boolean,
    read_integer,
)
from katabox.console.terminal import print_json
from katabox.errors import InputError
from katabox.packs import BUILT_IN, Kata

READERS: dict[type, Callable[[str], object]] = {int: read_integer, bool: read_boolean, str: str}


class KataGroup(KataCallingGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [kata.id for kata in BUILT_IN.katas]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            return command_for(BUILT_IN.find(cmd_name))
        except InputError:
            if ctx.resilient_parsing:
                return None
            from katabox.workspace.settings import current_pack

            if current_pack() is not BUILT_IN:
                raise InputError("kata run has only the built-in katas, not a pack's") from None
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Katas"):
            formatter.write_dl([(kata.id, kata.summary) for kata in BUILT_IN.katas])


@click.group(
    "run", cls=KataGroup, subcommand_metavar="ID [ARGS]...", epilog="Example: kata run elevenish 22"
)
def run_command() -> None:
    """Run a kata's reference solution."""


def command_for(kata: Kata) -> click.Command:
    command: click.Command
    if (kata.folder / "command.py").exists():
        command = import_module(f"katabox.katas.{kata.id}.command").command
    elif kata.id == "word_ladder":  # The kata is only the rules; its command is the whole game.
        command = import_module("katabox.cli.ladder").play_command
    else:
        command = signature_command(getattr(import_module(f"katabox.katas.{kata.id}"), kata.id))
    return command


def signature_command(function: Callable[..., object]) -> click.Command:
    """Make a command that takes the function's arguments in order, or its one list."""
    parameters = inspect.signature(function).parameters

    def call(as_json: bool, **typed: Any) -> None:
        arguments = [read_argument(parameters[name], typed[name]) for name in parameters]
        (print_json if as_json else print)(function(*arguments))

    call.__doc__ = str(function.__doc__).partition("\n")[0]
    command = kata_command(function.__name__)(json_option(call))
    command.params += [
        click.Argument([name], nargs=1 if parameter.annotation in READERS else -1)
        for name, parameter in parameters.items()
    ]
    return command


def read_argument(parameter: inspect.Parameter, typed: Any) -> object:
    if parameter.annotation in READERS:
        return at(f"{parameter.name}: ", READERS[parameter.annotation], typed)
    from katabox.console.number_lists import integers_in_arguments

    return integers_in_arguments(typed)
