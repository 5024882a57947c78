"""Packs: folders of katas. The built-in katas are one, and an assignment is one in a file."""

from pathlib import Path

from katabox.errors import InputError

from .pack import BUILT_IN, Kata, Pack, find_kata, nearest

__all__ = ["BUILT_IN", "Kata", "Pack", "find_kata", "nearest", "open_pack"]

FIRST_FORMAT = 1
PACK_FORMAT = 2  # From 2, a kata may be a program, and have tests of the teacher's.


def open_pack(path: Path | None) -> Pack:
    """Return the pack in this folder or assignment file, or with no path the built-in katas."""
    if path is None:
        return BUILT_IN
    from katabox.files.formats import check_format, read_toml

    if path.is_file():
        from .assignment import open_assignment

        return open_assignment(path)
    if not path.exists():
        raise InputError(f"{path} is not a pack or an assignment: there is no such folder or file")
    manifest = path / "pack.toml"
    if not manifest.is_file():
        raise InputError(f"{path} is not a pack: it has no pack.toml")
    if (found := read_toml(manifest).get("format")) != FIRST_FORMAT:
        check_format(found, PACK_FORMAT if isinstance(found, int) else FIRST_FORMAT, manifest)
    pack = Pack(path.resolve())
    if not pack.unordered_katas():
        raise InputError(f"the pack {path} has no katas: each needs a folder with a kata.toml")
    return pack
