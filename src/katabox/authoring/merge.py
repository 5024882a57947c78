"""Keeping a teacher's edits when a kata is made again."""

from collections.abc import Mapping
from difflib import SequenceMatcher

Change = tuple[int, int, list[bytes]]  # Lines from and to, and those that take their place.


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
