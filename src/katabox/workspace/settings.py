"""katabox.toml: the file that makes a folder a workspace, and lists its packs."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from katabox.errors import InputError
from katabox.files.formats import check_format, read_toml
from katabox.packs import BUILT_IN, Pack, open_pack
from katabox.packs.terms import checked_terms

SETTINGS = "katabox.toml"
FIRST_FORMAT = 1  # Still written for a workspace that needs no more, so old versions open it.
WORKSPACE_FORMAT = 2  # Adds `catch`, `folders` and `more`.


class Shelf(NamedTuple):
    """One pack in a workspace."""

    pack: Pack
    source: str | None = None  # Its path from the root. None for the built-in katas.
    folders: Mapping[str, str] = {}  # By id, for those katas whose id was another pack's folder.

    def folder_of(self, kata_id: str) -> str:
        return self.folders.get(kata_id, kata_id)


class Settings(NamedTuple):
    shelves: tuple[Shelf, ...]  # In the order in which they were added.
    commits: bool
    catch: int = 100  # For katas that are not in an assignment.


def workspace_root() -> Path | None:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / SETTINGS).is_file()), None)


def require_workspace_root() -> Path:
    if root := workspace_root():
        return root
    if below := next(Path.cwd().glob(f"*/{SETTINGS}"), None):
        raise InputError(f'this folder is not a workspace: run `cd "{below.parent.name}"` first')
    raise InputError("this folder is not in a workspace: make one with `kata init my-katas`")


def current_shelves() -> tuple[Shelf, ...]:
    """The workspace's packs, and outside a workspace the built-in one."""
    root = workspace_root()
    return (Shelf(BUILT_IN),) if root is None else read_settings(root).shelves


def current_pack() -> Pack:
    """The pack that was added last."""
    return current_shelves()[-1].pack


def read_settings(root: Path) -> Settings:
    path = root / SETTINGS
    settings = read_toml(path)
    if (found := settings.get("format")) != FIRST_FORMAT:
        check_format(found, WORKSPACE_FORMAT if isinstance(found, int) else FIRST_FORMAT, path)
    commits, more = settings.get("commit", True), settings.get("more", [])
    if not isinstance(commits, bool):
        raise InputError(f"{path}: commit must be true or false")
    if not (isinstance(more, list) and all(isinstance(table, dict) for table in more)):
        raise InputError(f"{path}: each added pack needs a [[more]] table")
    try:
        catch = checked_terms(catch=settings.get("catch", 100)).catch
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Settings(tuple(shelf_of(table, root) for table in (settings, *more)), commits, catch)


def shelf_of(table: Mapping[str, Any], root: Path) -> Shelf:
    source, folders = table.get("pack"), table.get("folders", {})
    if not isinstance(source, str | None):
        raise InputError(f"{root / SETTINGS}: pack must be a path")
    if not (isinstance(folders, dict) and all(map(is_folder_name, folders.values()))):
        raise InputError(f"{root / SETTINGS}: folders must give each kata a plain folder name")
    return Shelf(open_pack(None if source is None else root / source), source, folders)


def is_folder_name(name: object) -> bool:
    return isinstance(name, str) and name.replace("-", "_").isidentifier()


def settings_text(settings: Settings) -> str:
    first, *more = settings.shelves
    is_plain = not (more or first.folders) and settings.catch == 100
    lines = [f"format = {FIRST_FORMAT if is_plain else WORKSPACE_FORMAT}", *shelf_lines(first)]
    lines.append("# Whether to commit a kata's folder when it passes.")
    lines.append(f"commit = {as_toml(settings.commits)}")
    if settings.catch != 100:
        lines.append("# The percentage of the wrong programs to catch, outside assignments.")
        lines.append(f"catch = {settings.catch}")
    for shelf in more:
        lines += ["", "[[more]]", *shelf_lines(shelf)]
    return "\n".join(lines) + "\n"


def shelf_lines(shelf: Shelf) -> Iterator[str]:
    if shelf.source:
        yield f"pack = {as_toml(shelf.source)}"
    for kata_id, folder in shelf.folders.items():
        yield f"folders.{as_toml(kata_id)} = {as_toml(folder)}"


def as_toml(value: str | bool) -> str:
    return json.dumps(value, ensure_ascii=False)
