"""Showing one more hint."""

from contextlib import suppress

from katabox.console.terminal import harmless, styled, wrapped
from katabox.feedback.hints import Hint, hints
from katabox.feedback.report import Report
from katabox.judge.answer_key import AnswerKey
from katabox.packs import Kata
from katabox.protocol.work import Work
from katabox.runners.native.runner import Runner
from katabox.tutorial.steps import is_tutorial
from katabox.workspace.workspace import Workspace

from .rendering import is_finished, report_text


def show_hint(
    workspace: Workspace, kata: Kata, key: AnswerKey, report: Report, work: Work, runner: Runner
) -> None:
    topic, stages = runner.run(hints(key, report, work))
    if stages:
        given = len(stages)  # Where nothing can be recorded, the later hints must still be had.
        with suppress(OSError):
            given = workspace.history(kata).next_hint_number(topic, most=len(stages))
        shown = (hint_text(hint, n, len(stages)) for n, hint in enumerate(stages[:given], start=1))
        print(*shown, sep="\n\n")
    elif is_tutorial(key.lesson) and not is_finished(key.lesson, report, work):
        print(report_text(key.lesson, report, work))
    else:
        words = f"{kata.id} passes, so there is nothing to hint at. Run `kata check {kata.id}`."
        print(wrapped(words))


def hint_text(hint: Hint, number: int, total: int) -> str:
    """Code stands at the margin and is never wrapped, so that it can be copied as it is."""
    words = wrapped(f"Hint {number} of {total}: {hint.text}", rest="  ")
    code = "\n".join(styled(harmless(line), "cyan") for line in hint.code.splitlines())
    return f"{words}\n\n{code}" if code else words
