"""Moving through the katas: `kata start`, `status`, `solution` and `again`."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from katabox.app.practise import Practice, SolutionWithheldError, Standing, open_practice
from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, note, print_json, styled, wrapped
from katabox.packs import Kata
from katabox.plural import counted
from katabox.protocol.work import is_test_file
from katabox.tutorial import TUTORIAL
from katabox.workspace.layout import STATEMENT
from katabox.workspace.settings import current_pack, workspace_root
from katabox.workspace.summary import LIGHTS
from katabox.workspace.workspace import named

from .browse import show_statement
from .completion import kata_argument

# A terminal shows the last lines, so the work in hand comes last.
STATE_COLOURS = {"not started": None, "passed": "green", "started": "yellow"}
MARGIN = " " * 13


@click.command("start", epilog="Example: kata start ticket")
@kata_argument
def start_command(name: str | None) -> None:
    """Start a kata, or with no ID the next one. Never overwrites your work."""
    practice = open_practice()
    kata = named(practice.pack, name) if name else practice.new_kata()
    if kata is None:
        print("Every kata is started. `kata status` shows which are still to pass.")
        return
    written = practice.start(kata)
    show_statement(kata)
    print(f"\n{'Started' if written else 'Back to'} {kata.id}:")
    purposes = {STATEMENT: "the task", f"{kata.id}.py": "your code"}
    for file in kata.starting_files():
        purpose = purposes.get(file, "your tests" if is_test_file(file) else "for your use")
        kept = "" if file in written else " (kept as it was)"
        print(harmless(f"  {kata.id}/{file} - {purpose}{kept}"))
    if (here := practice.workspace.kata_at(Path.cwd())) and here.id != kata.id:
        print(wrapped(f"You are in the folder of {here.id}, so first: cd ../{kata.id}"))
    if kata is TUTORIAL:
        print("Next: `kata tutorial`.")
    elif practice.standing(kata).state == "passed":
        print(wrapped(f"You have passed it. To do it afresh, run `kata again {kata.id}`."))
    else:
        print(wrapped("Next: add a test of your own, and run `kata check`."))


@click.command("solution", epilog="Example: kata solution ticket")
@kata_argument
@click.option("--force", is_flag=True, help="Show it before you have passed.")
def solution_command(name: str | None, force: bool) -> int:
    """Show the reference solution of a kata that you have passed."""
    kata = named(current_pack(), name) if name else None
    if kata and force and not workspace_root():  # No learner's history or seal is concerned.
        sys.stdout.write(kata.text("solution.py"))
        return 0
    practice = open_practice()
    try:
        sys.stdout.write(practice.solution(kata or practice.workspace.choose(None), force=force))
    except SolutionWithheldError as refusal:
        note(str(refusal))
        return 1
    return 0


@click.command("again", epilog="Example: kata again bowling")
@kata_argument
def again_command(name: str | None) -> None:
    """Set your attempt aside, and do the kata afresh."""
    practice = open_practice()
    kata = practice.workspace.find(name) if name else practice.workspace.choose(None)
    aside = practice.again(kata).relative_to(practice.workspace.root).as_posix()
    attempt = practice.standing(kata).attempt
    print(wrapped(f"Your work on {kata.id} is kept in {aside}/."))
    print(wrapped(f"Attempt {attempt} starts from fresh files, so reopen them in your editor."))
    first = f"add a test of your own, and run `kata check {kata.id}`"
    print(wrapped(f"Next: {'`kata tutorial`' if kata is TUTORIAL else first}."))


@click.command("status", epilog="Example: kata status")
@json_option
def status_command(as_json: bool) -> None:
    """Show your progress through the katas."""
    practice = open_practice()
    status = practice.status()
    if as_json:
        print_json(
            {"format": 1, "katas": {kata.id: row_json(kata, status[kata]) for kata in status}}
        )
        return
    passed = sum(standing.state == "passed" for standing in status.values())
    lines = lines_for_a_reader(status) if sys.stdout.isatty() else lines_for_a_script(status)
    print(*lines, "", sep="\n")
    print(wrapped(f"{passed} of {len(status)} passed. {what_next(practice)}"))


def what_next(practice: Practice) -> str:
    if (kata := practice.next_kata()) is None:
        hand_in = " `kata handin` saves them for your teacher." * practice.pack.is_assignment
        return f"You have passed every kata!{hand_in}"
    if practice.workspace.is_started(kata):
        return f"Next: `kata check {kata.id}`."
    return f"Next: `kata start` for {kata.id}."


def row_json(kata: Kata, standing: Standing) -> dict[str, Any]:
    return {
        "state": standing.state,
        "red": len(standing.lights) - standing.passes,  # Whatever their light.
        "green": standing.passes,
        "test_first": standing.is_test_first,
        "lights": light_counts(standing),
        "attempts": standing.attempt,
        "hints": standing.hints,
        "solution_seen": standing.saw_solution,
        "practises": kata.practises,
    }


def light_counts(standing: Standing) -> dict[str, int]:
    return {light: standing.lights.count(light) for light in LIGHTS.values()}


def lines_for_a_reader(status: Mapping[Kata, Standing]) -> Iterator[str]:
    for state, colour in STATE_COLOURS.items():
        for kata, standing in status.items():
            if standing.state == state:
                about = f"{kata.id}: {', '.join(kata.practises)}" if kata.practises else kata.id
                about = wrapped(about, MARGIN, f"{MARGIN}  ").lstrip()
                label = styled(state.ljust(len(MARGIN)), colour)
                yield label + about.replace(kata.id, styled(kata.id, bold=True), 1)
                if story := "; ".join(facts(standing)):
                    yield styled(wrapped(story, f"{MARGIN}  ", f"{MARGIN}  "), "cyan")


def lines_for_a_script(status: Mapping[Kata, Standing]) -> Iterator[str]:
    width = max(len(kata.id) for kata in status)
    for kata, standing in status.items():
        practises = [f"practises {', '.join(kata.practises)}"] if kata.practises else []
        details = "; ".join([*facts(standing), *practises])
        yield harmless(f"{kata.id:{width}}  {standing.state:11}  {details}".rstrip())


def facts(standing: Standing) -> Iterator[str]:
    is_passed = standing.state == "passed"
    if standing.attempt > 1:
        yield f"attempt {standing.attempt}"
    if lights := [f"{count} {light}" for light, count in light_counts(standing).items() if count]:
        yield ", ".join(lights)
    if standing.is_test_first or is_passed:
        yield "test-first" if standing.is_test_first else "not test-first"
    if standing.hints or is_passed:
        yield counted(standing.hints, "hint")
    if standing.saw_solution:
        yield "solution seen before the pass" if is_passed else "solution seen"
