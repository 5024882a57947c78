"""The commands that check a kata. Each starts its sandboxes, and loads the rest while they warm."""

import click

from katabox.console.arguments import json_option
from katabox.errors import InputError
from katabox.runners.native.local import local_runner

from .options import kata_argument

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
        from .session import Session

        session = Session(runner, as_json=as_json, no_commit=no_commit)
        if wants_all:
            from .check_all import check_all

            return check_all(session)
        return 0 if session.check_and_show(session.workspace.choose(name)).report.passed else 1


@click.command("watch", epilog="Example: kata watch")
@kata_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report a line.")
@no_commit_option
def watch_command(name: str | None, as_json: bool, no_commit: bool) -> None:
    """Check a kata whenever you save its files, with keys for hints."""
    with local_runner(for_many=True) as runner:
        from .session import Session
        from .watch import Watch

        Watch(Session(runner, as_json=as_json, no_commit=no_commit), name).run()


@click.command("hint", epilog="Example: kata hint")
@kata_argument
def hint_command(name: str | None) -> None:
    """Get one more hint for what is failing now."""
    with local_runner() as runner:
        from .session import Session

        session = Session(runner)
        checked = session.check(session.workspace.choose(name))
        session.record(checked)
        session.show_hint(checked)
