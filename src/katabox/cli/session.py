"""What follows from a check in a workspace: a step in the history, a report and a commit."""

from typing import TYPE_CHECKING, Any, NamedTuple

from katabox.console.terminal import harmless, note, print_json, wrapped
from katabox.feedback.checker import check
from katabox.feedback.report import Report
from katabox.judge.answer_key import AnswerKey
from katabox.packs import Kata
from katabox.packs.lesson import lesson_of
from katabox.protocol.work import Work
from katabox.runners.native.runner import Runner
from katabox.tutorial import TUTORIAL
from katabox.workspace.files import read_nearby, read_work
from katabox.workspace.workspace import open_workspace

from . import rendering
from .workspace import what_next

if TYPE_CHECKING:
    from katabox.workspace.commits import Outcome


class Checked(NamedTuple):
    kata: Kata
    key: AnswerKey
    work: Work  # The files as they were checked.
    report: Report


class Session:
    def __init__(self, runner: Runner, *, as_json: bool = False, no_commit: bool = False) -> None:
        self.workspace = open_workspace()
        self.runner, self.as_json = runner, as_json
        self.commits = self.workspace.commits and not no_commit
        self.keys: dict[str, AnswerKey] = {}

    def check_and_show(self, kata: Kata) -> Checked:
        checked = self.check(kata)
        self.show(checked)
        return checked

    def check(self, kata: Kata) -> Checked:
        if kata.id not in self.keys:  # A key keeps the reference's answers for the next check.
            self.keys[kata.id] = AnswerKey(lesson_of(kata))
        key, work = self.keys[kata.id], read_work(self.workspace.folder(kata))
        report = self.runner.run(check(key, work, read_nearby(self.workspace.root)))
        return Checked(kata, key, work, report)

    def record(self, checked: Checked, *, as_current: bool = True) -> None:
        """A workspace that cannot be written to costs the step, and not the verdict."""
        if as_current:
            self.workspace.mark_current(checked.kata)
        try:
            self.workspace.history(checked.kata).record_step(checked.work, checked.report)
        except OSError as error:
            place = error.filename or self.workspace.root
            note(f"This check is not in your history: {place}: {error.strerror}.")

    def commit(self, checked: Checked) -> "Outcome | None":
        if not (self.commits and is_finished(checked)):
            return None
        from katabox.workspace.commits import Outcome, commit_pass

        if read_work(self.workspace.folder(checked.kata)) != checked.work:
            return Outcome("Not committed: the files just changed.")
        return commit_pass(self.workspace, checked.kata)

    def json_of(self, checked: Checked) -> dict[str, Any]:
        """Commit a pass, and return the whole report."""
        outcome = self.commit(checked)
        advice = rendering.advice_json(checked.key.lesson, checked.report, checked.work)
        return checked.report.as_json() | advice | {"commit": outcome and outcome.text}

    def show(self, checked: Checked, footer: str | None = None) -> None:
        """Record, report and commit. A footer takes the place of the advice on what to type."""
        self.record(checked)
        if self.as_json:
            print_json(self.json_of(checked))
            return
        _, key, work, report = checked
        text = rendering.report_text(key.lesson, report, work, is_watched=footer is not None)
        print(text, flush=True)
        if is_finished(checked):
            print()
            show_outcome(self.commit(checked))
            if footer is None:
                print(wrapped(self.after_a_pass(checked.kata)))
        if footer:
            print(f"\n{footer}", flush=True)

    def after_a_pass(self, kata: Kata) -> str:
        has_solution = kata is not TUTORIAL and self.workspace.pack.shows_solutions
        compare = f"Compare with `kata solution {kata.id}`. " if has_solution else ""
        return compare + what_next(self.workspace)

    def show_hint(self, checked: Checked) -> None:
        from .hint import show_hint

        kata, key, work, report = checked
        show_hint(self.workspace, kata, key, report, work, self.runner)

    def show_try(self, checked: Checked) -> None:
        from .trying import show_try

        show_try(checked.key, checked.work, checked.report, self.runner)


def is_finished(checked: Checked) -> bool:
    return rendering.is_finished(checked.key.lesson, checked.report, checked.work)


def show_outcome(outcome: "Outcome | None", indent: str = "") -> None:
    if outcome:
        print(wrapped(outcome.message, indent, indent))
        for command in outcome.remedy:
            print(harmless(f"{indent}  {command}"))
