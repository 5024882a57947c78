"""Noticing saves.

Only the files' contents say whether a kata changed. Their times cannot: on many disks two saves
in one second have the same one. The system's notifications say when to look, and because a
network drive or a container may send none, every kata is also looked at a few times a second.
"""

import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path

from katabox.errors import InputError
from katabox.packs import Kata
from katabox.protocol.work import Work

from .files import read_nearby, read_work
from .workspace import Workspace

QUIET_MILLISECONDS = 5  # An editor's save can be several writes.
WAIT_MILLISECONDS = 50
SWEEP_SECONDS = 0.25
REST_PER_SWEEP = 20  # On a slow disk, sweeps take at most a twentieth of the time.


def notifications(root: Path) -> Generator[set[str], None, None]:
    """Yield the names of the root's folders in which something happened, or none after a wait."""
    with suppress(ImportError, OSError, RuntimeError):  # Such as the system's limit on watches.
        from watchfiles import watch

        for changes in watch(
            root,
            watch_filter=None,
            debounce=WAIT_MILLISECONDS,
            step=QUIET_MILLISECONDS,
            rust_timeout=WAIT_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            paths = (Path(path) for _, path in changes if Path(path).is_relative_to(root))
            yield {name for path in paths for name in path.relative_to(root).parts[:1]}
    while True:
        time.sleep(WAIT_MILLISECONDS / 1000)
        yield set()


class Saves:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.seen = {workspace.name(kata): self.state_of(kata) for kata in workspace.katas}
        self.nearby = read_nearby(workspace.root)
        self.notifications = notifications(workspace.root)
        self.next_sweep = 0.0

    def close(self) -> None:
        self.notifications.close()

    def state_of(self, kata: Kata) -> Work | str | None:
        """The kata's files, or why they cannot be read, or None if it has no folder."""
        try:
            folder = self.workspace.folder(kata)
            return read_work(folder) if folder.is_dir() else None
        except (InputError, OSError) as error:
            return str(error)

    def wait(self, current: Kata | None = None) -> list[Kata]:
        """Wait a moment, and return the katas that are not as they were last seen."""
        touched = next(self.notifications)
        changed = self.changed(
            kata for kata in self.workspace.katas if self.workspace.name(kata) in touched
        )
        if changed or time.monotonic() < self.next_sweep:
            return changed
        start = time.monotonic()
        changed = self.changed(self.workspace.katas)
        before, self.nearby = self.nearby, read_nearby(self.workspace.root)
        if current and not changed and before != self.nearby:  # A report may speak of them.
            changed = [current]
        end = time.monotonic()
        self.next_sweep = end + max(SWEEP_SECONDS, (end - start) * REST_PER_SWEEP)
        return changed

    def changed(self, katas: Iterable[Kata]) -> list[Kata]:
        changed = []
        for kata in katas:
            name, state = self.workspace.name(kata), self.state_of(kata)
            if state != self.seen[name]:
                self.seen[name] = state
                changed.append(kata)
        return changed
