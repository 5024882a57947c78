"""A report as bytes, so that a later run need not check the same work again."""

import json
from typing import Any

from katabox.feedback.report import Report
from katabox.messages import Action, Message, Span
from katabox.protocol.codec import MISREAD, Codec, Reader

STORED_FORMAT = 2
PARTS = list[Span | Action]


class ReportCodec(Codec):
    """Keeps a message's parts, even in a field annotated `str`: a cached report reads the same."""

    def plain(self, value: Any, kind: Any) -> Any:
        if isinstance(value, Message):
            return {"parts": self.plain(value.parts, PARTS)}
        return super().plain(value, kind)

    def new_reader(self, kind: Any) -> Reader:
        return self.text if kind in (str, Message) else super().new_reader(kind)

    def text(self, form: Any) -> str:
        return form if type(form) is str else Message(*self.reader(PARTS)(form["parts"]))


CODEC = ReportCodec()


def stored(report: Report) -> bytes:
    return json.dumps({"format": STORED_FORMAT, "report": CODEC.plain(report, Report)}).encode()


def restored(content: bytes) -> Report | None:
    """Return None for whatever is not a whole report of this format: it is checked again."""
    try:
        record = json.loads(content)
        return CODEC.reader(Report)(record["report"]) if record["format"] == STORED_FORMAT else None
    except MISREAD:
        return None
