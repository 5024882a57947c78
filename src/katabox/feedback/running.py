"""What a learner is told while a check takes long."""

from katabox.messages import Message, say
from katabox.protocol.facts import Place


def still_running(place: Place) -> Message:
    return say("Still running {place}. Is there a loop that never ends?", place=place)
