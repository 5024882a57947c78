"""A test may start a kata's script by itself, with `runpy` or `import` and a mock of `input`.

Such a run is noted as the call of `program.run` that it amounts to, so it is judged like one.
"""

import builtins
import re
import sys
from collections.abc import Callable
from functools import wraps
from types import CodeType
from typing import Any

from katabox.packs.lesson import Lesson, compiled
from katabox.protocol.facts import Answer
from katabox.protocol.program import NUMBER, Output

from .recorder import MOST_LOGGED, Recorder, call_text

START = "__katabox_start__"


class Console:
    """Stands between a script and the test's own keyboard and screen. Prompts do not count."""

    def __init__(self) -> None:
        self.keyboard: Callable[..., str] = builtins.input
        self.screen, self.is_prompting = sys.stdout, False
        self.typed: list[str] = []
        self.printed: list[str] = []
        self.prompts: list[str] = []

    def input(self, *prompt: object) -> str:
        self.is_prompting = True
        try:
            self.typed.append(self.keyboard(*prompt))
        finally:
            self.is_prompting = False
        return self.typed[-1]

    def write(self, text: str) -> int:
        (self.prompts if self.is_prompting else self.printed).append(text)
        return self.screen.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.screen, name)


class DirectRuns:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.output: Output | None = None  # Of the run that is being noted.

    def answering(self, run: Callable[..., Output]) -> Callable[..., Output]:
        """The script must not run a second time, since it may write files or draw lots."""
        return wraps(run)(lambda *lines: run(*lines) if self.output is None else self.output)

    def stand_in(self, script: CodeType, watched_run: Callable[..., object]) -> CodeType:
        def start(namespace: dict[str, Any]) -> None:
            console = Console()
            builtins.input, sys.stdout = console.input, console
            try:
                exec(script, namespace)
            finally:
                builtins.input, sys.stdout = console.keyboard, console.screen
                self.note(console, watched_run, isinstance(sys.exc_info()[1], SystemExit | None))

        setattr(builtins, START, start)
        return compiled(f"{START}((lambda: 0).__globals__)", "script")

    def note(self, console: Console, watched_run: Callable[..., object], has_ended: bool) -> None:
        """With `print` mocked, or `sys.stdin` read directly, all that is known is that it ran."""
        if has_ended and any(console.prompts):
            self.recorder.mark_unpromised()
        if has_ended and console.typed and console.printed:
            self.output = Output("".join(console.printed), self.recorder.lesson.ignore)
            watched_run(*console.typed)
            self.output = None
        elif len(log := self.recorder.asked.log) < MOST_LOGGED:
            log.append(Answer(call_text("run", tuple(console.typed), {})))


def is_of_the_output(operator: str, wanted: object, lesson: Lesson) -> bool:
    """Whether what a test seeks on the screen cannot be a prompt.

    It is at the screen's end, or the statement shows it, perhaps with other numbers.
    """
    sought, shown = (re.sub(NUMBER, "0", text) for text in (str(wanted).strip(), lesson.statement))
    is_shown = re.search(rf"""(^ *|['"`]){re.escape(sought)}(['"`]|$)""", shown, re.MULTILINE)
    return operator in ("==", "endswith") or is_shown is not None
