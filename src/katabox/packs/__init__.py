"""Packs: folders of katas. The built-in katas are one, read by the same code."""

import re
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from katabox.errors import InputError

PACK_FORMAT = 1


def read_toml(path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    from katabox.console.reading import read_text

    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def check_format(found: object, known: int, path: Path) -> None:
    if isinstance(found, int) and found > known:
        raise InputError(f"{path} has format {found}, which needs a newer katabox")
    if found != known:
        raise InputError(f"{path} needs the line: format = {known}")


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, list(names), n=1, cutoff=cutoff)), None)


class Kata:
    """One kata's folder. Nothing in it is read until it is asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name

    @cached_property
    def _settings(self) -> dict[str, Any]:
        path = self.folder / "kata.toml"
        settings = read_toml(path)
        for key, kind in {"summary": str, "example": str, "order": int, "day": int}.items():
            if key in settings and not isinstance(settings[key], kind):
                raise InputError(f"{path}: {key} must be of type {kind.__name__}")
        return settings

    @property
    def summary(self) -> str:
        return str(self._settings.get("summary", ""))

    @property
    def example(self) -> str:
        """Arguments for `kata run`, as typed in a shell."""
        return str(self._settings.get("example", ""))

    @property
    def order(self) -> int:
        return int(self._settings.get("order", 0))

    @property
    def day(self) -> int | None:
        return self._settings.get("day")

    def text(self, name: str) -> str:
        from katabox.console.reading import read_text

        return read_text(self.folder / name)

    def starting_files(self) -> dict[str, bytes]:
        """Return what a learner is given, by file name."""
        given = sorted(path for path in (self.folder / "start").glob("*") if path.is_file())
        statement = {"README.md": self.text("statement.md").encode()}
        return statement | {path.name: path.read_bytes() for path in given}


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def katas(self) -> list[Kata]:
        """Every kata, easiest first."""
        return sorted(self.unordered_katas(), key=lambda kata: kata.order)

    def unordered_katas(self) -> list[Kata]:
        marks = (self.folder.glob(f"*/{name}") for name in ("kata.toml", "statement.md"))
        return [Kata(folder) for folder in sorted({path.parent for m in marks for path in m})]

    def find(self, name: str) -> Kata:
        """Return the kata with this id, in any case, with hyphens, a final ? or as dayN."""
        wanted = name.lower().rstrip("?/\\").replace("-", "_")
        if wanted.isidentifier() and (self.folder / wanted / "kata.toml").is_file():
            return Kata(self.folder / wanted)
        if day := re.fullmatch(r"day_?([0-9]{1,3})", wanted):
            for kata in self.katas:
                if kata.day == int(day[1]):
                    return kata
            raise InputError(f"there is no kata {name!r}: `kata list` shows the days")
        near = nearest(wanted, (kata.id for kata in self.katas), cutoff=0)
        raise InputError(f"there is no kata {name!r}. Did you mean {near}?")


BUILT_IN = Pack(Path(__file__).parents[1] / "katas")


def open_pack(folder: Path | None) -> Pack:
    """Return the pack in this folder, or with no folder the built-in katas."""
    if folder is None:
        return BUILT_IN
    manifest = folder / "pack.toml"
    if not manifest.is_file():
        raise InputError(f"{folder} is not a pack: it has no pack.toml")
    check_format(read_toml(manifest).get("format"), PACK_FORMAT, manifest)
    pack = Pack(folder.resolve())
    if not pack.unordered_katas():
        raise InputError(f"the pack {folder} has no katas: each needs a folder with a kata.toml")
    return pack
