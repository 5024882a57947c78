"""The `kata` command. Each subcommand is imported only when it is used."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from katabox import __version__
from katabox.console.terminal import note
from katabox.errors import InputError

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
SECTIONS = {
    "Explore": {
        "list": "browse",
        "show": "browse",
        "run": "run",
        "ladder": "ladder",
        "demo": "demo",
    },
    "Practise": {
        "init": "init",
        **dict.fromkeys(("start", "status", "solution"), "progress"),
        **dict.fromkeys(("check", "watch", "hint", "tutorial"), "check"),
        "try": "trace",
        "replay": "replay",
        "again": "progress",
        "handin": "handin",
    },
    "Teach": {"make": "make", "assign": "assign", "grade": "grade", "pack": "pack"},
    "Set up": {"web": "web", "completion": "completion"},
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"katabox.cli.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in MODULES and not ctx.resilient_parsing:
            from katabox.packs import nearest

            near = nearest(args[0], MODULES)
            guess = f". Did you mean {near}?" if near else ""
            raise click.UsageError(f"there is no command {args[0]!r}{guess}", ctx)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [(n, c.get_short_help_str(66)) for n, c in commands.items() if c]
                )


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: kata demo",
)
@click.version_option(__version__, message="katabox %(version)s")
def kata() -> None:
    """Learn to program test-first."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. Bad input becomes one line and status 2."""
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (click.ClickException, InputError, OSError) as error:
        if is_a_closed_pipe(error):
            os.dup2(
                os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
            )  # Python flushes at exit.
            return CLOSED_PIPE
        note(f"kata: {explained(error)}")
        return BAD_INPUT
    return status


def is_a_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument, and names no file."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL and sys.platform == "win32":
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def dispatch(arguments: list[str]) -> int:
    if "_KATA_COMPLETE" in os.environ:
        kata.main(arguments, prog_name="kata")
    try:
        with kata.make_context("kata", arguments) as context:
            return int(kata.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as bare:
        print(bare.format_message())
        return 0


def explained(error: Exception) -> str:
    if isinstance(error, click.UsageError) and error.ctx:
        return f"{error.format_message().rstrip('.')} (see {error.ctx.command_path} --help)"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
