"""Moving through the katas: `kata start`, `status`, `solution` and `again`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from katabox.app.practise import Practice, SolutionWithheldError, Standing, open_practice
from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, note, print_json, styled, wrapped
from katabox.packs import BUILT_IN, Kata, Pack
from katabox.packs.terms import TASKS, Task, Terms
from katabox.plural import counted
from katabox.protocol.work import is_test_file
from katabox.tutorial import TUTORIAL
from katabox.workspace.editors import write_check_file
from katabox.workspace.layout import STATEMENT
from katabox.workspace.settings import workspace_root
from katabox.workspace.summary import LIGHTS
from katabox.workspace.workspace import named

from .browse import show_statement
from .completion import kata_argument
from .editors import show_check_file

# A terminal shows the last lines, so the work in hand comes last.
STATE_COLOURS = {"not started": None, "passed": "green", "started": "yellow"}
MARGIN = " " * 13
TASK_WORDS = {"test": "only the tests", "fix": "find the bug"}
HINT_WORDS = {"words": "hints in words only", "none": "no hints"}
FIRST_STEPS = {
    "write": "add a test of your own",
    "test": "add a test of your own",
    "fix": "add a test that fails because of the bug",
}

task_option = click.option(
    "--task",
    type=click.Choice(TASKS),
    help="Write the code and its tests (the default), write only tests, or find and fix a bug.",
)


@click.command("start", epilog="Example: kata start ticket")
@kata_argument
@task_option
def start_command(name: str | None, task: Task | None) -> None:
    """Start a kata, or with no ID the next one. Never overwrites your work."""
    practice = open_practice()
    workspace = practice.workspace
    kata = workspace.named(name) if name else practice.new_kata()
    if kata is None:
        print("Every kata is started. `kata status` shows which are still to pass.")
        return
    written = practice.start(kata, task)
    write_check_file(workspace.root)
    name, task = workspace.name(kata), practice.terms(kata).task
    show_statement(kata, task)
    print(f"\n{'Started' if written else 'Back to'} {name}:")
    code = "the code, with its bug" if task == "fix" else "your code"
    purposes = {STATEMENT: "the task", f"{kata.id}.py": code}
    for file in workspace.starting_files(kata, workspace.labelled(kata)):
        purpose = purposes.get(file, "your tests" if is_test_file(file) else "for your use")
        kept = "" if file in written else " (kept as it was)"
        print(harmless(f"  {name}/{file} - {purpose}{kept}"))
    for other in filter(workspace.is_assigned, workspace.katas):
        if other.id == kata.id != workspace.name(other) and not workspace.is_started(other):
            title = workspace.pack_of(other).title
            print(wrapped(f"{title} has its own {kata.id}: `kata start {workspace.name(other)}`."))
    if (here := workspace.kata_at(Path.cwd())) and workspace.name(here) != name:
        print(wrapped(f"You are in the folder of {workspace.name(here)}, so first: cd ../{name}"))
    show_check_file(workspace.root)
    if kata is TUTORIAL:
        print("Next: `kata tutorial`.")
    elif practice.standing(kata).state == "passed":
        print(wrapped(f"You have passed it. To do it afresh, run `kata again {name}`."))
    else:
        print(wrapped(f"Next: {FIRST_STEPS[task]}, and run `kata check`."))


@click.command("solution", epilog="Example: kata solution ticket")
@kata_argument
@click.option("--force", is_flag=True, help="Show it before you have passed.")
def solution_command(name: str | None, force: bool) -> int:
    """Show the reference solution of a kata that you have passed."""
    if name and not workspace_root():
        kata = named(BUILT_IN, name)
        if force:  # No learner's history or seal is concerned.
            sys.stdout.write(kata.text("solution.py"))
            return 0
    practice = open_practice()
    kata = practice.workspace.named(name) if name else practice.workspace.choose(None)
    try:
        sys.stdout.write(practice.solution(kata, force=force))
    except SolutionWithheldError as refusal:
        note(str(refusal))
        return 1
    return 0


@click.command("again", epilog="Example: kata again bowling")
@kata_argument
@task_option
def again_command(name: str | None, task: Task | None) -> None:
    """Set your attempt aside, and do the kata afresh."""
    practice = open_practice()
    kata = practice.workspace.find(name) if name else practice.workspace.choose(None)
    aside = practice.again(kata, task).relative_to(practice.workspace.root).as_posix()
    name, standing = practice.workspace.name(kata), practice.standing(kata)
    print(wrapped(f"Your work on {name} is kept in {aside}/."))
    fresh = "fresh files with a new bug" if standing.task == "fix" else "fresh files"
    print(
        wrapped(f"Attempt {standing.attempt} starts from {fresh}, so reopen them in your editor.")
    )
    first = f"{FIRST_STEPS[standing.task]}, and run `kata check {name}`"
    print(wrapped(f"Next: {'`kata tutorial`' if kata is TUTORIAL else first}."))


@click.command("status", epilog="Example: kata status")
@json_option
def status_command(as_json: bool) -> None:
    """Show your progress through the katas."""
    practice = open_practice()
    workspace = practice.workspace
    rows = {pack: rows_of(practice, pack) for pack in workspace.packs}
    if as_json:
        katas = {row.name: row_json(row) for pack in rows for row in rows[pack]}
        assigned = filter(lambda pack: pack.is_assignment, rows)
        assignments = [{"title": p.title, "katas": [row.name for row in rows[p]]} for p in assigned]
        print_json({"format": 1, "katas": katas, "assignments": assignments})
        return
    is_for_a_reader = sys.stdout.isatty()
    for pack in reversed(workspace.latest_packs()) if is_for_a_reader else rows:
        if len(rows) > 1:
            print(styled(wrapped(f"{pack.title}: {tally(rows[pack])}"), bold=True))
        print(
            *(lines_for_a_reader if is_for_a_reader else lines_for_a_script)(rows[pack]),
            "",
            sep="\n",
        )
    print(wrapped(f"{tally([row for pack in rows for row in rows[pack]])}. {what_next(practice)}"))


class Row(NamedTuple):
    name: str
    kata: Kata
    standing: Standing
    terms: Terms


def rows_of(practice: Practice, pack: Pack) -> list[Row]:
    name, status = practice.workspace.name, practice.status(pack)
    return [Row(name(kata), kata, status[kata], practice.terms(kata)) for kata in status]


def tally(rows: list[Row]) -> str:
    return f"{sum(row.standing.state == 'passed' for row in rows)} of {len(rows)} passed"


def what_next(practice: Practice) -> str:
    workspace = practice.workspace
    if (kata := practice.next_kata()) is None:
        is_assigned = any(pack.is_assignment for pack in workspace.packs)
        return (
            "You have passed every kata!"
            + " `kata handin` saves them for your teacher." * is_assigned
        )
    latest = workspace.latest_packs()[0]
    is_done = latest.is_assignment and workspace.pack_of(kata) is not latest
    done = f"All of {latest.title} has passed, and `kata handin` saves it. " * is_done
    if workspace.is_started(kata):
        return f"{done}Next: `kata check {workspace.name(kata)}`."
    return f"{done}Next: `kata start` for {workspace.name(kata)}."


def row_json(row: Row) -> dict[str, Any]:
    _, kata, standing, terms = row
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
        "task": terms.task,
    }


def light_counts(standing: Standing) -> dict[str, int]:
    return {light: standing.lights.count(light) for light in LIGHTS.values()}


def lines_for_a_reader(rows: list[Row]) -> Iterator[str]:
    for state, colour in STATE_COLOURS.items():
        for name, kata, standing, terms in rows:
            if standing.state == state:
                about = f"{name}: {', '.join(kata.practises)}" if kata.practises else name
                about = wrapped(about, MARGIN, f"{MARGIN}  ").lstrip()
                label = styled(state.ljust(len(MARGIN)), colour)
                yield label + about.replace(name, styled(name, bold=True), 1)
                if story := "; ".join(facts(standing, terms)):
                    yield styled(wrapped(story, f"{MARGIN}  ", f"{MARGIN}  "), "cyan")


def lines_for_a_script(rows: list[Row]) -> Iterator[str]:
    width = max(len(row.name) for row in rows)
    for name, kata, standing, terms in rows:
        practises = [f"practises {', '.join(kata.practises)}"] if kata.practises else []
        details = "; ".join([*facts(standing, terms), *practises])
        yield harmless(f"{name:{width}}  {standing.state:11}  {details}".rstrip())


def facts(standing: Standing, terms: Terms) -> Iterator[str]:
    is_passed = standing.state == "passed"
    if terms.task != "write":
        yield f"task: {TASK_WORDS[terms.task]}"
    if terms.catch < 100 and terms.task != "fix" and standing.state == "started":
        yield f"catch {terms.catch}% to pass"
    if terms.hints in HINT_WORDS:
        yield HINT_WORDS[terms.hints]
    if standing.attempt > 1:
        yield f"attempt {standing.attempt}"
    if lights := [f"{count} {light}" for light, count in light_counts(standing).items() if count]:
        yield ", ".join(lights)
    if terms.task != "test" and (standing.is_test_first or is_passed):
        yield "test-first" if standing.is_test_first else "not test-first"
    if standing.hints or (is_passed and terms.hints != "none"):
        yield counted(standing.hints, "hint")
    if standing.saw_solution:
        yield "solution seen before the pass" if is_passed else "solution seen"
