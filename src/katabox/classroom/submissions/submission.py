"""One student's share of a download."""

from dataclasses import dataclass, field

from .platforms import PLAIN, Platform
from .uploads import Note, Part


@dataclass(eq=False)
class Submission:
    name: str
    parts: list[Part] = field(default_factory=list)
    id: str = ""
    platform: Platform = PLAIN
    notes: list[Note] = field(default_factory=list)
    is_late: bool = False

    @property
    def row(self) -> str:
        return self.platform.row.format(name=self.name, id=self.id)
