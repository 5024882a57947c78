"""What the judge found, in words."""

from katabox.judge.code_problems import import_problem
from katabox.judge.source.sources import Sources
from katabox.messages import Message
from katabox.protocol.facts import ErrorInfo


def why_unreadable(sources: Sources, file: str) -> Message:
    return Message(sources.unreadable[file].message)


def why_not_imported(error_info: ErrorInfo, file: str) -> Message:
    return Message(import_problem(error_info, file).message)
