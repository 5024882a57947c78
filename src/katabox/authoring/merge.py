"""Keeping a teacher's edits when a kata is made again."""

import ast
import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.messages import say

AS_MADE = ".made.json"  # In a kata's folder: its files before any edit, to tell the edits by.
AS_MADE_FORMAT = 1
MISTAKE_LINE = re.compile(rb"""(?m)^ *Mistake\((["'].*["']), ((?:replace|when)=\{.*\})\),\r?\n""")
Change = tuple[int, int, list[bytes]]  # Lines from and to, and those that take their place.
Names = Mapping[str, str | None]  # By what a mistake does: the teacher's name, or None to drop it.


class AsMade(NamedTuple):
    files: Mapping[str, bytes]
    names: Names  # Earlier edits, which these files already have.

    def written(self) -> bytes:
        files = {path: content.decode("latin-1") for path, content in self.files.items()}
        return json.dumps({"format": AS_MADE_FORMAT, "files": files, "names": self.names}).encode()


def as_made(kata_id: str, there: Mapping[str, bytes]) -> AsMade:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        record = parse_json(there[AS_MADE])
        if record["format"] == AS_MADE_FORMAT and "exercise.py" in record["files"]:
            files = {path: text.encode("latin-1") for path, text in record["files"].items()}
            return AsMade(files, dict(record.get("names", {})))
    text = "there is a kata {id} already, and no `{file}` to tell its edits by: choose another name"
    raise InputError(say(text, id=kata_id, file=AS_MADE))


def mistakes_in(exercise: bytes) -> dict[str, str]:
    found = {}
    for name, edit in MISTAKE_LINE.findall(exercise):
        with suppress(ValueError, SyntaxError):  # The kata's check will name a slip.
            found[edit.decode()] = ast.literal_eval(name.decode())
    return found


def renamed_in(made: bytes, edited: bytes) -> Names:
    """Return the mistakes that the teacher renamed or deleted, in `exercise.py`."""
    now = mistakes_in(edited)
    return {
        edit: now.get(edit) for edit, name in mistakes_in(made).items() if now.get(edit) != name
    }


def without_mistakes(files: Mapping[str, bytes], edits: Collection[str]) -> dict[str, bytes]:
    def kept(line: re.Match[bytes]) -> bytes:
        return b"" if line[2].decode(errors="replace") in edits else line[0]

    return {p: MISTAKE_LINE.sub(kept, c) if p == "exercise.py" else c for p, c in files.items()}


def merged_files(
    made_before: Mapping[str, bytes], there: Mapping[str, bytes], made: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return the files that are `made` now, with the edits by which those `there` came about."""
    files = {path: there[path] for path in there if there[path] != made_before.get(path)}
    for path, content in made.items():
        if path in files and path in made_before:
            files[path] = merged(made_before[path], files[path], content)
        elif path in there or path not in made_before:  # Otherwise the teacher deleted it.
            files.setdefault(path, content)
    return files


def merged(base: bytes, edited: bytes, new: bytes) -> bytes:
    """Merge by lines. Where both changed the same ones, the teacher's change is the one kept."""
    if new == base or b"\0" in edited:  # The lines of a picture or a database mean nothing.
        return edited
    lines = lines_of(base)
    theirs, fresh = changes(lines, lines_of(edited)), lines_of(new)
    for start, end, replacement in theirs:
        # The new text may have moved the edited lines, so look for them by what they say.
        old = lines[start:end]
        places = [n for n in range(len(fresh)) if old and fresh[n : n + len(old)] == old]
        if len(places) == 1:
            fresh[places[0] : places[0] + len(old)] = replacement
        else:
            first, last = (place_in(fresh, lines, at) for at in (start, end))
            is_gone = bool(old) and not places and not replacement
            fresh[first : first if is_gone or not old else max(first, last)] = replacement
    return b"".join(fresh)


def lines_of(content: bytes) -> list[bytes]:
    return [line + b"\n" for line in content.removeprefix(b"\xef\xbb\xbf").splitlines()]


def changes(old: list[bytes], new: list[bytes]) -> list[Change]:
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(a, b, new[c:d]) for tag, a, b, c, d in steps if tag != "equal"]


def place_in(new: list[bytes], old: list[bytes], place: int) -> int:
    """Return where, among the new lines, a place between two old ones has gone."""
    for tag, a, b, c, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if a <= place < b:
            return c + (place - a if tag == "equal" else 0)
    return len(new)
