"""Serving one bench's requests in order, with a new sandbox whenever the last is spoilt."""

import os
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from katabox.protocol.events import Finished, Transcript
from katabox.protocol.requests import Request
from katabox.runners.retries import Tries

from .attempt import Attempt
from .sandboxes import Sandbox


class Queue:
    def __init__(
        self, start: Callable[[], Sandbox], results: "SimpleQueue[Transcript | BaseException]"
    ) -> None:
        self.start, self.results = start, results
        self.requests: SimpleQueue[Request | None] = SimpleQueue()
        self.token = os.urandom(8).hex().encode()
        self.lock = threading.Lock()
        self.sandbox: Sandbox | None = None
        self.attempt: Attempt | None = None
        self.is_closed = False
        self.thread = threading.Thread(target=self.work, daemon=True)
        self.thread.start()

    def work(self) -> None:
        try:
            for request in iter(self.requests.get, None):
                self.results.put(self.serve(request))
        except BaseException as error:
            self.results.put(error)
        finally:
            self.discard(is_sound=True)

    def serve(self, request: Request) -> Transcript:
        tries, attempt = Tries(), partial(self.try_once, request)
        while True:
            if transcript := tries.believed(attempt, is_fresh=self.sandbox is None):
                return transcript

    def try_once(self, request: Request, is_last_try: bool) -> Transcript:
        with self.lock:
            if self.is_closed:
                raise InterruptedError("the check was stopped")
            is_first = self.sandbox is None
            self.sandbox = self.sandbox or self.start()
            attempt = self.attempt = Attempt(self.sandbox, self.token, request, is_first)
        try:
            attempt.run()
            with self.lock:
                self.attempt = None
            return attempt.transcript(is_last_try)
        finally:
            if not attempt.reader.leaves_it_fit:
                self.discard(is_sound=isinstance(attempt.reader.ending, Finished))

    def discard(self, is_sound: bool) -> None:
        with self.lock:
            sandbox, self.sandbox, self.attempt = self.sandbox, None, None
        if sandbox:
            (sandbox.retire if is_sound else sandbox.close)()

    def tick(self) -> None:
        with self.lock:
            if self.attempt:
                self.attempt.tick()

    def stop(self) -> None:
        with self.lock:
            self.is_closed = True
            if self.attempt:
                self.attempt.sandbox.kill()
        self.requests.put(None)
