"""`kata pack`: writing and checking a folder of katas."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, styled
from katabox.errors import InputError
from katabox.packs import open_pack

EXAMPLE_PACK = Path(__file__).parents[1] / "example-pack"


@click.group("pack", epilog="Example: kata pack new my-pack")
def pack_command() -> None:
    """Write and check your own katas."""


@pack_command.command("new", epilog="Example: kata pack new my-pack")
@click.argument("folder", metavar="DIR", type=UserPath(file_okay=False))
def new_command(folder: Path) -> None:
    """Make a pack with one working kata to copy."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty: choose a new folder")
    shutil.copytree(
        EXAMPLE_PACK,
        folder,
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    print(f"Made the pack {folder}, with the example kata leap_year. Copy it for each new kata.")
    print(f'Next: kata pack check "{folder}"')


@pack_command.command("check", epilog="Example: kata pack check my-pack")
@click.argument("folder", metavar="[PATH]", required=False, type=UserPath())
def check_command(folder: Path | None) -> int:
    """Report every fault in a pack, or with no PATH in the built-in katas."""
    from katabox.authoring.pack_check import findings_in
    from katabox.runners.native.launcher import usable_cores

    katas, total = open_pack(folder).unordered_katas(), 0
    pool = ThreadPoolExecutor(usable_cores())
    try:
        for kata, (faults, warnings) in zip(katas, pool.map(findings_in, katas), strict=True):
            print(f"{kata.id}: {styled('faulty', 'red') if faults else styled('ok', 'green')}")
            for fault in [*faults, *(f"warning: {warning}" for warning in warnings)]:
                print(harmless(f"  - {fault}".replace("\n", "\n      ")))
            total += len(faults)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Katas: {len(katas)}. Faults: {total}.")
    return 1 if total else 0
