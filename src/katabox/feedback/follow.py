"""Asking the sandbox that holds no reference to follow a call or a test."""

from typing import NamedTuple

from katabox.judge.asking import Asking, ask
from katabox.judge.code_verdict import code_bench
from katabox.judge.source.sources import Sources
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Stepped, Traced
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.requests import Request, TraceCall, TraceTest
from katabox.protocol.steps import Doing

SECONDS = 2.0  # Less than a case gets, since somebody is waiting to see an endless loop.


class Followed(NamedTuple):
    steps: list[Stepped]
    ending: Traced
    was_killed: bool


def followed(lesson: Lesson, sources: Sources, task: TraceCall | TraceTest) -> Asking[Followed]:
    bench = code_bench(lesson, sources.work)
    transcript = yield from ask(Request(bench, task))
    steps = [event for event in transcript.events if isinstance(event, Stepped)]
    ending = next((event for event in transcript.events if isinstance(event, Traced)), None)
    was_killed = ending is None
    if ending is None:  # The runner ended it, so only the steps sent on the way are known.
        accident = transcript.accident
        ending = Traced(
            steps=max((step.number for step in steps), default=0),
            error_info=accident.error_info if accident else ErrorInfo(Cause.VANISHED),
            has_loaded=accident is not None and accident.step.doing is Doing.CASE,
        )
    return Followed(steps, ending, was_killed)
