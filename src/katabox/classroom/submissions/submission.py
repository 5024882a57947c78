"""One student's share of a download, and the notes that the teacher gets about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from katabox.files.archives import Entry
from katabox.messages import Message

from .platforms import PLAIN, Platform


@dataclass(frozen=True)
class Note:
    text: Message
    is_doubt: bool = False  # The teacher should look, because the score may not be the right one.
    is_private: bool = False  # It is for the teacher alone, and may name someone else.
    signer: str = ""  # The name in a hand-in that it is about.

    def __init__(
        self, text: str, is_doubt: bool = False, is_private: bool = False, signer: str = ""
    ) -> None:
        """Take a message, or plain words where a sentence has no code, place or action."""
        vars(self).update(
            text=Message(text), is_doubt=is_doubt, is_private=is_private, signer=signer
        )


class SubmissionAttempt(NamedTuple):
    order: tuple[int, ...] = ()
    label: str = ""
    title: str = ""  # Attempts at different assignments have no order between them.
    is_whole: bool = True  # False where the platform numbers each file instead.


class SubmittedEntry(NamedTuple):
    """An entry of the download, under the path that its student gave it."""

    path: str
    entry: Entry
    attempt: SubmissionAttempt = SubmissionAttempt()


@dataclass(eq=False)
class Submission:
    name: str
    parts: list[SubmittedEntry] = field(default_factory=list)
    id: str = ""
    platform: Platform = PLAIN
    notes: list[Note] = field(default_factory=list)
    is_late: bool = False
    section: str = ""  # What tells them from a namesake, such as their folder.
    resent: "Submission | None" = None  # Their late work alone.

    @property
    def row(self) -> str:
        return self.platform.row.format(name=self.name, id=self.id)


def listed(names: Sequence[object], most: int = 5) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more
