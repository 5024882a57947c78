"""The commands that check a kata. Each starts its sandboxes, and loads the rest while they warm."""

import click

from katabox.console.arguments import json_option
from katabox.errors import InputError
from katabox.runners.native.local import local_runner
from katabox.tutorial import TUTORIAL

from .completion import kata_argument

no_commit_option = click.option("--no-commit", is_flag=True, help="Do not commit a pass.")


@click.command("check", epilog="Example: kata check ticket")
@kata_argument
@click.option("--all", "wants_all", is_flag=True, help="Check every kata that you have started.")
@json_option
@no_commit_option
def check_command(name: str | None, wants_all: bool, as_json: bool, no_commit: bool) -> int:
    """Check your code and your tests, and commit them if all passes."""
    if wants_all and name is not None:
        raise InputError("give an ID or --all, not both")
    with local_runner(for_many=wants_all) as runner:
        from .reporter import Reporter

        reporter = Reporter(runner, as_json=as_json, no_commit=no_commit)
        if wants_all:
            return reporter.check_all()
        check = reporter.check(reporter.workspace.choose(name))
        reporter.show(check)
        return 0 if check.report.passed else 1


@click.command("watch", epilog="Example: kata watch")
@kata_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report a line.")
@no_commit_option
def watch_command(name: str | None, as_json: bool, no_commit: bool) -> None:
    """Check a kata whenever you save its files, with keys for hints."""
    with local_runner(for_many=True) as runner:
        from .reporter import Reporter
        from .watch import Watch

        Watch(Reporter(runner, as_json=as_json, no_commit=no_commit), name).run()


@click.command("hint", epilog="Example: kata hint")
@kata_argument
def hint_command(name: str | None) -> None:
    """Get one more hint for what is failing now."""
    with local_runner() as runner:
        from .reporter import Reporter

        reporter = Reporter(runner)
        check = reporter.check(reporter.workspace.choose(name))
        reporter.record(check)
        reporter.show_hint(check)


@click.command("tutorial", epilog="Example: kata tutorial")
@json_option
def tutorial_command(as_json: bool) -> None:
    """Learn what a test is, in about ten minutes. Start here."""
    with local_runner() as runner:
        from .reporter import Reporter

        reporter = Reporter(runner, as_json=as_json)
        if TUTORIAL not in reporter.workspace.katas:
            raise InputError(
                "a kata here is named tutorial: take the lesson in a new workspace, "
                "made with `kata init my-katas`"
            )
        reporter.practice.start(TUTORIAL)
        reporter.show(reporter.check(TUTORIAL))
