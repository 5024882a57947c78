"""Reading the TOML and JSON that users give. Whatever is wrong with it is an InputError."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from katabox.errors import InputError

from .text import read_text

DEEPEST = 100  # Far more than any file needs, and far less than printing a value can bear.
TOO_DEEP = f"it is nested more than {DEEPEST} deep"


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    with explained(f"{path} is not valid TOML"):
        check_depth(table := tomllib.loads(text))
    return table


def parse_json(content: bytes | str) -> Any:
    import json

    with explained("it is not valid JSON"):
        check_depth(value := json.loads(content))
    return value


@contextmanager
def explained(complaint: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        cause = TOO_DEEP if isinstance(error, RecursionError) else error
        raise InputError(f"{complaint}: {cause}") from None


def check_depth(value: object) -> None:
    """A parser may build what nothing else can walk: TOML's `a.a.a = 1` needs no recursion."""
    level = [value]
    for _ in range(DEEPEST + 1):
        tables = (each for each in level if isinstance(each, dict | list))
        level = [item for t in tables for item in (t.values() if isinstance(t, dict) else t)]
        if not level:
            return
    raise InputError(TOO_DEEP)


def check_format(found: object, known: int, path: Path) -> None:
    if isinstance(found, int) and found > known:
        raise InputError(f"{path} has format {found}, which needs a newer katabox")
    if found != known:
        raise InputError(f"{path} needs the line: format = {known}")
