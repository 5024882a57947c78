"""Showing checks and hints in a terminal, for `check`, `watch`, `hint` and `tutorial`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from katabox.app.practise import CheckedWork, open_practice
from katabox.console.terminal import harmless, note, print_json, styled, wrapped
from katabox.errors import InputError
from katabox.feedback.next_step import next_step
from katabox.feedback.report import REPORT_FORMAT
from katabox.feedback.running import still_running
from katabox.packs import Kata
from katabox.protocol.facts import Place
from katabox.runners.native.runner import Runner
from katabox.workspace.workspace import NONE_STARTED

from . import explained
from .progress import what_next
from .report import COLOURS, advice_json, report_text

if TYPE_CHECKING:
    from katabox.feedback.hints import Hint
    from katabox.workspace.git import CommitResult


class Reporter:
    def __init__(self, runner: Runner, *, as_json: bool = False, no_commit: bool = False) -> None:
        self.practice = open_practice()
        self.workspace = self.practice.workspace
        self.workspace.commits &= not no_commit
        self.runner, self.as_json = runner, as_json

    def check(self, kata: Kata, should_stop: Callable[[], bool] | None = None) -> CheckedWork:
        places: list[Place] = []

        def tell_once(place: Place) -> None:
            if not places:
                note(str(still_running(place)))
            places.append(place)

        return self.runner.run(self.practice.check(kata), tell_once, should_stop)

    def record(self, check: CheckedWork, *, as_current: bool = True) -> None:
        """A workspace that cannot be written to costs the step, and not the verdict."""
        if as_current:
            self.workspace.mark_current(check.kata)
        try:
            self.practice.record(check)
        except OSError as error:
            place = error.filename or self.workspace.root
            note(f"This check is not in your history: {place}: {error.strerror}.")

    def json_of(self, check: CheckedWork) -> dict[str, Any]:
        """Commit a pass, and return the whole report."""
        commit = self.practice.commit(check)
        advice = advice_json(check.key.lesson, check.report, check.work)
        return check.report.as_json() | advice | {"commit": commit and commit.text}

    def show(self, check: CheckedWork, footer: str | None = None) -> None:
        """Record, report and commit. A footer takes the place of the advice on what to type."""
        self.record(check)
        if self.as_json:
            print_json(self.json_of(check))
            return
        kata, key, work, report = check
        name = self.workspace.name(kata)
        if name != kata.id:
            title = self.workspace.pack_of(kata).title
            print(wrapped(f"{title}: this {kata.id} is in {name}/, so in commands call it {name}."))
        print(report_text(key.lesson, report, work, is_watched=footer is not None), flush=True)
        if check.is_finished:
            print()
            if commit := self.practice.commit(check):
                show_commit(commit)
            if footer is None:
                has_solution = self.practice.has_solution(kata)
                compare = f"Compare with `kata solution {name}`. " if has_solution else ""
                print(wrapped(compare + what_next(self.practice)))
        if footer:
            print(f"\n{footer}", flush=True)

    def show_hint(self, check: CheckedWork) -> None:
        kata, key, work, report = check
        given, total, _ = self.runner.run(self.practice.hint(check))
        if given:
            print(*(hint_text(hint, n, total) for n, hint in enumerate(given, start=1)), sep="\n\n")
        elif check.tutorial_step and not check.is_finished:
            print(report_text(key.lesson, report, work))
        else:
            name = self.workspace.name(kata)
            print(
                wrapped(f"{name} passes, so there is nothing to hint at. Run `kata check {name}`.")
            )

    def check_all(self) -> int:
        """Show a line for each started kata. One that cannot be checked stops no other."""
        name, packs = self.workspace.name, self.workspace.packs
        katas = [kata for pack in packs for kata in pack.katas if self.workspace.is_started(kata)]
        if not katas:
            raise InputError(NONE_STARTED)
        width = max(len(name(kata)) for kata in katas)
        reports, left, status = [], [], 0
        for kata in katas:
            try:
                check = self.check(kata)
            except (InputError, OSError) as error:
                why, status = explained(error), 2
                left.append(kata)
                about = {"format": REPORT_FORMAT, "kata": kata.id}
                reports.append(about | {"passed": False, "error": why})
                if not self.as_json:
                    print(f"{name(kata):{width}}  not checked\n{indented(why)}", flush=True)
                continue
            self.record(check, as_current=False)
            left += [] if check.report.passed else [kata]
            if self.as_json:
                reports.append(self.json_of(check))
            else:
                self.show_line(check, width)
        if self.as_json:
            print_json(reports)
        else:
            more = f" For a whole report, run `kata check {name(left[0])}`." if left else ""
            print(f"\n{wrapped(f'{len(katas) - len(left)} of {len(katas)} started pass.{more}')}")
        return status or int(bool(left))

    def show_line(self, check: CheckedWork, width: int) -> None:
        light = check.report.light
        state = "passes" if check.report.passed else f"{light}, not passed"
        print(
            f"{self.workspace.name(check.kata):{width}}  {styled(state, COLOURS[light])}",
            flush=True,
        )
        if step := next_step(check.key.lesson, check.report):
            print(indented(step.advice))
        if (commit := self.practice.commit(check)) and commit.is_news:
            show_commit(commit, indent="    ")


def indented(text: str) -> str:
    return wrapped(text, "    ", "    ")


def hint_text(hint: "Hint", number: int, total: int) -> str:
    """Code stands at the margin and is never wrapped, so that it can be copied as it is."""
    words = wrapped(f"Hint {number} of {total}: {hint.text!s}", rest="  ")
    code = "\n".join(styled(harmless(line), "cyan") for line in hint.code.splitlines())
    return f"{words}\n\n{code}" if code else words


def show_commit(commit: "CommitResult", indent: str = "") -> None:
    print(wrapped(commit.message, indent, indent))
    for command in commit.remedy:
        print(harmless(f"{indent}  {command}"))
