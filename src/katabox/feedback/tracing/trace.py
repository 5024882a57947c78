"""A trace as data, which the terminal lists and the browser steps through."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from katabox.feedback.report import Slip, flattened
from katabox.judge.source.sources import Sources
from katabox.messages import Message
from katabox.protocol.events import Stepped
from katabox.protocol.facts import Place, StepKind

TRACE_FORMAT = 1
LONGEST_SOURCE = 200


class TraceStep(NamedTuple):
    number: int  # From 1. After a jump, the steps between were not kept.
    kind: StepKind
    place: Place
    source: str
    function: str
    depth: int
    changed: dict[str, str]
    variables: dict[str, str]  # All of the function's, after the step.
    printed: str
    returned: str | None
    raised: str | None
    condition: bool | None = None  # Of an `if`, `elif` or `while` that this step decided.

    def as_json(self) -> dict[str, Any]:
        return flattened(self._asdict() | {"kind": self.kind.value})


class Fold(NamedTuple):
    count: int  # type: ignore[assignment]


class Trace(NamedTuple):
    call: str
    about: Message = Message()  # Why this call was chosen.
    steps: tuple[TraceStep, ...] = ()
    total: int = 0
    printed: str = ""
    result: str | None = None  # None if it was stopped, or could not start.
    expected: str | None = None
    is_right: bool | None = None
    remark: Message = Message()
    slip: Slip | None = None  # The remark holds its words already.

    def as_json(self) -> dict[str, Any]:
        parts = {
            "steps": [step.as_json() for step in self.steps],
            "slip": self.slip and self.slip.as_json(),
        }
        return {"format": TRACE_FORMAT} | self._asdict() | parts


def steps_from(
    events: Iterable[Stepped], sources: Sources, has_ended: bool
) -> tuple[TraceStep, ...]:
    latest = {event.number: event for event in events}
    lines = {file: sources.work[file].splitlines() for file in sources.trees}
    steps: list[TraceStep] = []
    by_depth: dict[int, dict[str, str]] = {}
    for number, kind, place, function, depth, changed, *news in sorted(latest.values()):
        if number - 1 not in latest:
            by_depth.clear()
        before = {} if kind is StepKind.CALL else by_depth.get(depth, {})
        variables = by_depth[depth] = before | changed
        line = b"".join(lines.get(place.file, [])[place.line - 1 : place.line])
        source = line.decode("utf-8-sig", "replace").rstrip()[:LONGEST_SOURCE]
        steps.append(
            TraceStep(number, kind, place, source, function, depth, changed, variables, *news)  # type: ignore[arg-type]
        )
    return tuple(with_conditions(steps, sources, has_ended))


def with_conditions(
    steps: list[TraceStep], sources: Sources, has_ended: bool
) -> Iterator[TraceStep]:
    """A condition is read off the line that ran next, since working it out again could act."""
    branches = {
        Place(file, line): node
        for file in sources.trees
        for node in sources.nodes(file)
        if isinstance(node, ast.If | ast.While)
        for line in range(node.lineno, (node.test.end_lineno or node.lineno) + 1)
    }
    for step, after in zip_longest(steps, steps[1:]):
        branch = None if step.kind is StepKind.CALL or step.raised else branches.get(step.place)
        is_the_end = has_ended and after is None
        yield (
            step._replace(condition=was_taken(branch, step, after, is_the_end)) if branch else step
        )


def was_taken(
    branch: ast.If | ast.While, step: TraceStep, after: TraceStep | None, is_the_end: bool
) -> bool | None:
    first, last = branch.body[0], branch.body[-1]
    if first.lineno == branch.test.end_lineno:  # On one line, only a `return` shows that it ran.
        is_known = isinstance(last, ast.Return) and step.returned != "None"
        calls_first = after is None or after.depth > step.depth
        return bool(step.returned) if is_known and (step.returned or not calls_first) else None
    if step.returned or is_the_end:
        return False
    if after is None or (after.number, after.depth) != (step.number + 1, step.depth):
        return None
    is_still_asking = branch.lineno <= after.place.line <= (branch.test.end_lineno or 0)
    return None if is_still_asking else first.lineno <= after.place.line <= (last.end_lineno or 0)


def folded(steps: Sequence[TraceStep], total: int, most: int = 40) -> list[TraceStep | Fold]:
    """Return the first and the last steps, `most` in all, and a Fold wherever some are missing."""
    ending = most * 2 // 5
    is_short = len(steps) <= most + 1
    kept = steps if is_short else [*steps[: most - ending], *steps[len(steps) - ending :]]
    listing: list[TraceStep | Fold] = []
    reached = 0
    for step in kept:
        listing += [Fold(step.number - reached - 1), step] if step.number > reached + 1 else [step]
        reached = step.number
    return [*listing, Fold(total - reached)] if total > reached else listing
