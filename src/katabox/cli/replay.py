"""`kata replay`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict

import click

from katabox.app.practise import open_practice
from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, print_json, styled, wrapped
from katabox.plural import counted
from katabox.workspace.history import local_time
from katabox.workspace.replay import Change, ReplayStep

from .completion import kata_argument

COLOURS = {"red": "red", "amber": "yellow", "green": "green"}
DIFF_COLOURS = {"+": "green", "-": "red"}
MOST_DIFF_LINES = 60
LONGEST_DIFF_LINE = 200


@click.command("replay", epilog="Example: kata replay bowling")
@kata_argument
@click.option("--attempt", metavar="N", type=click.IntRange(min=1), help="Show an earlier attempt.")
@json_option
def replay_command(name: str | None, attempt: int | None, as_json: bool) -> None:
    """Look back at your steps: the lights, and what you changed."""
    practice = open_practice()
    kata = practice.workspace.choose(name)
    name, asked = practice.workspace.name(kata), attempt
    # A script is given the latest attempt even if it has no steps.
    replay = practice.replay(
        kata, attempt or (practice.standing(kata).attempt if as_json else None)
    )
    attempt, latest, steps = replay.attempt, replay.attempts, replay.steps
    lights = [step.light for step in steps]
    if as_json:
        about = {"format": 1, "kata": kata.id, "attempt": attempt, "lights": lights}
        print_json(about | {"steps": [asdict(step) for step in steps]})
        return
    if asked is None and attempt < latest:
        print(wrapped(f"Attempt {latest} has no steps yet, so this is an earlier one."), end="\n\n")
    title = f"{name}, attempt {attempt}" if latest > 1 else name
    print(styled(f"{title}: {counted(len(lights), 'step')}", bold=True))
    if lights:
        print(*light_lines(lights), sep="\n")
    elif attempt == latest:
        print(wrapped(f"Each `kata check {name}` of changed files makes a step."))
    for step in steps:
        print("", *step_lines(step), sep="\n")
    if attempt > 1:
        print()
        print(wrapped(f"The attempt before: `kata replay {name} --attempt {attempt - 1}`."))


def light_lines(lights: list[str]) -> Iterator[str]:
    """Each light is its initial, so the row reads the same without colour."""
    for line in wrapped(" ".join(light[0].upper() for light in lights), "  ", "  ").splitlines():
        for light, colour in COLOURS.items():
            line = line.replace(light[0].upper(), styled(light[0].upper(), colour, bold=True))
        yield line
    key = (f"{light[0].upper()} {light} ({lights.count(light)})" for light in COLOURS)
    yield f"  {', '.join(key)}"


def step_lines(step: ReplayStep) -> Iterator[str]:
    notes = [local_time(step.time), f"after {counted(step.hints, 'hint')}" if step.hints else ""]
    aside = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    heading = wrapped(f"Step {step.number}, {step.light}: {step.caption}{aside}", rest="  ")
    yield styled(heading, COLOURS[step.light], bold=True)
    if step.changes is None:
        yield "  The files of this step were not kept."
    elif not step.changes:
        yield "  No change to the files."
    for change in step.changes or ():
        yield from change_lines(change)


def change_lines(change: Change) -> Iterator[str]:
    is_plain = change.kind == "changed" and change.diff
    yield harmless(f"  {change.file}" if is_plain else f"  {change.file} ({change.kind})")
    lines = change.diff[1:]  # Without the first line of numbers.
    most = MOST_DIFF_LINES if sys.stdout.isatty() else len(lines)
    for line in lines[:most]:
        text = "..." if line.startswith("@@") else f"{line[0]} {line[1:]}".rstrip()
        text = text if len(text) <= LONGEST_DIFF_LINE else f"{text[:LONGEST_DIFF_LINE]}..."
        yield f"    {styled(harmless(text), DIFF_COLOURS.get(line[0]))}".rstrip()
    if len(lines) > most:
        yield f"    ... and {counted(len(lines) - most, 'more line')} (--json has them)"
