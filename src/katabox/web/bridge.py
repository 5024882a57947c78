"""The only Python that touches JavaScript's objects. web/src/worker/judge.ts is its other half."""

import io
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from katabox.runners.browser.workers import Pulse

from .blobs import BlobFile
from .depth import guard_the_parser
from .rpc import RpcServer

READ_AHEAD = 1 << 13  # A dropped folder may be thousands of files, each with such a buffer.


class JavaScriptPage:
    def __init__(self, page: Any) -> None:
        self.page, self.to_js = page, import_module("pyodide.ffi").to_js

    def start(self, worker: int) -> None:
        self.page.start(worker)

    def send(self, worker: int, lines: Sequence[bytes], is_closely_watched: bool) -> None:
        self.page.send(worker, self.to_js(lines), is_closely_watched)

    def wipe(self, worker: int) -> None:
        self.page.wipe(worker)

    def ping(self, worker: int) -> None:
        self.page.ping(worker)

    def end(self, worker: int) -> None:
        self.page.end(worker)

    def answer(self, call: int, kind: str, text: str, attached: Sequence[bytes]) -> None:
        self.page.answer(call, kind, text, self.to_js(attached))


class Bridge:
    """Each method returns whether the runner now needs ticks."""

    def __init__(self, page: Any) -> None:
        guard_the_parser()
        self.server = RpcServer(JavaScriptPage(page), page.cores)
        self.runner = self.server.runner
        self.runner.prepare()

    def call(self, call: int, module: str, name: str, text: str, attached: Any) -> bool:
        contents = list(map(attachment_of, attached))
        self.server.call(call, module, name, text, contents)
        return self.runner.needs_ticks

    def cancel(self, call: int) -> bool:
        self.server.cancel(call)
        return self.runner.needs_ticks

    def receive(self, worker: int, sent: Any) -> bool:
        self.runner.receive(worker, None if sent is None else pulse_of(sent))
        return self.runner.needs_ticks

    def tick(self, seconds: float) -> bool:
        self.runner.tick(seconds)
        return self.runner.needs_ticks


def attachment_of(sent: Any) -> object:
    if hasattr(sent, "to_bytes"):
        return sent.to_bytes()

    def read(start: int, end: int) -> bytes | None:
        part = sent.read(start, end)
        return None if part is None else bytes(part.to_bytes())

    return io.BufferedReader(BlobFile(sent.size, read), READ_AHEAD)


def pulse_of(sent: Any) -> Pulse:
    """Code under check can send anything, and must not bring the trusted worker down with it."""
    try:
        said = [(bool(is_event), text.to_bytes()) for is_event, text in sent.said]
        return Pulse(said, sent.board.to_bytes(), str(sent.where), sent.state, bool(sent.isSpent))
    except Exception:
        return Pulse(state="crashed", is_spent=True)
