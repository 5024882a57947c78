"""Paths as people type them, whichever shell they use."""

import os
import re
from pathlib import Path
from typing import Any

import click


def expanded(typed: str | os.PathLike[str]) -> Path:
    """Read a leading `~` as the home folder, which cmd and PowerShell leave to the program."""
    path = Path(typed)
    return path.expanduser() if re.match(r"~($|[/\\])", os.fspath(typed)) else path


class UserPath(click.Path):
    """The type of every path that a command takes. It has the options of `click.Path`."""

    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> Any:
        return Path(os.fsdecode(super().convert(expanded(value), param, ctx)))
