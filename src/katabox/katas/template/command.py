import io
import re
import sys

import click

from katabox.console.arguments import chosen_file, file_option, json_option, kata_command, quoted
from katabox.console.terminal import print_json
from katabox.files.text import read_exactly

from .library import NAME, MissingValueError, evaluate


@kata_command("template")
@click.argument("values", nargs=-1, metavar="[TEMPLATE] [NAME=VALUE]...")
@file_option
@json_option
def command(values: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Fill in the {$name} and ${name} placeholders of a template."""
    piped = path is None and not sys.stdin.isatty() and all(map(is_plain_setting, values))
    source = (
        chosen_file(path, (), "a template") if path is not None or piped or not values else None
    )
    template, settings = (
        (values[0], values[1:]) if source is None else (read_exactly(source), values)
    )
    if piped and not template:
        raise click.UsageError("give a template as an argument, with --file, or through a pipe")
    variables = dict(map(read_setting, settings))
    if len(variables) < len(settings):
        raise ValueError("a variable is given twice")
    try:
        result = evaluate(template, variables)
    except MissingValueError as error:
        raise ValueError(f"{error}: add {error.name}=VALUE") from None
    if as_json:
        print_json(result)
    elif source is None:
        print(result)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # The file's own line ends go out unchanged.
        sys.stdout.write(result)


def is_plain_setting(value: str) -> bool:
    return bool(re.fullmatch(rf"{NAME}=[^$]*", value))


def read_setting(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals or not re.fullmatch(NAME, name):
        raise ValueError(f"{quoted(setting)} is not a variable: write NAME=VALUE")
    return name, value
