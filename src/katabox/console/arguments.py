"""What every kata's command shares: its options, and reading the values that people type."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from katabox.console.paths import expanded
from katabox.errors import InputError
from katabox.files.text import STANDARD_INPUT, read_lines
from katabox.packs import BUILT_IN

MOST_DIGITS = 4000
MINUS = "\N{MINUS SIGN}"
INTEGER = re.compile(rf"[-+{MINUS}]?[0-9]+")
GROUPED_INTEGER = re.compile(rf"[-+{MINUS}]?[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+")
OPTION = re.compile(r"--[a-zA-Z][\w-]+(=.*)?|-h", re.DOTALL)
BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def file_or_pipe(ctx: click.Context, param: click.Parameter, typed: str | None) -> str | None:
    """Expand `~`, and leave the rest as text: as a Path, `./-` would be standard input."""
    return str(expanded(typed)) if typed and typed.startswith("~") else typed


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
file_option = click.option(
    "--file",
    "path",
    type=click.Path(readable=False),
    callback=file_or_pipe,
    help="Read a file (- for standard input).",
)


class KataCallingGroup(click.Group):
    """Commands that hand what was typed to a kata.

    A kata knows only the standard library, so it refuses a value with a plain ValueError.
    """

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError:
            raise
        except ValueError as error:
            raise InputError(str(error)) from error


class KataCommand(click.Command):
    """A command whose values may begin with a dash, and whose help ends with its example."""

    keeps_double_dash = False

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, click.Option)]
        takes = {name: 0 if o.is_flag else o.nargs for o in options for name in o.opts}
        named: list[str] = []
        values: list[str] = []
        rest = list(reversed(args))
        while rest:
            word = rest.pop()
            if word == "--" and not self.keeps_double_dash:
                values += reversed(rest)
                break
            if not OPTION.fullmatch(word):
                values.append(word)
                continue
            if takes.get(word) and word in named and not ctx.resilient_parsing:
                raise click.UsageError(f"{word} is given twice", ctx)
            if len(rest) < takes.get(word, 0) and not ctx.resilient_parsing:
                raise click.UsageError(f"{word} needs a value", ctx)
            named += [word, *(rest.pop() for _ in range(min(takes.get(word, 0), len(rest))))]
        return super().parse_args(ctx, [*named, "--", *values] if values else named)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        kata = BUILT_IN.find(str(self.name))
        formatter.write(f"\nExample: kata run {kata.id} {kata.example}\n")


def kata_command(kata_id: str) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(kata_id, cls=KataCommand)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_integer(text: str) -> int:
    """Read one integer, which may be grouped by commas: 1,501."""
    text = text.strip()
    if not (INTEGER.fullmatch(text) or GROUPED_INTEGER.fullmatch(text)):
        raise InputError(f"{quoted(text)} is not a whole number")
    digits = text.replace(",", "").replace(MINUS, "-")
    if len(digits.lstrip("+-")) > MOST_DIGITS:
        raise InputError(f"{quoted(text)} is too long: the limit is {MOST_DIGITS:,} digits")
    return int(digits)


def read_boolean(text: str) -> bool:
    if text.lower() not in BOOLEANS:
        raise InputError(f"{quoted(text)} is not true/false, yes/no or 1/0")
    return BOOLEANS[text.lower()]


def nothing_given(wanted: str) -> click.UsageError:
    return click.UsageError(f"give {wanted} as arguments, with --file, or through a pipe")


def chosen_file(path: str | None, values: Sequence[str], wanted: str) -> str | None:
    """Return the file to read instead of the arguments: the one named, or a pipe."""
    if values and path is not None:
        raise click.UsageError(f"give {wanted} as arguments or with --file, not both")
    if values or path is not None:
        return path
    if sys.stdin.isatty():
        raise nothing_given(wanted)
    return STANDARD_INPUT


def input_lines(path: str | None, values: Sequence[str], wanted: str) -> list[tuple[str, str]]:
    """Return each argument, or each line of the file, after the words that say where it is."""
    if (source := chosen_file(path, values, wanted)) is None:
        return [("", value) for value in values]
    lines = [(f"line {number}: ", line) for number, line in read_lines(source)]
    if path is None and not lines:
        raise nothing_given(wanted)
    return lines


def at(place: str, read: Callable[[str], Any], text: str) -> Any:
    """Read the text, and put its place in front of any complaint."""
    try:
        return read(text)
    except ValueError as error:
        raise InputError(f"{place}{error}") from None
