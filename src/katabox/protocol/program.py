"""Lets a test type into your program and read what it prints. You need not change this file.

    assert run("3", "4") == "7"              # Types 3, then 4.
    assert printed(count_to, 2) == "1\\n2"    # For a function that prints.

Prompts, spaces at the ends of lines and blank lines at the end do not count.
"""

import builtins
import io
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

Words = tuple[str, ...]

SCRIPT = ""
IGNORE: Words = ()  # Any of "case", "punctuation", and "words" to compare only the numbers.

NUMBER = r"(?:(?<![\w.])-)?(?:\d*\.)?\d+(?:e[-+]?\d+)?"


def run(*lines: object) -> "Output":
    """Run the program, typing these lines, and return what it prints."""
    from pathlib import Path
    from runpy import run_path

    # Pytest imports one program.py for all of your katas, so use the one beside the test.
    beside = Path(sys._getframe(1).f_globals.get("__file__", __file__)).with_name("program.py")
    helper = beside if beside.is_file() else Path(__file__)
    settings = run_path(str(helper))
    script = str(helper.with_name(settings["SCRIPT"]))
    return output_of(lambda: run_path(script, run_name="__main__"), lines, settings["IGNORE"])


def printed(function: Callable[..., object], /, *values: object, **named: object) -> "Output":
    """Call a function, and return what it prints."""
    return output_of(lambda: function(*values, **named), None, IGNORE)


class Output(str):
    """Printed text. It equals any text that differs only in what does not count."""

    ignore: Words

    def __new__(cls, text: str, ignore: Words = ()) -> "Output":
        lines = text.replace("\r\n", "\n").split("\n")
        output = super().__new__(cls, "\n".join(line.rstrip() for line in lines).rstrip())
        output.ignore = ignore
        return output

    def essence(self) -> object:
        text = self.casefold() if "case" in self.ignore else str(self)
        if "words" in self.ignore:
            numbers = re.findall(NUMBER, text)
            return [int(n) if n.isdecimal() else float(f"{float(n):.12g}") for n in numbers]
        if "punctuation" in self.ignore:
            return [
                re.findall(rf"{NUMBER}|\w+", line.replace("'", "")) for line in text.split("\n")
            ]
        return text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.essence() == Output(other, self.ignore).essence()

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class TooMuchInputError(EOFError):
    """The program asked for more lines than were typed."""


class TooLittleInputError(Exception):
    """The program ended before it had asked for every line."""


class Keyboard(io.StringIO):
    refusals = 0

    def input(self, prompt: object = "", /) -> str:
        if line := self.readline():
            return line[:-1]
        self.refusals += 1
        if self.refusals > 1:  # It caught the error and asked again, as it would for ever.
            raise SystemExit
        raise TooMuchInputError("the program asks for more lines than were typed")


def output_of(
    start: Callable[[], object],
    lines: Sequence[object] | None,
    ignore: Words,
    new_screen: Callable[[], io.StringIO] = io.StringIO,
) -> Output:
    typed = "".join(f"{line}\n" for line in lines or ())
    keyboard, screen = Keyboard(typed), new_screen()
    usual: Any = sys.stdin, sys.stdout, builtins.input
    sys.stdout = screen
    if lines is not None:
        sys.stdin, builtins.input = keyboard, keyboard.input
    try:
        start()
    except SystemExit:
        if keyboard.refusals > 1:
            raise TooMuchInputError("the program keeps asking for more lines") from None
    finally:
        sys.stdin, sys.stdout, builtins.input = usual
    if not keyboard.closed and keyboard.read().strip():
        raise TooLittleInputError("the program ends without asking for every line that was typed")
    return Output(screen.getvalue(), ignore)
