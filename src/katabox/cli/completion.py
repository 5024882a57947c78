"""Shell completion."""

import click

from katabox.packs import BUILT_IN


def complete_kata(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [kata.id for kata in BUILT_IN.unordered_katas() if kata.id.startswith(typed)]


@click.command("completion", epilog='Example: eval "$(kata completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion_command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and katas."""
    from click.shell_completion import get_completion_class

    completion = get_completion_class(shell)
    assert completion is not None
    print(completion(ctx.find_root().command, {}, "kata", "_KATA_COMPLETE").source())
