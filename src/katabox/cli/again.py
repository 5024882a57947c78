"""`kata again`."""

import click

from katabox.console.terminal import wrapped
from katabox.tutorial import TUTORIAL
from katabox.workspace.attempts import start_again
from katabox.workspace.progress import progress_of
from katabox.workspace.workspace import open_workspace

from .options import kata_argument


@click.command("again", epilog="Example: kata again bowling")
@kata_argument
def again_command(name: str | None) -> None:
    """Set your attempt aside, and do the kata afresh."""
    workspace = open_workspace()
    kata = workspace.find(name) if name else workspace.choose(None)
    if not progress_of(workspace, kata)["attempts"]:
        workspace.require_started(kata)
    aside = start_again(workspace, kata).relative_to(workspace.root).as_posix()
    attempt = workspace.history(kata).summary().attempt
    print(wrapped(f"Your work on {kata.id} is kept in {aside}/."))
    print(wrapped(f"Attempt {attempt} starts from fresh files, so reopen them in your editor."))
    first = f"add a test of your own, and run `kata check {kata.id}`"
    print(wrapped(f"Next: {'`kata tutorial`' if kata is TUTORIAL else first}."))
