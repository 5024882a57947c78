"""katabox.toml: the file that makes a folder a workspace."""

import json
from pathlib import Path
from typing import NamedTuple

from katabox.errors import InputError
from katabox.packs import Pack, check_format, open_pack, read_toml

SETTINGS = "katabox.toml"
WORKSPACE_FORMAT = 1


class Settings(NamedTuple):
    pack: Pack
    commits: bool


def workspace_root() -> Path | None:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / SETTINGS).is_file()), None)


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
