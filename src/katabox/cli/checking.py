"""The commands that check a kata."""

from functools import cache

import click

from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, note, print_json, styled
from katabox.judge.advice import hints, next_step
from katabox.judge.checker import check
from katabox.judge.key import Key
from katabox.judge.report import Report
from katabox.packs import Kata
from katabox.packs.lesson import Lesson, lesson_of
from katabox.protocol.work import Work
from katabox.runners.local import ALL_BENCHES, local_runner
from katabox.runners.runner import Runner
from katabox.workspace.files import digest, read_work
from katabox.workspace.workspace import Workspace, open_workspace

from .rendering import report_text, wrapped
from .workspace import kata_argument, what_next

key_of = cache(Key)
no_commit_option = click.option("--no-commit", is_flag=True, help="Do not commit a pass.")


@click.command("check", epilog="Example: kata check ticket")
@kata_argument
@json_option
@no_commit_option
def check_command(name: str | None, as_json: bool, no_commit: bool) -> int:
    """Check your code and your tests, and commit them if all passes."""
    workspace = open_workspace()
    kata = workspace.choose(name)
    with local_runner() as runner:
        report = check_and_show(workspace, kata, runner, as_json, no_commit)
    return 0 if report.passed else 1


@click.command("watch", epilog="Example: kata watch")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report a line.")
@no_commit_option
def watch_command(as_json: bool, no_commit: bool) -> None:
    """Check a kata whenever you save its files. Ctrl-C stops."""
    from katabox.workspace.watching import saved_katas

    workspace = open_workspace()
    if not workspace.started():
        note("Waiting for a kata: run `kata start` in another terminal.")
    saves = saved_katas(workspace, workspace.choose(None) if workspace.started() else None)
    with local_runner(for_many=True) as runner:
        for kata in saves:
            if not as_json:
                click.clear()
            check_and_show(workspace, kata, runner, as_json, no_commit)
            if not as_json:
                print("Watching for your next save. Ctrl-C stops.", flush=True)
            runner.prepare(*ALL_BENCHES)


def checked(workspace: Workspace, kata: Kata, runner: Runner) -> tuple[Lesson, Report, Work]:
    """Check and record, and also return the files as they were checked."""
    workspace.mark_current(kata)
    lesson, work = lesson_of(kata), read_work(workspace.folder(kata))
    report = runner.run(check(key_of(lesson), work))
    workspace.history(kata).record_check(digest(work), report)
    return lesson, report, work


def check_and_show(
    workspace: Workspace, kata: Kata, runner: Runner, as_json: bool, no_commit: bool
) -> Report:
    lesson, report, work = checked(workspace, kata, runner)
    step = next_step(lesson, report)
    commit = None
    if report.passed and workspace.commits and not no_commit:
        is_current = read_work(workspace.folder(kata)) == work
        commit = workspace.commit(kata) if is_current else "Not committed: the files just changed."
    if as_json:
        print_json(report.as_json() | {"next": step and step.advice, "commit": commit})
    else:
        ending = (
            "Stuck? Run `kata hint`." if step else f"{commit or ''} {after_a_pass(workspace, kata)}"
        )
        print(report_text(report, step, ending.strip()), flush=True)
    return report


def after_a_pass(workspace: Workspace, kata: Kata) -> str:
    return f"Compare with `kata solution {kata.id}`. {what_next(workspace)}"


@click.command("hint", epilog="Example: kata hint")
@kata_argument
def hint_command(name: str | None) -> None:
    """Get one more hint for what is failing now."""
    workspace = open_workspace()
    kata = workspace.choose(name)
    with local_runner() as runner:
        lesson, report, _ = checked(workspace, kata, runner)
        staged = runner.run(hints(key_of(lesson), report))
    if not staged:
        print(f"{kata.id} passes, so there is nothing to hint at. Run `kata check {kata.id}`.")
        return
    given = min(workspace.history(kata).next_hint_number(staged[0]), len(staged))
    for number, hint in enumerate(staged[:given], start=1):
        words, *code = hint.splitlines()
        print(wrapped(f"Hint {number} of {len(staged)}: {words}", rest="  "))
        for line in code:
            print(styled(f"    {harmless(line)}", "cyan"))
