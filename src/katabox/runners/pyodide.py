"""Sandboxes in Pyodide under Node: the browser's Python, driven without a browser.

Starting one takes seconds, so a sandbox that ends well is wiped and used again.
"""

import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from katabox.errors import MachineError

from .native.launcher import import_paths
from .native.sandboxes import Sandbox
from .native.spawned import SpawnedSandbox

HOST = Path(__file__).with_name("pyodide_host.mjs")
WIPE = b"wipe\n"


class PyodideSandbox(SpawnedSandbox):
    handicap = 3.0

    def __init__(self, source: "Pyodide") -> None:
        self.source, self.is_spoilt = source, False
        command = [source.node, str(HOST), os.fspath(source.package)]
        super().__init__(lambda board: [*command, board, *import_paths()])

    def kill(self) -> None:
        self.is_spoilt = True
        super().kill()

    def retire(self) -> None:
        with suppress(OSError):
            self.requests.write(WIPE)
            self.requests.flush()
        self.source.take_back(self)


class Pyodide:
    def __init__(self, package: Path) -> None:
        """`package` is the folder of npm's `pyodide`."""
        if (node := shutil.which("node")) is None:
            raise MachineError("Node is not installed")
        self.node, self.package = node, package
        self.lock = threading.Lock()
        self.idle: list[PyodideSandbox] = []

    def start(self, with_pytest: bool) -> Sandbox:
        with self.lock:
            return self.idle.pop() if self.idle else PyodideSandbox(self)

    def take_back(self, sandbox: PyodideSandbox) -> None:
        if sandbox.is_spoilt:
            sandbox.close()
            return
        with self.lock:
            self.idle.append(sandbox)

    def close(self) -> None:
        with self.lock:
            while self.idle:
                self.idle.pop().close()
