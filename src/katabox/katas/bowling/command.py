import click

from katabox.console.arguments import KataCommand, file_option, input_lines, json_option
from katabox.console.terminal import print_json

from .library import FRAMES, running_totals
from .marks import read_rolls, score_sheet


class BowlingCommand(KataCommand):
    keeps_double_dash = True  # It is a frame of two misses.


@click.command("bowling", cls=BowlingCommand)
@click.argument("balls", nargs=-1)
@file_option
@json_option
def command(balls: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Draw the score sheet for pin counts, or for marks (X / - and digits, a frame at a time)."""
    rolls = read_rolls(" ".join(line for _, line in input_lines(path, balls, "the balls")))
    totals = running_totals(rolls)
    total = totals[-1] if totals else 0
    if as_json:
        print_json(total)
        return
    print(score_sheet(rolls))
    print(f"Score: {total}" if len(totals) == FRAMES else f"Score so far: {total}")
