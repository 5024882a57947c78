"""What the name of a file or a folder tells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from katabox.files.names import is_clutter

OWN_RECORD = re.compile(r"(?<![^/])\.katabox(?:/(?:history/(?:\w+\.jsonl)?)?|-pass\.json)$")
PYTEST_SETTINGS = (".pytest.ini", ".pytest.toml")
ENVIRONMENT_MARK = "pyvenv.cfg"
ENVIRONMENT_FOLDERS = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share")
ARCHIVE = re.compile(r"(?:\.tar(?P<mark> ?\(\d+\))?)?\.(?:zip|tar|t?gz|t?bz2|t?xz|7z|rar)$", re.I)
PYTHON = re.compile(r"(?:\.py(?P<mark> ?\(\d+\))?)?\.pyw?$|\.py(?P<inner> ?\(\d+\))?\.txt$", re.I)
MEDIA = re.compile(
    r"\.(?:mp[34]|m4[av]|mov|avi|mkv|webm|wmv|wav|png|jpe?g|gif|heic|bmp|pdf|docx?|pptx?|odt|rtf"
    r"|pages|ipynb|exe|dll|so|dmg|msi|iso|whl|katabox)$",
    re.I,
)
# Browsers add " (1)", Google Drive "(1)", Canvas "-1" and macOS " 2".
COPY_MARK = re.compile(r"(?: ?\((\d{1,4})\)|[- ](\d{1,3}))$")
VERSION = re.compile(r"(?<![a-z])(?:v|versi[oó]n|revisi[oó]n|attempt)[ _-]?(\d{1,3})(?!\d)", re.I)
WORD = re.compile(r"[^\W\d_]+")
STALE_WORDS = frozenset(["old", "older", "backup", "backups", "bak", "draft", "copy", "broken"])
PLAIN_WORDS = STALE_WORDS.union(
    WORD.findall("""
    and archive assignment attempt class code data desktop documents done download downloads
    exercise exercises file files final first fixed folder handin homework hw kata katabox katas
    lab late latest lib main master my new of part project py python resubmission revision second
    solution solutions source src submission submissions task test testing tests the unit untitled
    updated v version week work workspace
    """)
)


class Name(NamedTuple):
    """`ticket (2).py.txt` is the base `ticket`, the copy (2,) and the ending `.py`."""

    base: str
    copy: tuple[int, ...]
    ending: str


def is_ignored(path: str) -> bool:
    """Of all that is hidden, only a student's history and pytest's settings are read."""
    folder, _, name = path.rpartition("/")
    return is_clutter(folder if name in PYTEST_SETTINGS else OWN_RECORD.sub("", path))


def is_archive(path: str) -> bool:
    return bool(ARCHIVE.search(path))


def is_python(path: str) -> bool:
    return bool(PYTHON.search(path))


def is_media(path: str) -> bool:
    """Whether no program or test could need this file."""
    return bool(MEDIA.search(path))


def split_ending(name: str) -> tuple[str, str]:
    """A copy mark that a browser put inside a double ending moves back to the stem."""
    if found := PYTHON.search(name):
        return name[: found.start()] + (found["mark"] or found["inner"] or ""), ".py"
    if found := ARCHIVE.search(name):
        return name[: found.start()] + (found["mark"] or ""), ".zip"
    stem, dot, ending = name.rpartition(".")
    return (stem, dot + ending) if stem else (name, "")


@lru_cache(maxsize=1024)
def parse_name(name: str) -> Name:
    base, ending = split_ending(name)
    copy: tuple[int, ...] = ()
    while (mark := COPY_MARK.search(base)) and mark.start():
        base, copy = base[: mark.start()], (int(mark[1] or mark[2]), *copy)
    return Name(base, copy, ending)


@lru_cache(maxsize=1024)
def folder_version(folder: str) -> tuple[tuple[int, ...], str]:
    """Return the copy and version numbers along a path, and the path without them."""
    numbers: list[int] = []
    plain = []
    for part in folder.split("/"):
        # `week 2` and `lab-1` are folders' own names, but an archive is renamed like any file.
        if is_archive(part) or part.endswith(")"):
            part, copy, _ = parse_name(part)
            numbers += copy or [0]
        numbers += map(int, VERSION.findall(part))
        plain.append(VERSION.sub("", part))
    while numbers and not numbers[-1]:
        numbers.pop()
    return tuple(numbers), "/".join(plain)


def words(name: str) -> list[str]:
    return WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def squashed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def is_stale(path: str) -> bool:
    return not STALE_WORDS.isdisjoint(words(path))


def is_impersonal(name: str, kata_ids: Iterable[str]) -> bool:
    """Whether any student might have chosen this name: `ticket_final`, `Week 1`, `src`."""
    rest = " ".join(words(name))
    for kata_id in sorted(kata_ids, key=len, reverse=True):
        rest = re.sub(rf"\b{' ?'.join(words(kata_id))}\b", "kata", rest)
    return bool(rest) and PLAIN_WORDS.issuperset(rest.split())


def shared_length(paths: Sequence[Sequence[str]]) -> int:
    """Count the parts with which all the paths begin."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))
