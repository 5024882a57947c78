"""A cached report reads as a fresh one does, in every medium."""

from katabox.actions import TRY
from katabox.classroom.stored import CODEC
from katabox.messages import Medium, Message, say
from katabox.protocol.codec import from_json, to_json
from katabox.protocol.facts import Place


def test_a_message_keeps_its_parts_whatever_its_annotation():
    message = say("{place}: use {it} on `f`", place=Place("a.py", 1), it=TRY)
    for kind in (list[Message], list[str], list[Message | Place | None]):
        back, plain = CODEC.reader(kind)(from_json(to_json(CODEC.plain([message, "so"], kind))))
        assert [back.spans(medium) for medium in Medium] == [message.spans(each) for each in Medium]
        assert plain == "so"
