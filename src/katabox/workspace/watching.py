"""Noticing saves, with the next check's workers already warm."""

from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from katabox.packs import Kata
from katabox.workspace.files import digest, is_clutter, read_work
from katabox.workspace.workspace import Workspace

QUIET_MILLISECONDS = 20  # An editor's save can be several writes.


def saved_katas(workspace: Workspace, first: Kata | None) -> Iterator[Kata]:
    """Yield the first kata, then each kata whose files have changed since it was last yielded."""

    def is_work(_: object, path: str) -> bool:
        return not any(map(is_clutter, Path(path).relative_to(workspace.root).parts))

    saves = watch(
        workspace.root,
        watch_filter=is_work,
        step=QUIET_MILLISECONDS,
        rust_timeout=QUIET_MILLISECONDS * 3,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    next(saves)  # Watching starts before the first check, so no save can fall between them.
    seen: dict[str, str] = {}
    changed = [first]
    while True:
        for kata in filter(None, changed):
            files = digest(read_work(workspace.folder(kata)))
            if seen.get(kata.id) != files:
                seen[kata.id] = files
                yield kata
        changed = [workspace.kata_at(Path(path)) for _, path in sorted(next(saves))]
