import click

from katabox.console.arguments import json_option, kata_command, read_integer
from katabox.console.terminal import print_json

from .library import savings_goal


@kata_command("savings_goal")
@click.argument("goal")
@click.argument("amounts", nargs=-1)
@json_option
def command(goal: str, amounts: tuple[str, ...], as_json: bool) -> None:
    """Print how many weeks of these AMOUNTS it takes to reach the GOAL."""
    weeks, left_over = savings_goal(read_integer(goal), [*map(read_integer, amounts)])
    if as_json:
        print_json({"weeks": weeks, "left_over": left_over})
    else:
        print(f"Weeks: {weeks}\nLeft over: {left_over}")
