"""The hand-ins that a workspace made or came from. Any other may hold work that it lacks."""

from hashlib import sha256
from pathlib import Path

from katabox.workspace.handin import MOST_HANDIN_BYTES
from katabox.workspace.journal import append_entry, content_of, entries_in
from katabox.workspace.layout import STATE

LARGEST_ZIP = 2 * MOST_HANDIN_BYTES


class Receipts:
    def __init__(self, root: Path) -> None:
        self.path = root / STATE / "handins.jsonl"

    def all_of(self, key: str) -> list[str]:
        return [str(entry[key]) for entry in entries_in(content_of(self.path)) if key in entry]

    def last_name(self) -> str | None:
        return next(reversed(self.all_of("name")), None)

    def cover(self, file: Path) -> bool:
        is_small = file.stat().st_size <= LARGEST_ZIP
        return is_small and sha256(file.read_bytes()).hexdigest() in self.all_of("sha256")

    def add(self, name: str, content: bytes) -> None:
        append_entry(self.path, {"name": name, "sha256": sha256(content).hexdigest()})
