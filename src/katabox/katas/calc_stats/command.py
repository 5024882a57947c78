from dataclasses import asdict
from fractions import Fraction

import click

from katabox.console.arguments import chosen_file, file_option, json_option, kata_command
from katabox.console.number_lists import integers_in_arguments, integers_in_file
from katabox.console.terminal import print_json

from .library import Stats, calc_stats

MILLION = 1_000_000


@kata_command("calc_stats")
@click.argument("numbers", nargs=-1)
@file_option
@json_option
def command(numbers: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Find the minimum, maximum, count and average of some integers."""
    source = chosen_file(path, numbers, "numbers")
    stats = calc_stats(
        integers_in_arguments(numbers) if source is None else integers_in_file(source)
    )
    if as_json:
        print_json(asdict(stats) | {"average": json_average(stats)})
        return
    print(f"minimum value = {stats.minimum}")
    print(f"maximum value = {stats.maximum}")
    print(f"number of elements in the sequence = {stats.count}")
    print(f"average value = {six_places(Fraction(stats.total, stats.count))}")


def six_places(exact: Fraction) -> str:
    millionths = round(exact * MILLION)
    whole, part = divmod(abs(millionths), MILLION)
    return f"{'-' if millionths < 0 else ''}{whole}.{part:06}"


def json_average(stats: Stats) -> float:
    try:
        return stats.average
    except OverflowError:
        return round(Fraction(stats.total, stats.count))
