"""katabox.toml: the file that makes a folder a workspace."""

import json
from pathlib import Path
from typing import NamedTuple

from katabox.errors import InputError
from katabox.files.formats import check_format, read_toml
from katabox.packs import BUILT_IN, Pack, open_pack

SETTINGS = "katabox.toml"
WORKSPACE_FORMAT = 1


class Settings(NamedTuple):
    pack: Pack
    commits: bool


def workspace_root() -> Path | None:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / SETTINGS).is_file()), None)


def require_workspace_root() -> Path:
    if root := workspace_root():
        return root
    if below := next(Path.cwd().glob(f"*/{SETTINGS}"), None):
        raise InputError(f'this folder is not a workspace: run `cd "{below.parent.name}"` first')
    raise InputError("this folder is not in a workspace: make one with `kata init my-katas`")


def current_pack() -> Pack:
    """The workspace's pack, and outside a workspace the built-in one."""
    root = workspace_root()
    return BUILT_IN if root is None else read_settings(root).pack


def read_settings(root: Path) -> Settings:
    settings = read_toml(root / SETTINGS)
    check_format(settings.get("format"), WORKSPACE_FORMAT, root / SETTINGS)
    commits, pack = settings.get("commit", True), settings.get("pack")
    if not isinstance(commits, bool) or not isinstance(pack, str | None):
        raise InputError(f"{root / SETTINGS}: commit must be true or false, and pack a path")
    return Settings(open_pack(None if pack is None else root / pack), commits)


def settings_text(pack: Path | str | None, *, commits: bool) -> str:
    lines = [f"format = {WORKSPACE_FORMAT}"]
    if pack:
        lines.append(f"pack = {json.dumps(str(pack), ensure_ascii=False)}")
    lines += [
        "# Whether to commit a kata's folder when it passes.",
        f"commit = {json.dumps(commits)}",
    ]
    return "\n".join(lines) + "\n"
