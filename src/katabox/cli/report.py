"""A report for the terminal: one screen, led by the light."""

import shutil
from collections.abc import Callable
from typing import Any, NamedTuple

from katabox.console.layout import code_rows, rows_of, with_middle_cut
from katabox.console.terminal import styled
from katabox.feedback.next_step import next_step
from katabox.feedback.report import FAILED, PASSED, Report
from katabox.feedback.view import View, headline_of, ideas_for, view_of
from katabox.judge.differences import LinePair
from katabox.judge.findings import AMBER, GREEN, RED
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work
from katabox.tutorial.script import TutorialStep
from katabox.tutorial.steps import is_tutorial, step_of

COLOURS = {AMBER: "yellow", RED: "red", GREEN: "green", PASSED: "green", FAILED: "red"}
FEWEST_ROWS = 24
# The rows that others need: the shell for its prompts, watch for its keys, a pass for its commit.
SHELLS_ROWS, WATCHS_ROWS, COMMITS_ROWS = 2, 4, 4
# By whether there are hints, and whether there is failing code to watch.
STUCK = {
    (True, False): "Stuck? Run `kata hint`.",
    (True, True): "Stuck? Run `kata hint`, or watch it run with `kata try`.",
    (False, True): "Stuck? Watch it run with `kata try`.",
    (False, False): "",
}


class Room(NamedTuple):
    """The most rows that each part may take."""

    words: int
    example: int
    line: int  # Of code, or a value.
    printed: int
    verdict: int
    notes: int
    has_gaps: bool = True


# From the roomiest, each gives up what matters least. The last fits whatever is in the report.
ROOMS = (
    Room(words=9, example=12, line=4, printed=12, verdict=3, notes=12),
    Room(words=9, example=10, line=3, printed=6, verdict=3, notes=6),
    Room(words=8, example=10, line=3, printed=4, verdict=2, notes=4, has_gaps=False),
    Room(words=7, example=7, line=2, printed=3, verdict=1, notes=2, has_gaps=False),
    Room(words=5, example=5, line=2, printed=3, verdict=1, notes=0, has_gaps=False),
    Room(words=3, example=3, line=1, printed=2, verdict=1, notes=0, has_gaps=False),
    Room(words=2, example=3, line=1, printed=1, verdict=1, notes=0, has_gaps=False),
)


def advice_json(lesson: Lesson, report: Report, work: Work) -> dict[str, Any]:
    """Return the keys that go with a report's own."""
    step = next_step(lesson, report)
    ideas = [idea.as_json() for idea in ideas_for(lesson, report, work)]
    lead = {"headline": headline_of(report, step), "next": step and step.advice}
    tutorial = {"tutorial": step_of(report, work).as_json()} if is_tutorial(lesson) else {}
    return {**lead, "suggestions": ideas, **tutorial}


def report_text(lesson: Lesson, report: Report, work: Work, *, is_watched: bool = False) -> str:
    view = view_of(lesson, report, work)
    spare_rows = (WATCHS_ROWS if is_watched else SHELLS_ROWS) + COMMITS_ROWS * report.passed
    if not is_tutorial(lesson):
        stuck = STUCK[view.has_hints, view.light == RED and has_code_to_follow(report)]
        ending = [] if is_watched or report.passed else rows_of(stuck)
        return fitted(lambda room: [*report_parts(view, room), ending], spare_rows)
    step = step_of(report, work)
    if is_watched and step.then:
        step = step._replace(then=say("Then save it."))
    return fitted(lambda room: tutorial_parts(view, step, room), spare_rows)


def has_code_to_follow(report: Report) -> bool:
    return bool(report.code.problems) and not (report.code.is_broken or report.code.is_unwritten)


def fitted(parts_in: Callable[[Room], list[list[str]]], spare_rows: int) -> str:
    height = max(shutil.get_terminal_size().lines, FEWEST_ROWS) - spare_rows
    for room in ROOMS:
        gap = "\n\n" if room.has_gaps else "\n"
        text = gap.join("\n".join(part) for part in parts_in(room) if part)
        if text.count("\n") < height:
            break
    return text


def report_parts(view: View, room: Room) -> list[list[str]]:
    name = "" if view.names_the_file else f"{view.kata}: "
    lead = headline_rows(view.light, name + view.headline, room) + evidence(view, room)
    next_step = rows_of(view.next_step, "Next: ", "  ", room.words)
    ideas = [rows_of(each, "- ", "  ", room.words) for each in view.suggestions]
    tidying = ["If you like, refactor:", *(row for rows in ideas for row in rows)] if ideas else []
    return [
        lead,
        [styled(row, bold=True) for row in next_step],
        verdict_rows(view, room) + note_rows(view, room),
        tidying,
    ]


def tutorial_parts(view: View, step: TutorialStep, room: Room) -> list[list[str]]:
    title = f"tutorial, step {step.number} of {step.total}: {step.title}"
    parts = [headline_rows(view.light, title, room)]
    if step.is_detour:
        parts.append(rows_of(view.headline, most=room.words) + evidence(view, room))
    else:
        parts += map(rows_of, step.text)
    # At the margin, so that what is copied is indented rightly.
    code = [styled(line, "cyan") for line in step.code.splitlines()]
    task = [styled(row, bold=True) for row in rows_of(step.task)]
    return [*parts, task, code, rows_of(step.then)]


def headline_rows(light: str, headline: str, room: Room) -> list[str]:
    """The light is a word, so it needs no colour."""
    mark = f"[{light.upper()}]"
    first, *rest = rows_of(headline, f"{mark} ", "  ", room.words)
    lit = styled(mark, COLOURS[light], bold=True) + styled(first[len(mark) :], bold=True)
    return [lit, *(styled(row, bold=True) for row in rest)]


def evidence(view: View, room: Room) -> list[str]:
    rows = rows_of(view.detail, "  ", "  ", room.words)
    if example := view.example:
        lines = example.code.splitlines()
        code = [row for line in lines for row in code_rows(line, "    ", room.line)]
        code = with_middle_cut(code, room.example, "    ...  # --json shows it whole")
        rows += [styled(row, "cyan") for row in code]
        if example.lines:
            rows += output_rows(example.lines, room)
        elif example.expected is not None:
            rows += rows_of(example.expected, "    expected: ", " " * 14, room.line)
            rows += rows_of(str(example.actual), "    actual:   ", " " * 14, room.line)
    return rows + printed_rows(view.printed, room)


def output_rows(lines: tuple[LinePair, ...], room: Room) -> list[str]:
    """Start just before the first line that differs. Quotes show the spaces."""
    first = next((place for place, pair in enumerate(lines) if not pair.is_same), 0)
    rows = []
    for number, expected, actual, is_same in lines[max(first - 1, 0) :]:
        sides = {"right:": actual} if is_same else {"expected:": expected, "actual:": actual}
        for place, (name, text) in enumerate(sides.items()):
            lead = f"    {'' if place else f'line {number}':9}{name:10}"
            rows += rows_of("(no line)" if text is None else repr(text), lead, " " * 23, room.line)
    most = max(room.example, 3 * room.line)
    return rows if len(rows) <= most else [*rows[:most], "    ..."]


def printed_rows(printed: tuple[str, ...], room: Room) -> list[str]:
    if not printed:
        return []
    rows = [row for line in printed for row in code_rows(line, "  | ", room.line)]
    if room.printed < 3:
        return ["  It printed:", *rows[: room.printed]]
    return ["  It printed:", *with_middle_cut(rows, room.printed, "  | ...")]


def verdict_rows(view: View, room: Room) -> list[str]:
    rows = []
    for _, status, text, name, _ in view.verdicts:
        label = f"  {name:9}{status:8}"
        first, *rest = rows_of(text, label, " " * len(label), room.verdict) or [label.rstrip()]
        rows += [first.replace(status, styled(status, COLOURS.get(status, "yellow")), 1), *rest]
    return rows


def note_rows(view: View, room: Room) -> list[str]:
    """Show whole notes while there is room for them, and count the rest."""
    rows: list[str] = []
    for shown, note in enumerate(view.notes):
        more = rows_of(note, "  note: ", "    ")
        if len(rows) + len(more) > room.notes or shown == 3:
            count = f"{len(view.notes) - shown}{' more' if shown else ''}"
            return [*rows, f"  notes: {count}, which `kata check --json` lists"]
        rows += more
    return rows
