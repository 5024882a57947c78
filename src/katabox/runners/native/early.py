"""Starting the slowest sandbox before the command has even been loaded.

Loading pytest takes most of a check's time, and the other core is idle while the command loads.
"""

from contextlib import suppress

from katabox.errors import MachineError

from .forked import Forking, can_fork
from .sandboxes import Sandbox

started: list[tuple[Forking, Sandbox]] = []


def start_early() -> None:
    """`local_runner` takes it over. If nothing does, it ends with this process."""
    if can_fork():
        source = Forking(is_warm=False)
        with suppress(MachineError):  # It is tried again, and reported, when needed.
            started.append((source, source.start(with_pytest=True)))
