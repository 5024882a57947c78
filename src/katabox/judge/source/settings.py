"""The part of pytest's settings that a check honours: which tests there are, and what they need."""

import shlex
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from katabox.errors import InputError
from katabox.files.formats import parse_toml
from katabox.files.text import as_utf8
from katabox.protocol.work import Work, base_name, is_test_file

# In pytest's order, each with the tables that may hold its settings.
SETTINGS_FILES = {
    "pytest.toml": ["pytest"],
    ".pytest.toml": ["pytest"],
    "pytest.ini": ["pytest"],
    ".pytest.ini": ["pytest"],
    "pyproject.toml": ["tool.pytest.ini_options", "tool.pytest"],
    "tox.ini": ["pytest"],
    "setup.cfg": ["tool:pytest"],
}
PASSED_ON = (
    *("python_classes", "python_functions", "usefixtures", "filterwarnings", "markers"),
    *("xfail_strict", "strict_xfail", "strict_markers", "strict", "empty_parameter_set_mark"),
)
FLAGS = {"--runxfail": "--runxfail", "--strict-markers": "-ostrict_markers=true"}
CHOOSING = ("-k", "-m", "--deselect")
IGNORING = ("--ignore", "--ignore-glob")
OVERRIDING = ("-o", "--override-ini")
NOT_ENTERED = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")
WITH_A_VALUE = (
    *CHOOSING,
    *IGNORING,
    *OVERRIDING,
    "--cov",
    "--rootdir",
    "--confcutdir",
    "--basetemp",
    "-c",
)


class Settings(NamedTuple):
    file: str = ""
    is_unreadable: bool = False
    options: tuple[str, ...] = ()  # For pytest's command line.
    plugins: tuple[str, ...] = ()  # Those that it asks for, which stay off.
    python_files: tuple[str, ...] = ()
    testpaths: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    pythonpath: tuple[str, ...] = ()
    norecursedirs: tuple[str, ...] = NOT_ENTERED

    def is_test_file(self, file: str) -> bool:
        patterns = (pattern for pattern in self.python_files if file.endswith(".py"))
        return is_test_file(file) or any(is_named(file, pattern) for pattern in patterns)

    def chooses(self, file: str) -> bool:
        is_named_so = any(is_named(file, pattern) for pattern in self.python_files or ["*"])
        is_there = any(self.is_reached(file, path) for path in self.testpaths or ["."])
        is_ignored = any(is_within(file, path) for path in self.ignored)
        return self.is_test_file(file) and is_named_so and is_there and not is_ignored

    def is_reached(self, file: str, path: str) -> bool:
        """pytest begins wherever it is told to, but enters only some of the folders there."""
        folders = map(str, PurePosixPath(file).parents)
        entered = (folder for folder in folders if is_within(folder.rpartition("/")[0], path))
        is_barred = any(is_named(f, p) for f in entered if f != "." for p in self.norecursedirs)
        return is_within(file, path) and not is_barred

    def place_of(self, file: str) -> tuple[list[bool], list[str]]:
        """Sort by this for pytest's order: by `testpaths`, then by the names in each folder."""
        return [not is_within(file, path) for path in self.testpaths], file.split("/")


def settings_of(work: Work) -> Settings:
    for file in filter(work.__contains__, SETTINGS_FILES):
        try:
            table = table_in(file, as_utf8(work[file]).decode("utf-8-sig", "replace"))
            if table is not None:
                return settings_in(file, table, work)
        except (InputError, ValueError):
            return Settings(file, is_unreadable=True)
    return Settings()


def table_in(file: str, text: str) -> dict[str, Any] | None:
    """Return None if the file holds no settings for pytest, so that the next one counts."""
    is_toml = file.endswith(".toml")
    tables = parse_toml(text, Path(file)) if is_toml else parse_ini(text)
    for name in SETTINGS_FILES[file]:
        found: Any = tables
        for key in name.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        if isinstance(found, dict):
            return found
    return {} if "pytest" in file else None


def parse_ini(text: str) -> dict[str, Any]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_file(text.splitlines())
    except configparser.Error as error:
        raise ValueError(error) from None
    return {section: dict(parser[section]) for section in parser.sections()}


def settings_in(file: str, table: dict[str, Any], work: Work) -> Settings:
    def words(key: str) -> tuple[str, ...]:
        value = table.get(key, "")
        return tuple(map(str, value) if isinstance(value, list) else shlex.split(str(value)))

    def text(value: object) -> str:
        return "\n".join(map(str, value)) if isinstance(value, list) else str(value)

    def existing(paths: Iterable[str]) -> tuple[str, ...]:
        """A word such as `report.xml` is the value of some option, and no place for tests."""
        sources = [file for file in work if file.endswith(".py")]
        return tuple(path for path in paths if any(is_within(file, path) for file in sources))

    added = words("addopts")
    given = options_in(added)
    table = table | dict(v.partition("=")[::2] for name, v in given if name in OVERRIDING)
    options = [word for name, value in given if name in CHOOSING for word in (name, value)]
    options += [f"-W{value}" for name, value in given if name == "-W"]
    options += [f"-o{k}={text(table[k])}" for k in PASSED_ON if k in table]
    options += [FLAGS[word] for word in added if word in FLAGS]
    arguments = arguments_in(added)
    whole = [argument for argument in arguments if "::" not in argument]
    ids = (argument.removeprefix("./") for argument in arguments if "::" in argument)
    options += [it for it in ids if not any(is_within(it.partition("::")[0], p) for p in whole)]
    paths = (argument.partition("::")[0] for argument in arguments)
    return Settings(
        file,
        options=tuple(options),
        plugins=tuple(v for name, v in given if name == "-p" and not v.startswith("no:")),
        python_files=words("python_files"),
        # Like pytest, look everywhere if none of them is there.
        testpaths=existing(paths) or existing(words("testpaths")),
        ignored=tuple(value for name, value in given if name in IGNORING),
        pythonpath=words("pythonpath"),
        norecursedirs=words("norecursedirs") if "norecursedirs" in table else NOT_ENTERED,
    )


def options_in(words: tuple[str, ...]) -> list[tuple[str, str]]:
    """Pair each option with its value, whether that is joined to it or is the next word."""
    pairs = []
    for word, following in zip(words, (*words[1:], ""), strict=False):
        name, _, value = word.partition("=") if word.startswith("--") else (word[:2], "", word[2:])
        pairs.append((name, value or following))
    return [(name, value) for name, value in pairs if value and not value.startswith("-")]


def arguments_in(words: tuple[str, ...]) -> list[str]:
    """Return the words that are neither an option nor its value."""
    pairs = zip(("", *words), words, strict=False)
    return [word for before, word in pairs if word[:1] != "-" and before not in WITH_A_VALUE]


def is_named(path: str, pattern: str) -> bool:
    """As in pytest, a pattern with a slash is for the end of the path."""
    if "/" in pattern:
        return fnmatch(f"/{path}", f"*/{pattern.removeprefix('./').rstrip('/')}")
    return fnmatch(base_name(path), pattern)


def is_within(file: str, path: str) -> bool:
    path = path.removeprefix("./").rstrip("/")
    return path in (".", "") or fnmatch(f"{file}/", f"{path}/*")
