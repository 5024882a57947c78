"""Values on their way to and from the page: JSON, with any bytes and files carried beside it."""

import json
from collections.abc import Sequence
from typing import Any, BinaryIO

from katabox.files.text import harmless
from katabox.messages import Medium, Message, Span
from katabox.protocol.codec import Codec, Reader

BYTES = "\0bytes"  # The only key of an object that stands for bytes. No file has such a name.


class PageCodec(Codec):
    def plain(self, value: Any, kind: Any) -> Any:
        if kind is Message and value is not None:
            spans = Message(value).spans(Medium.PAGE)
            return [{"kind": span.kind, "text": harmless(span.text)} for span in spans]
        form = super().plain(value, kind)
        return harmless(form.text(Medium.PAGE)) if isinstance(form, Message) else form

    def new_reader(self, kind: Any) -> Reader:
        if kind is Message:
            return lambda spans: Message(*self.reader(list[Span])(spans))
        return super().new_reader(Any if kind in (bytes, BinaryIO) else kind)  # Already attached.


CODEC = PageCodec()


def packed(value: object, kind: Any = Any) -> tuple[str, list[bytes]]:
    """A message goes as spans where its annotation is `Message`, and as a string elsewhere."""
    attached: list[bytes] = []

    def attach(content: bytes) -> dict[str, int]:
        attached.append(content)
        return {BYTES: len(attached) - 1}

    return json.dumps(CODEC.plain(value, kind), allow_nan=False, default=attach), attached


def unpacked(text: str, attached: Sequence[object]) -> Any:
    return json.loads(text, object_hook=lambda it: attached[it[BYTES]] if BYTES in it else it)


def as_annotated(value: Any, kind: Any) -> Any:
    """Make the records, tuples and enums that JSON has flattened."""
    return CODEC.reader(kind)(value)
