"""`kata try`: a call on the learner's code, line by line."""

import shutil
import sys
from itertools import pairwise

import click

from katabox.app.practise import open_practice
from katabox.console.arguments import json_option
from katabox.console.terminal import harmless, print_json, styled, wrapped
from katabox.feedback.tracing.trace import Fold, Trace, TraceStep, folded
from katabox.plural import counted
from katabox.protocol.facts import StepKind
from katabox.runners.native.local import local_runner

MOST_STEPS, MOST_CALL_LINES, MOST_CHANGES, DEEPEST, WIDEST_INDENT = 24, 8, 6, 3, 10


@click.command("try", epilog='Example: kata try "ticket(9, 1, 0)"')
@click.argument("call", nargs=-1, metavar="[CALL]")
@click.option("--all", "is_whole", is_flag=True, help="Fold as little of a long trace as can be.")
@json_option
def try_command(call: tuple[str, ...], is_whole: bool, as_json: bool) -> None:
    """See your code run line by line. With no CALL: the test or example that fails."""
    practice, typed = open_practice(), " ".join(call)
    named = next(
        (kata for kata in practice.workspace.started() if practice.workspace.name(kata) == typed),
        None,
    )
    kata = named or practice.kata_for(typed)
    with local_runner() as runner:
        trace = runner.run(practice.trace(kata, typed if call and not named else None))
    if as_json:
        print_json({"kata": kata.id} | trace.as_json())
    else:
        print(trace_text(trace, trace.total if is_whole else MOST_STEPS))


def trace_text(trace: Trace, most: int = MOST_STEPS) -> str:
    call = trace.call.splitlines()
    if len(call) > MOST_CALL_LINES:
        call = [*call[:2], "...", *call[3 - MOST_CALL_LINES :]]
    lines = [wrapped(trace.about)] if trace.about else []
    lines += [styled(clipped(f"  {line}"), "cyan") for line in call]
    listing = folded(trace.steps, trace.total, most)
    lines += [""] * bool(listing)
    has_files = len({step.place.file for step in trace.steps}) > 1
    for before, item in pairwise([Fold(0), *listing]):
        if isinstance(item, Fold):
            lines.append(styled(f"   ... {counted(item.count, 'step')} folded ...", "yellow"))
        else:
            lines += step_lines(item, before if isinstance(before, TraceStep) else None, has_files)
    return "\n".join([*lines, "", *ending_lines(trace)])


def step_lines(step: TraceStep, before: TraceStep | None, has_files: bool) -> list[str]:
    margin = " " * 6 + "| " * min(step.depth, DEEPEST)
    changes = [f"{name} = {text}" for name, text in step.changed.items()]
    news = changes[:MOST_CHANGES] + ["..."] * (len(changes) > MOST_CHANGES)
    news = [", ".join(news)] if news else []
    if step.condition is not None:
        news.append(f"the condition is {'true' if step.condition else 'false'}")
    news += [f"prints: {line}" for line in step.printed.splitlines()]
    news += [f"returns {step.returned}"] if step.returned else []
    news += [f"raises {step.raised}"] if step.raised else []
    if step.kind is StepKind.BACK and not news:
        return []
    is_elsewhere = has_files and (before is None or before.place.file != step.place.file)
    lines = [clipped(f"{margin}in {step.place.file}:")] if is_elsewhere else []
    again = "(back) " if step.kind is StepKind.BACK else ""
    source = step.source.expandtabs(4)
    margin += " " * min((len(source) - len(source.lstrip())) // 2, WIDEST_INDENT)  # Half as wide.
    lines.append(clipped(f"{step.place.line:4}{margin[4:]}{again}{source.strip()}"))
    first, rest = f"{margin}  -> ", f"{margin}     "
    return lines + [styled(wrapped(each, first, rest), "green") for each in news]


def ending_lines(trace: Trace) -> list[str]:
    printed = trace.printed.splitlines()
    lines = [
        wrapped(line, " " * 10 if number else "printed:  ", " " * 10)
        for number, line in enumerate(printed)
    ]
    if trace.result is not None:
        colour = {True: "green", False: "red", None: None}[trace.is_right]
        lines.append(styled(wrapped(trace.result, "result:   ", " " * 10), colour, bold=True))
    elif trace.steps:
        lines.append("result:   none, because it did not finish")
    if trace.expected is not None:
        agreed = "  (your result is right)" if trace.is_right else ""
        lines.append(wrapped(trace.expected + agreed, "expected: ", " " * 10))
    lines += [wrapped(trace.remark)] if trace.remark else []
    mended = trace.slip.mended if trace.slip and trace.slip.mended else ""
    return lines + [styled(clipped(f"    {line}"), "cyan") for line in mended.splitlines()]


def clipped(line: str) -> str:
    """Code is cut, not wrapped, so that one row stays one line."""
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 200
    line = harmless(line).expandtabs(4)
    return line if len(line) <= width else f"{line[: width - 3]}..."
