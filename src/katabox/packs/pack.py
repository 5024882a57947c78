"""A kata's folder, a pack of them, and finding a kata by what a user types.

The readers of files are imported where they are used: a sandbox loads this module without them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from katabox.errors import InputError

SETTING_TYPES = {"summary": str, "example": str, "order": int, "day": int, "program": bool}
IGNORABLE = ("case", "punctuation", "words")
OWN = (".py", ".md", ".toml")  # Beside the solution, these are never data.
HELPER = "program.py"


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, list(names), n=1, cutoff=cutoff)), None)


def helper_source(kata_id: str, ignore: Sequence[str]) -> str:
    """Return the text of `program.py` for one kata."""
    source = (Path(__file__).parents[1] / "protocol" / HELPER).read_text("utf-8")
    source = source.replace('SCRIPT = ""', f'SCRIPT = "{kata_id}.py"')
    return source.replace("IGNORE: Words = ()", f"IGNORE: Words = {tuple(ignore)!r}")


class Kata:
    """One kata's folder. Nothing in it is read until it is asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name

    @cached_property
    def _settings(self) -> dict[str, Any]:
        from katabox.files.formats import parse_toml

        path = self.folder / "kata.toml"
        settings = parse_toml(self.text(path.name), path)
        for key, kind in SETTING_TYPES.items():
            if key in settings and not isinstance(settings[key], kind):
                raise InputError(f"{path}: {key} must be of type {kind.__name__}")
        phrases = settings.get("practises", [])
        if not isinstance(phrases, list) or not all(isinstance(each, str) for each in phrases):
            raise InputError(f'{path}: practises must be a list of phrases, such as ["loops"]')
        ignore = settings.get("ignore", [])
        if not isinstance(ignore, list) or not all(each in IGNORABLE for each in ignore):
            raise InputError(f"{path}: ignore must be a list of any of {', '.join(IGNORABLE)}")
        return settings

    @property
    def summary(self) -> str:
        return str(self._settings.get("summary", ""))

    @property
    def practises(self) -> list[str]:
        """What the kata teaches, in short phrases."""
        return list(self._settings.get("practises", []))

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

    @property
    def is_program(self) -> bool:
        """Whether it is a script that uses input() and print()."""
        return bool(self._settings.get("program", False))

    @property
    def ignore(self) -> list[str]:
        """What does not count in printed text."""
        return list(self._settings.get("ignore", []))

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def text(self, name: str) -> str:
        from katabox.files.text import read_text

        path = self.folder / name
        # Our own katas are in UTF-8, so a check of one starts without loading the detector.
        return path.read_text("utf-8") if path.is_relative_to(BUILT_IN.folder) else read_text(path)

    def files_in(self, folder: str) -> dict[str, bytes]:
        """Return the files in `start` or `tests`. Data beside the solution belongs to `start`."""
        paths = sorted((self.folder / folder).glob("*"))
        if folder == "start" and self.has("solution.py"):
            beside = [path for path in sorted(self.folder.iterdir()) if path.suffix not in OWN]
            solution = self.text("solution.py") if any(map(Path.is_file, beside)) else ""
            paths[:0] = [p for p in beside if re.search(f"{re.escape(p.name)}['\"]", solution)]
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    def start_folder(self) -> dict[str, bytes]:
        """Return the files in `start/`, with the helper `program.py` if the first test uses it."""
        given = self.files_in("start")
        if b"from program import" in given.get(f"test_{self.id}.py", b""):
            given.setdefault(HELPER, helper_source(self.id, self.ignore).encode())
        return given

    def tests_folder(self) -> dict[str, bytes]:
        """Return the teacher's tests and what they need, which a learner is not given."""
        return self.files_in("tests")

    def starting_files(self) -> dict[str, bytes]:
        """Return what a learner is given, by file name."""
        return {"README.md": self.text("statement.md").encode()} | self.start_folder()


class Pack:
    is_assignment = False
    shows_solutions = True

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def title(self) -> str:
        from katabox.files.formats import read_toml

        return str(read_toml(self.folder / "pack.toml").get("title", self.folder.name))

    @cached_property
    def katas(self) -> list[Kata]:
        """Every kata, easiest first."""
        return sorted(self.unordered_katas(), key=lambda kata: kata.order)

    def unordered_katas(self) -> list[Kata]:
        marks = (self.folder.glob(f"*/{name}") for name in ("kata.toml", "statement.md"))
        return [Kata(folder) for folder in sorted({path.parent for m in marks for path in m})]

    def with_id(self, kata_id: str) -> Kata | None:
        kata = Kata(self.folder / kata_id)
        return kata if kata_id.isidentifier() and kata.has("kata.toml") else None

    def find(self, name: str) -> Kata:
        """Return the kata with this id, in any case, with hyphens, a final ? or as dayN."""
        return find_kata(name, [self])


def find_kata(name: str, packs: Sequence[Pack]) -> Kata:
    """Look in several packs as `Pack.find` does in one. The first that has the kata wins."""
    wanted = name.lower().rstrip("?/\\").replace("-", "_")
    for pack in packs:
        if kata := pack.with_id(wanted):
            return kata
    katas = [kata for pack in packs for kata in pack.katas]
    if day := re.fullmatch(r"day_?([0-9]{1,3})", wanted):
        for kata in katas:
            if kata.day == int(day[1]):
                return kata
        raise no_such_day(name)
    if all(pack.is_assignment for pack in packs):
        ids = ", ".join(kata.id for kata in katas)
        raise InputError(f"there is no kata {name!r} in this assignment, which has {ids}")
    near = nearest(wanted, (kata.id for kata in katas), cutoff=0)
    raise InputError(f"there is no kata {name!r}. Did you mean {near}?")


def no_such_day(name: str) -> InputError:
    from katabox.actions import action
    from katabox.messages import say

    where = action("`kata list`", "the list of katas")
    return InputError(
        say("there is no kata {name!r}: {where} shows the days", name=name, where=where)
    )


BUILT_IN = Pack(Path(__file__).parents[1] / "katas")
