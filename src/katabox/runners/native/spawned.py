"""A new Python for each sandbox. It needs no fork or signal, so it runs anywhere."""

import os
import subprocess
from collections.abc import Callable
from io import FileIO

from .launcher import environment, python_command
from .sandboxes import Sandbox, blanked, needing, scratch_folder

BOARD = "board"


class SpawnedSandbox(Sandbox):
    def __init__(self, command: Callable[[str], list[str]]) -> None:
        """`command` is given the path of the board."""
        self.folder = scratch_folder()
        scratch = os.path.realpath(self.folder.name)
        try:
            with needing(f"write in {scratch}"):
                self.board = blanked(FileIO(os.path.join(scratch, BOARD), "w+"))
            with needing("start the checker"):
                self.process = subprocess.Popen(
                    command(os.path.join(scratch, BOARD)),
                    cwd=scratch,
                    env=environment(scratch),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    # Ctrl-C is for the runner, which then ends its sandboxes.
                    start_new_session=hasattr(os, "setsid"),
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
        except BaseException:
            if hasattr(self, "board"):
                self.board.close()
            self.folder.cleanup()
            raise
        assert self.process.stdin and self.process.stdout
        self.requests, self.events = self.process.stdin, self.process.stdout

    def pid(self) -> int:
        return self.process.pid

    def kill(self) -> None:
        self.process.kill()

    def status(self) -> int:
        return self.process.wait()

    def close(self) -> None:
        super().close()
        self.process.wait()
        self.folder.cleanup()


class Spawning:
    def start(self, with_pytest: bool) -> Sandbox:
        extra = ["pytest"] if with_pytest else []
        return SpawnedSandbox(lambda board: python_command(f"{__package__}.child", board, *extra))

    def close(self) -> None:
        return None
