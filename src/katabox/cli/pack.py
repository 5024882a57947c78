"""`kata pack`: writing and checking a folder of katas."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from katabox.console.paths import UserPath
from katabox.console.terminal import harmless, print_json, styled
from katabox.errors import InputError
from katabox.packs import open_pack
from katabox.plural import counted

EXAMPLE_PACK = Path(__file__).parents[1] / "example-pack"
SHOW_FORMAT = 1
CASES_SHOWN = 12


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


@pack_command.command("show", epilog="Example: kata pack show fare --pack my-pack")
@click.argument("name", metavar="ID")
@click.option("--pack", metavar="DIR", type=UserPath(), help="A pack, or a file of katas.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every case.")
def show_command(name: str, pack: Path | None, as_json: bool) -> None:
    """Show a kata's inputs, cases and mistakes."""
    from katabox.app.make import overview_of
    from katabox.runners.native.local import local_source
    from katabox.runners.native.runner import Runner

    katas = open_pack(pack)
    if not katas.shows_solutions:
        raise InputError(
            f"{pack} is an assignment that keeps its answers: show the pack it came from"
        )
    with Runner(local_source(for_many=False)) as runner:
        inputs, cases, mistakes = runner.run(overview_of(katas.find(name)))
    if as_json:
        listed = [mistake._asdict() for mistake in mistakes]
        print_json({"format": SHOW_FORMAT, "inputs": inputs, "cases": cases, "mistakes": listed})
        return
    more = [f"and {len(cases) - CASES_SHOWN:,} more, which --json lists"] * (
        len(cases) > CASES_SHOWN
    )
    print_list("Inputs that count", inputs)
    print_list(counted(len(cases), "case"), [*cases[:CASES_SHOWN], *more])
    lines = [
        f"{name}{'' if needs_test else ' (needs no test)'}\n"
        + f"caught by {counted(len(places), 'case')}"
        + "".join(f", such as {cases[place]}" for place in places[:1])
        for name, needs_test, places in mistakes
    ]
    print_list(counted(len(mistakes), "mistake"), lines)


def print_list(heading: str, items: Sequence[str]) -> None:
    print(styled(f"{heading}:", bold=True))
    for item in items:
        print(harmless(f"  - {item}".replace("\n", "\n    ")))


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
