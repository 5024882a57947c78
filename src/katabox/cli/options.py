"""Arguments that several commands take."""

import click

from katabox.console.paths import UserPath

from .completion import complete_kata

kata_argument = click.argument("name", metavar="[ID]", required=False, shell_complete=complete_kata)
pack_option = click.option(
    "--pack",
    type=UserPath(),
    help="Use the katas of this assignment file or folder, not the built-in ones.",
)
