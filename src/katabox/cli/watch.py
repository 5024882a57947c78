"""`kata watch`: a check at each save, and keys in between."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from katabox.app.practise import CheckedWork
from katabox.console.keys import Keys
from katabox.console.terminal import clear_screen, note, styled, wrapped
from katabox.errors import InputError
from katabox.packs import Kata
from katabox.protocol.work import Work
from katabox.runners.native.local import ALL_BENCHES
from katabox.runners.native.runner import StoppedError
from katabox.workspace.files import read_work
from katabox.workspace.saves import Saves

from . import explained
from .browse import show_statement
from .reporter import Reporter

KEYS = "h hint  t try  s statement  c check  n next kata  q quit"
MOST_OVERTAKEN = 3  # Then a report is shown anyway, or constant saving would never get one.


class Watch:
    def __init__(self, reporter: Reporter, name: str | None) -> None:
        self.reporter = reporter
        self.practice, self.workspace = reporter.practice, reporter.workspace
        self.follows_saves = name is None
        self.kata = self.workspace.choose(name) if name or self.workspace.started() else None
        self.checked: CheckedWork | None = None
        self.saves = Saves(self.workspace)

    def run(self) -> None:
        with closing(self.saves), closing(Keys()) as keys:
            if not self.reporter.as_json:
                keys.listen()
            self.check()
            while True:
                for kata in self.saves.wait(self.kata):
                    self.on_save(kata)
                for key in "" if self.reporter.as_json else keys.pressed():
                    if key == "q":
                        return
                    self.on_key(key)

    def on_save(self, kata: Kata) -> None:
        name = self.workspace.name
        is_current = self.kata is not None and name(kata) == name(self.kata)
        if is_current or (self.follows_saves and self.workspace.is_started(kata)):
            self.kata = kata
            self.check()

    def on_key(self, key: str) -> None:
        if key in "c\n":
            self.check()
        elif key == "n":
            with self.page():
                self.go_on()
        elif key == "s" and self.kata:
            with self.page():
                show_statement(self.kata, self.practice.terms(self.kata).task)
        elif key == "h" and self.kata:
            with self.page():
                self.reporter.show_hint(self.checked or self.latest_check(self.kata))
        elif key == "t" and self.kata:
            from .trace import trace_text

            with self.page():
                tracing = self.practice.trace(self.workspace.require_started(self.kata))
                print(trace_text(self.reporter.runner.run(tracing)), flush=True)

    def check(self) -> None:
        self.checked = None
        if self.kata is None:
            how = "run `kata start` in another terminal"
            self.show_error(f"No kata is started yet: {'press n, or ' * has_keys()}{how}.")
            return
        try:
            self.checked = self.latest_check(self.kata)
            if not self.reporter.as_json:
                clear_screen()
            self.reporter.show(self.checked, self.footer())
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            self.show_error(f"No verdict: {explained(error)}")
        self.reporter.runner.prepare(*ALL_BENCHES)

    def latest_check(self, kata: Kata) -> CheckedWork:
        """Drop a check that a save overtook: it is stale, and may be of a half-written file."""
        for _ in range(MOST_OVERTAKEN - 1):
            is_overtaken = partial(self.has_changed, kata, self.code_in(kata))
            with suppress(StoppedError):
                checked = self.reporter.check(self.workspace.require_started(kata), is_overtaken)
                if not self.has_changed(kata, code_of(checked.work)):
                    break
        else:
            checked = self.reporter.check(self.workspace.require_started(kata))
        self.saves.seen[self.workspace.name(kata)] = checked.work
        return checked

    def code_in(self, kata: Kata) -> Work:
        return code_of(read_work(self.workspace.folder(kata)))

    def has_changed(self, kata: Kata, code: Work) -> bool:
        return self.code_in(kata) != code

    def show_error(self, message: str) -> None:
        if self.reporter.as_json:
            note(message)
        else:
            with self.page():
                print(wrapped(message))

    @contextmanager
    def page(self) -> Iterator[None]:
        """Give the screen to something other than a report. Its failure does not end the watch."""
        clear_screen()
        try:
            yield
        except (InputError, OSError) as error:
            print(wrapped(explained(error)))
        print(f"\n{self.footer()}", flush=True)
        self.reporter.runner.prepare(*ALL_BENCHES)

    def go_on(self) -> None:
        if (kata := self.practice.next_kata(after=self.kata)) is None:
            print("There is no other kata left to pass.")
            return
        self.practice.start(kata)
        self.saves.changed([kata])  # So that no report replaces the statement before a save.
        self.kata, self.checked = kata, None
        show_statement(kata, self.practice.terms(kata).task)
        file = f"{self.workspace.name(kata)}/test_{kata.id}.py"
        print(f"\n{wrapped(f'Now add a test to {file}, and save it.')}")

    def footer(self) -> str:
        if not has_keys():
            return "Watching for your next save. Ctrl-C stops."
        is_done = self.checked is not None and self.checked.is_finished
        lead = "Press n for the next kata." if is_done else "Watching for your next save."
        return f"{lead}\n{styled(KEYS, bold=True)}"


def has_keys() -> bool:
    return sys.stdin.isatty()


def code_of(work: Work) -> Work:
    return {name: content for name, content in work.items() if name.endswith(".py")}
