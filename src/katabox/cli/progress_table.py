"""The rows of `kata status`: folded to fit a terminal, and one line each when piped."""

import sys
from collections.abc import Iterator, Mapping

from katabox.console.terminal import counted, harmless, styled, wrapped
from katabox.workspace.progress import Progress

# A terminal shows the last lines, so the work in hand comes last.
STATE_COLOURS = {"not started": None, "passed": "green", "started": "yellow"}
MARGIN = " " * 13


def progress_lines(rows: Mapping[str, Progress]) -> Iterator[str]:
    return lines_for_a_reader(rows) if sys.stdout.isatty() else lines_for_a_script(rows)


def lines_for_a_reader(rows: Mapping[str, Progress]) -> Iterator[str]:
    for state, colour in STATE_COLOURS.items():
        for name, row in rows.items():
            if row["state"] == state:
                about = f"{name}: {', '.join(row['practises'])}" if row["practises"] else name
                about = wrapped(about, MARGIN, f"{MARGIN}  ").lstrip()
                label = styled(state.ljust(len(MARGIN)), colour)
                yield label + about.replace(name, styled(name, bold=True), 1)
                if story := "; ".join(facts(row)):
                    yield styled(wrapped(story, f"{MARGIN}  ", f"{MARGIN}  "), "cyan")


def lines_for_a_script(rows: Mapping[str, Progress]) -> Iterator[str]:
    width = max(map(len, rows))
    for name, row in rows.items():
        practises = [f"practises {', '.join(row['practises'])}"] if row["practises"] else []
        details = "; ".join([*facts(row), *practises])
        yield harmless(f"{name:{width}}  {row['state']:11}  {details}".rstrip())


def facts(row: Progress) -> Iterator[str]:
    if row["attempts"] > 1:
        yield f"attempt {row['attempts']}"
    if lights := [f"{count} {light}" for light, count in row["lights"].items() if count]:
        yield ", ".join(lights)
    if row["test_first"] or row["state"] == "passed":
        yield "test-first" if row["test_first"] else "not test-first"
    if row["hints"] or row["state"] == "passed":
        yield counted(row["hints"], "hint")
    if row["solution_seen"]:
        yield "solution seen before the pass" if row["state"] == "passed" else "solution seen"
