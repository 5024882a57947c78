import re
from functools import reduce
from math import isinf
from operator import and_
from typing import Any, NamedTuple

import click

from katabox.console.arguments import (
    INTEGER,
    MINUS,
    json_option,
    kata_command,
    quoted,
    read_integer,
)
from katabox.console.terminal import print_json

from .library import FloatRange, Range

RANGE = re.compile(r"\s*([\[(])([^,]+),([^,]+)([\])])\s*")
FLOAT = re.compile(r"[-+]?(?:inf(?:inity)?|nan|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)", re.I | re.A)


class Written(NamedTuple):
    text: str
    start: Any
    stop: Any
    brackets: str


@kata_command("ranges")
@click.argument("ranges", nargs=-1, required=True)
@click.option("--contains", metavar="X", help="Also say whether X is in the intersection.")
@json_option
def command(ranges: tuple[str, ...], contains: str | None, as_json: bool) -> None:
    """Intersect ranges. Integer ranges take any brackets; with a float, write [start,stop)."""
    written = [read_range(text) for text in ranges]
    is_integer = all(isinstance(end, int) for w in written for end in (w.start, w.stop))
    common: Any = reduce(and_, map(integer_range if is_integer else float_range, written))
    answer = {} if contains is None else {"contains": read_number(contains) in common}
    if as_json:
        ends = {"start": json_number(common.start), "stop": json_number(common.stop)}
        print_json(ends | {"is_empty": common.is_empty} | answer)
        return
    print(f"{common} (empty)" if common.is_empty else common)
    if answer:
        print(f"contains {contains}: {answer['contains']}")


def read_range(text: str) -> Written:
    if not (parts := RANGE.fullmatch(text)):
        raise ValueError(f"{quoted(text)} is not a range: write it like '[0,10)', in quotes")
    written = Written(text, read_number(parts[2]), read_number(parts[3]), parts[1] + parts[4])
    if not written.start <= written.stop:
        raise ValueError(f"{quoted(text)} needs two numbers, the start at or before the stop")
    return written


def read_number(text: str) -> float:
    text = text.strip().replace(MINUS, "-")
    if INTEGER.fullmatch(text):
        return read_integer(text)
    if not FLOAT.fullmatch(text):
        raise ValueError(f"{quoted(text)} is not a number")
    if isinf(float(text)) and "e" in text.lower():
        raise ValueError(f"{quoted(text)} is too large for a float: write inf for no limit")
    return float(text)


def integer_range(written: Written) -> Range:
    start = written.start + (written.brackets[0] == "(")
    stop = written.stop + (written.brackets[1] == "]")
    return Range(start, max(start, stop))


def float_range(written: Written) -> FloatRange:
    if written.brackets != "[)":
        raise ValueError(f"{quoted(written.text)}: among floats, a range must be [start,stop)")
    return FloatRange(written.start, written.stop)


def json_number(number: float) -> float | str:
    """JSON has no infinity, so that is written as a string."""
    return str(number) if isinstance(number, float) and isinf(number) else number
