"""`kata status` for people: a row for each kata, which folds to fit a narrow terminal."""

from collections.abc import Iterator, Mapping

from katabox.console.terminal import counted, styled, wrapped
from katabox.workspace.progress import Progress

STATE_COLOURS = {"passed": "green", "started": "yellow"}


def progress_lines(rows: Mapping[str, Progress]) -> Iterator[str]:
    width = max(map(len, rows))
    for name, row in rows.items():
        state = f"{row['state']:11}"
        lead = f"{name:{width}}  {state}  "
        details = ["; ".join(facts(row)), practises(row)]
        if row["state"] == "not started" and not details[0]:
            text = wrapped(details[1], lead, "    ") or lead
        else:
            below = (wrapped(detail, "    ", "    ") for detail in details if detail)
            text = "\n".join([lead.rstrip(), *below])
        coloured = styled(row["state"], STATE_COLOURS.get(row["state"]))
        yield text.rstrip().replace(f"  {row['state']}", f"  {coloured}", 1)


def practises(row: Progress) -> str:
    return f"practises {', '.join(row['practises'])}" if row["practises"] else ""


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
