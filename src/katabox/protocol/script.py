"""The checker's own form of `program.py`, the helper beside it that learners are given."""

import io
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

from . import program
from .program import Output, Words, output_of


class Screen(io.StringIO):
    """Passes the text on as well, so that a sandbox can stop a flood and a trace can show it."""

    def __init__(self) -> None:
        super().__init__()
        self.outer = sys.stdout

    def write(self, text: str) -> int:
        self.outer.write(text)
        return super().write(text)


def script_module(code: CodeType, ignore: Words) -> ModuleType:
    """Return a module to stand for `program.py`, whose `run` runs this script."""

    def start() -> None:
        script, usual = ModuleType("__main__"), (sys.modules["__main__"], sys.argv)
        script.__file__ = code.co_filename
        sys.modules["__main__"], sys.argv = script, [code.co_filename]
        try:
            exec(code, vars(script))
        finally:
            sys.modules["__main__"], sys.argv = usual

    def run(*lines: object) -> Output:
        return output_of(start, lines, ignore, Screen)

    printed = printed_with(ignore)
    module = ModuleType("program")
    vars(module).update(vars(program), __name__="program", __spec__=None, run=run, printed=printed)
    return module


def printed_with(ignore: Words) -> Callable[..., Output]:
    return lambda function, /, *values, **named: printing(function, ignore)(*values, **named)


def printing(function: Callable[..., object], ignore: Words) -> Callable[..., Output]:
    """Return a function that gives what this one prints."""
    return lambda *values, **named: output_of(
        lambda: function(*values, **named), None, ignore, Screen
    )
