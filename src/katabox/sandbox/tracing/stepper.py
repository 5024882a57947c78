"""Following the learner's functions with `sys.settrace`.

Looking at the variables costs a hundred times what counting a line does, so only the steps inside
a window are looked at.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opname
from types import FrameType
from typing import Any

from katabox.protocol.events import Stepped
from katabox.protocol.facts import Place, StepKind
from katabox.sandbox.errors import Stopped, message_of
from katabox.sandbox.output import CapturedOutput
from katabox.sandbox.variables import brief, outer_variables, own_variables, texts_of

PARTS_OF_A_LINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
ENDINGS = ("RETURN", "YIELD", "RESUME")  # A function that stops at any other opcode has raised.
NOT_ERRORS = (StopIteration, GeneratorExit, Stopped)


def is_top_level(frame: FrameType) -> bool:
    return frame.f_code.co_name == "<module>"


class Follower:
    """Notes only where the result comes from, which costs little."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.result: object = None
        self.returned_at: Place | None = None

    @contextmanager
    def following(self) -> Iterator[None]:
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(None)

    def is_followed(self, frame: FrameType) -> bool:
        code = frame.f_code
        if not code.co_filename.startswith(self.folder) or code.co_name in PARTS_OF_A_LINE:
            return False
        # A program is followed from its first line, but not a module that is only imported.
        return not is_top_level(frame) or frame.f_globals.get("__name__") == "__main__"

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        frame.f_trace_lines = False
        return self.on_event if self.is_followed(frame) else None

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return":
            self.note_result(frame, argument)
        return self.on_event

    def note_result(self, frame: FrameType, value: object) -> None:
        """A value that is only handed on comes from the function that returned it first."""
        if value is None or value is not self.result:
            self.result, self.returned_at = value, self.place(frame)

    def place(self, frame: FrameType) -> Place:
        file = frame.f_code.co_filename[len(self.folder) + 1 :]
        return Place(file.replace(os.sep, "/"), frame.f_lineno or 1)


class Stepper(Follower):
    def __init__(
        self,
        folder: str,
        output: CapturedOutput,
        send: Callable[[Stepped], None],
        windows: list[range],
        on_last: Callable[[], None],
    ) -> None:
        """`windows` holds the numbers of the steps to send. `on_last` is called after them."""
        super().__init__(folder)
        self.output, self.send = output, send
        self.windows, self.on_last = list(windows), on_last
        self.count = 0
        self.next_look = self.windows[0].start
        self.frames: list[FrameType] = []
        self.seen: dict[FrameType, dict[str, str]] = {}
        self.step: Stepped | None = None  # It is always of the innermost frame.
        self.writes = 0

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if not self.is_followed(frame):
            return None
        if self.step:
            self.end_step()
        self.frames.append(frame)
        if is_top_level(frame):  # It has no `def` line to show.
            return self.on_event
        self.count += 1
        if self.count >= self.next_look:
            self.begin_step(StepKind.CALL)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            if self.step:
                self.end_step()
            self.count += 1
            if self.count >= self.next_look:
                self.begin_step(StepKind.LINE)
        elif event == "return":
            self.on_return(frame, argument)
        elif event == "exception" and self.step and not issubclass(argument[0], NOT_ERRORS):
            message = message_of(argument[1], self.folder)
            raised = f"{argument[0].__name__}{message and ': '}{message}"
            self.step = self.step._replace(raised=raised)
        return self.on_event

    def on_return(self, frame: FrameType, value: object) -> None:
        if self.step:
            self.note_result(frame, value)
            is_unwinding = not opname[frame.f_code.co_code[frame.f_lasti]].startswith(ENDINGS)
            self.step = self.step._replace(
                returned=None if is_unwinding or is_top_level(frame) else brief(value)
            )
            self.end_step()
        self.seen.pop(self.frames.pop(), None)
        if self.frames:
            self.count += 1
            if self.count >= self.next_look:
                self.begin_step(StepKind.BACK)

    def begin_step(self, kind: StepKind) -> None:
        if self.count >= self.windows[0].stop:
            self.seen.clear()
            del self.windows[0]
            if not self.windows:
                self.on_last()
            self.next_look = self.windows[0].start
            if self.count < self.next_look:
                return
        frame = self.frames[-1]
        if frame not in self.seen:
            self.seen[frame] = texts_of(outer_variables(frame))
        changed = self.changes(frame) if kind is StepKind.CALL else {}
        where = self.place(frame), frame.f_code.co_name, len(self.frames) - 1
        self.step, self.writes = Stepped(self.count, kind, *where, changed), self.output.writes
        self.send(self.step)

    def end_step(self) -> None:
        step, self.step = self.step, None
        assert step
        changed, printed = self.changes(self.frames[-1]), self.output.since(self.writes)
        if changed or printed or step.returned or step.raised:
            self.send(step._replace(changed=step.changed | changed, printed=printed))

    def changes(self, frame: FrameType) -> dict[str, str]:
        before = self.seen[frame]
        now = self.seen[frame] = texts_of(outer_variables(frame) | own_variables(frame))
        return {name: text for name, text in now.items() if before.get(name) != text}
