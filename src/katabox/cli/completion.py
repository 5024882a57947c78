"""A kata's id as an argument, and completing commands and ids with Tab."""

import click

from katabox.errors import InputError


def complete_kata(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Offer the katas of the workspace's packs, and outside a workspace the built-in ones."""
    from katabox.workspace.settings import current_shelves

    try:
        shelves = current_shelves()
    except (InputError, OSError):
        return []  # The command will say what is wrong; Tab must not write over the prompt.
    names = (each.folder_of(kata.id) for each in shelves for kata in each.pack.unordered_katas())
    return [name for name in names if name.startswith(typed)]


kata_argument = click.argument("name", metavar="[ID]", required=False, shell_complete=complete_kata)


@click.command("completion", epilog='Example: eval "$(kata completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion_command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and katas."""
    from click.shell_completion import get_completion_class

    completion = get_completion_class(shell)
    assert completion is not None
    print(completion(ctx.find_root().command, {}, "kata", "_KATA_COMPLETE").source())
