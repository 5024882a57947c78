"""The page's traces are the command's."""

import json

from katabox.feedback.tracing.trace import Trace
from katabox.web.serialization import packed
from tests.checking import work_of
from tests.feedback.tracing.test_tracer import ADDING, ENDLESS, traced
from tests.web.driving import call

CALL = "ticket(4, 5, 6)"


def traced_in(page, code):
    files = {f"ticket/{name}": content for name, content in work_of("ticket", code).items()}
    kept = {"assignment": None, "files": files, "current": None, "changed": {}}
    return call(page, "learner_help.trace", kept=kept, kata="ticket", call=CALL)


def test_a_call_gets_the_same_trace_as_natively(engine):
    native, _ = packed(traced(CALL, ADDING), Trace)
    assert traced_in(engine, ADDING) == json.loads(native)


def test_an_endless_loop_is_stopped(engine):
    remark = traced_in(engine, ENDLESS.format("a += 1"))["remark"]
    assert "endless loop" in "".join(span["text"] for span in remark)
