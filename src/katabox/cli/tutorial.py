"""The first lesson's command."""

import click

from katabox.console.arguments import json_option
from katabox.errors import InputError
from katabox.runners.native.local import local_runner
from katabox.tutorial import TUTORIAL


@click.command("tutorial", epilog="Example: kata tutorial")
@json_option
def tutorial_command(as_json: bool) -> None:
    """Learn what a test is, in about ten minutes. Start here."""
    with local_runner() as runner:
        from .session import Session

        session = Session(runner, as_json=as_json)
        if session.workspace.pack.with_id(TUTORIAL.id):
            raise InputError(
                "a kata here is named tutorial: take the lesson in a new workspace, "
                "made with `kata init my-katas`"
            )
        session.workspace.start(TUTORIAL)
        session.check_and_show(TUTORIAL)
